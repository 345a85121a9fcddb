//! One line of the report.

use std::borrow::Cow;
use std::fmt::Display;

use serde::{Serialize, Serializer};

/// Our words and names from the input, kept apart so that each format can quote the names.
#[derive(Clone, Default)]
pub struct Cause(Vec<Phrase>);

#[derive(Clone)]
enum Phrase {
    Words(Cow<'static, str>),
    Name(String),
}

impl Cause {
    pub fn new(words: impl Into<Cow<'static, str>>) -> Self {
        Self::default().words(words)
    }

    pub fn about(name: impl Display) -> Self {
        Self::default().name(name)
    }

    /// These are never quoted, so nothing from the input belongs in them.
    pub fn words(mut self, words: impl Into<Cow<'static, str>>) -> Self {
        self.0.push(Phrase::Words(words.into()));
        self
    }

    pub fn name(mut self, name: impl Display) -> Self {
        self.0.push(Phrase::Name(name.to_string()));
        self
    }

    pub fn render(&self, quote: impl Fn(&str) -> Cow<str>) -> String {
        let parts = self.0.iter().map(|part| match part {
            Phrase::Words(words) => Cow::from(&**words),
            Phrase::Name(name) => quote(name),
        });
        parts.collect::<Vec<_>>().join(" ")
    }
}

impl Serialize for Cause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.render(|name| name.into()))
    }
}

/// What became of a key, a field or a source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alteration {
    Added,
    Removed,
    Edited,
    Reordered,
}

impl Alteration {
    /// For a thing that differs, by whether it was there and whether it is.
    pub fn of(was_there: bool, is_there: bool) -> Self {
        match (was_there, is_there) {
            (false, true) => Self::Added,
            (true, false) => Self::Removed,
            _ => Self::Edited,
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Added => "was added",
            Self::Removed => "was removed",
            Self::Edited => "changed",
            Self::Reordered => "changed order",
        }
    }
}
