//! The address of a value inside a document.

use std::borrow::Cow;
use std::fmt;

/// One move into a mapping or a sequence.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step<'a> {
    Key(Cow<'a, str>),
    Index(usize),
}

impl Step<'_> {
    pub fn as_key(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            Self::Index(_) => None,
        }
    }

    pub fn into_owned(self) -> Step<'static> {
        match self {
            Self::Key(key) => key.into_owned().into(),
            Self::Index(index) => Step::Index(index),
        }
    }
}

impl<'a> From<&'a str> for Step<'a> {
    fn from(key: &'a str) -> Self {
        Self::Key(key.into())
    }
}

impl From<String> for Step<'_> {
    fn from(key: String) -> Self {
        Self::Key(key.into())
    }
}

impl From<usize> for Step<'_> {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Steps from a root. It is shown as `spec.containers[0].image` or `annotations["a.io/b"]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path<'a>(pub Vec<Step<'a>>);

impl<'a> Path<'a> {
    pub fn of(keys: &[&'a str]) -> Self {
        Self(keys.iter().map(|&key| key.into()).collect())
    }

    /// This path and one step more.
    pub fn join(&self, step: impl Into<Step<'a>>) -> Self {
        Self(self.0.iter().cloned().chain([step.into()]).collect())
    }

    pub fn into_owned(self) -> Path<'static> {
        Path(self.0.into_iter().map(Step::into_owned).collect())
    }
}

impl<'a> std::ops::Deref for Path<'a> {
    type Target = [Step<'a>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_word = |key: &str| {
            !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        };
        self.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Index(index) => write!(f, "[{index}]"),
            Step::Key(key) if !is_word(key) => write!(f, "[{key:?}]"),
            Step::Key(key) if position == 0 => write!(f, "{key}"),
            Step::Key(key) => write!(f, ".{key}"),
        })
    }
}
