//! Text for the functions to read.

use super::files::{self, File};
use crate::krm::{self, Code, Diagnostic, Parsed};
use crate::tools::{kustomization, templates};
use crate::yaml::{self, BOM, ParseError, Tree};

/// A ResourceList, a stream of YAML or JSON, or files. A plain `&str` converts to one.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// What messages call it.
    pub name: &'a str,
    content: Content<'a>,
    directory: &'a str,
    neighbours: &'a [File],
}

#[derive(Clone, Copy)]
enum Content<'a> {
    Stream(&'a str),
    Files(&'a [File]),
}

impl<'a> From<&'a str> for Input<'a> {
    fn from(text: &'a str) -> Self {
        Self::named("input", text)
    }
}

impl<'a> Input<'a> {
    /// The names of the files to pass to [`Self::beside`].
    pub const NEIGHBOURS: [&'static str; 4] = {
        let [yaml, yml, bare] = kustomization::FILE_NAMES;
        [yaml, yml, bare, templates::CHART_FILE]
    };

    pub fn named(name: &'a str, text: &'a str) -> Self {
        Self { name, content: Content::Stream(text), directory: "", neighbours: &[] }
    }

    /// Files that are one build. Messages name the file and the line.
    ///
    /// ```
    /// use krm_annotate::{Config, File, Input, check};
    ///
    /// let files = [File::new("web.yaml", "kind: [")];
    /// let failure = check(Input::files("app", &files), &Config::default()).unwrap_err();
    /// assert_eq!(failure.diagnostics[0].input.as_deref(), Some("web.yaml"));
    /// ```
    pub fn files(name: &'a str, files: &'a [File]) -> Self {
        Self { name, content: Content::Files(files), directory: "", neighbours: &[] }
    }

    /// Adds the kustomizations and charts in the files' directories and above them. They are no
    /// part of the build, but show which of its files are patches or templates. `directory` is the
    /// absolute path at which all relative paths start.
    pub fn beside(self, directory: &'a str, neighbours: &'a [File]) -> Self {
        Self { directory, neighbours, ..self }
    }

    pub(super) fn parse(self) -> Result<Parsed<'a>, Diagnostic> {
        self.parse_by(krm::parse)
    }

    /// A config is not for kubectl, and is read as it is written.
    pub(super) fn parse_as_config(self) -> Result<Parsed<'a>, Diagnostic> {
        self.parse_by(yaml::parse)
    }

    fn parse_by(self, parse: Parse) -> Result<Parsed<'a>, Diagnostic> {
        match self.content {
            Content::Stream(text) => parse_stream(text, parse).map_err(|error| self.blame(error)),
            Content::Files(files) => {
                files::parse(self.name, files, self.directory, self.neighbours)
            }
        }
    }

    /// None for a stream.
    pub(super) fn file_list(self) -> &'a [File] {
        match self.content {
            Content::Stream(_) => &[],
            Content::Files(files) => files,
        }
    }

    pub(super) fn blame(self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.in_input(self.name)
    }
}

type Parse = fn(&str) -> Result<Tree<'_>, ParseError>;

fn parse_stream(text: &str, parse: Parse) -> Result<Parsed<'_>, Diagnostic> {
    // An earlier step of a pipe has failed, and passing that on would prune everything.
    if text.trim_start_matches(BOM).trim_ascii_start().is_empty() {
        let fix = "check the step that should have written it";
        return Err(Diagnostic::new(Code::EmptyInput, "the input is empty", fix));
    }
    let tree = parse(text).map_err(|error| Diagnostic::from_error(Code::InvalidSyntax, error));
    tree.map(Parsed::from)
}
