//! The report for people.

mod markdown;
mod outline;
mod text;
mod wording;
