//! From text to a span tree.

mod ascii;
mod builder;
mod dialect;
mod error;
mod events;
mod json;
mod split;

pub use self::error::{MAX_INPUT_BYTES, ParseError};
use self::error::{Problem, ProblemAt};
use super::tree::Tree;

/// Parses a stream of YAML documents or of JSON values.
pub fn parse(text: &str) -> Result<Tree<'_>, ParseError> {
    let parsed = if text.len() > MAX_INPUT_BYTES {
        Err(ProblemAt(0, Problem::TooLarge))
    } else {
        json::parse(text).unwrap_or_else(|| split::parse(text))
    };
    parsed.map_err(|failure| ParseError::new(text, failure))
}
