//! Patterns for names and keys.

use schemars::JsonSchema;
use serde::Deserialize;
use wildmatch::WildMatch;

/// Text in which `*` stands for any run of characters, and `?` for any one.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(from = "String")]
#[schemars(with = "String")]
pub struct Glob(WildMatch);

impl From<String> for Glob {
    fn from(pattern: String) -> Self {
        Self(WildMatch::new(&pattern))
    }
}

impl Glob {
    pub fn matches(&self, text: &str) -> bool {
        self.0.matches(text)
    }

    /// The one text that it matches, if it has no wildcard.
    pub fn literal(&self) -> Option<String> {
        Some(self.0.pattern()).filter(|text| !text.contains(['*', '?']))
    }
}
