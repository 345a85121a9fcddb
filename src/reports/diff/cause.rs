//! One line of the report.

use std::borrow::Cow;
use std::fmt::Display;

use serde::{Serialize, Serializer};

use crate::krm::url;

/// As many digits of a digest as tell two images apart.
const SHORT_DIGEST: usize = 12;

/// Our words and names from the input, kept apart so that each format can quote the names.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cause(Vec<Phrase>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Phrase {
    Words(Cow<'static, str>),
    Name(String),
    /// An image, a version or a count.
    Value(String),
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
        self.0.push(Phrase::Name(without_credentials_in(&name.to_string())));
        self
    }

    pub fn value(mut self, value: String) -> Self {
        self.0.push(Phrase::Value(value));
        self
    }

    pub fn has_value(&self) -> bool {
        self.values().next().is_some()
    }

    fn values(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|phrase| match phrase {
            Phrase::Value(value) => Some(value.as_str()),
            _ => None,
        })
    }

    /// The name that it starts with, if it starts with one.
    pub fn subject(&self) -> Option<&str> {
        match self.0.first()? {
            Phrase::Name(name) => Some(name),
            _ => None,
        }
    }

    /// For people: digests are cut short, unless that would make two values look the same.
    pub fn abridged(&self, quote: impl Fn(&str) -> Cow<str>) -> String {
        let short = Vec::from_iter(self.values().map(with_short_digest));
        let are_distinct = !matches!(short[..], [was, is] if was == is);
        self.render(quote, if are_distinct { with_short_digest } else { |value| value })
    }

    fn render(&self, quote: impl Fn(&str) -> Cow<str>, cut: fn(&str) -> &str) -> String {
        let mut text = String::new();
        for phrase in &self.0 {
            let is_attached =
                matches!(phrase, Phrase::Words(words) if words.starts_with([',', ':', ';']));
            text += if text.is_empty() || is_attached { "" } else { " " };
            text += &match phrase {
                Phrase::Words(words) => Cow::from(&**words),
                Phrase::Name(name) => quote(name),
                Phrase::Value(value) => quote(cut(value)),
            };
        }
        text
    }
}

/// `text` with the credentials taken out of each address in it.
pub fn without_credentials_in(text: &str) -> String {
    let ends_address = |next: char| next.is_whitespace() || "[]\"".contains(next);
    let clean = |piece: &str| match piece.trim_end_matches(ends_address) {
        address if address.contains("://") => {
            url::without_credentials(address) + &piece[address.len()..]
        }
        _ => piece.to_owned(),
    };
    text.split_inclusive(ends_address).map(clean).collect()
}

fn with_short_digest(value: &str) -> &str {
    let end = value.find("sha256:").map(|start| start + "sha256:".len() + SHORT_DIGEST);
    end.and_then(|end| value.get(..end)).unwrap_or(value)
}

impl Serialize for Cause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.render(|name| name.into(), |value| value))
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
