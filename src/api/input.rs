//! Text for the functions to read.

use crate::krm::{Code, Diagnostic};
use crate::yaml::{self, BOM, Tree};

/// A ResourceList, or a stream of YAML or JSON. A plain `&str` converts to one.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// What messages call it.
    pub name: &'a str,
    pub text: &'a str,
}

impl<'a> From<&'a str> for Input<'a> {
    fn from(text: &'a str) -> Self {
        Self { name: "input", text }
    }
}

impl<'a> Input<'a> {
    pub(super) fn parse(self) -> Result<Tree<'a>, Diagnostic> {
        // An earlier step of a pipe has failed, and passing that on would prune everything.
        if self.text.trim_start_matches(BOM).trim_ascii_start().is_empty() {
            let fix = "check the step that should have written it";
            return Err(self.blame(Diagnostic::new(Code::EmptyInput, "the input is empty", fix)));
        }
        yaml::parse(self.text)
            .map_err(|error| self.blame(Diagnostic::from_error(Code::InvalidSyntax, error)))
    }

    pub(super) fn blame(self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.in_input(self.name)
    }
}
