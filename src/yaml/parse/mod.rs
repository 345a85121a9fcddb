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

impl Tree<'_> {
    /// Reads the text as if its last line ended in a line break. That changes only the value of a
    /// block scalar that ends the text.
    pub fn end_last_line(&mut self) {
        if !self.root().ends_open() {
            return;
        }
        let place = self.root().last_leaf().record().link as usize - 1;
        if let Ok(ended) = parse(&[self.text, "\n"].concat()) {
            self.decoded[place] = ended.root().last_leaf().text().into();
        }
    }
}
