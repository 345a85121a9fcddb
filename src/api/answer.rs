//! What the functions return.

use crate::krm::Diagnostic;

/// A result, with the warnings and notes that came up on the way.
#[derive(Debug)]
pub struct Answer<T> {
    pub value: T,
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Answer<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        Answer { value: convert(self.value), diagnostics: self.diagnostics }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Failure {
    /// Errors first.
    pub diagnostics: Vec<Diagnostic>,
    /// For a KRM host: the ResourceList as it came, with the diagnostics in its `results`.
    pub resource_list: Option<String>,
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self { diagnostics: vec![error], resource_list: None }
    }
}
