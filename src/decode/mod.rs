//! Typed settings from a value: the serde reader, and the small types that settings are made of.

mod condition;
mod glob;
mod pattern;
mod reader;
mod shorthand;
mod switch;

pub use condition::Condition;
pub use glob::Glob;
pub use pattern::{Pattern, Segment, Trail};
pub use reader::{Assignment, ReadError, read, read_text};
pub use shorthand::OrString;
pub use switch::Switch;
