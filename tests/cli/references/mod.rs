//! Which fields name a source. `versioned` shows it best, since it rewrites each of them.

mod built_in;
mod fixture;
mod operators;
mod projects;
mod recognised;
mod resolution;
mod rules;
mod table;
mod writing;
