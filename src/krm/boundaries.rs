//! Where one object of a stream ends and the next begins, as kubectl sees it.

use super::{Code, Diagnostic, keys};
use crate::yaml::{self, Entry, ParseError, Tree, Value};

/// Parses manifests. kubectl ends the last line of a stream, which adds a line break to a block
/// scalar there. The hosts that read a ResourceList do not.
pub fn parse(text: &str) -> Result<Tree<'_>, ParseError> {
    let mut tree = yaml::parse(text)?;
    if !tree.filled_documents().next().is_some_and(is_resource_list) {
        tree.end_last_line();
    }
    Ok(tree)
}

/// kubectl drops such a document without a word.
pub(super) fn refuse_unmarked(tree: &Tree) -> Result<(), Diagnostic> {
    let Some(document) = tree.unmarked_document() else { return Ok(()) };
    let (cause, fix) = ("a document follows `...` with no `---`", "put `---` before it");
    Err(Diagnostic::new(Code::MissingSeparator, cause, fix).at_line(document))
}

pub(super) fn is_resource_list(document: Value) -> bool {
    let api_version = document.get("apiVersion").text();
    document.get("kind").text() == Some("ResourceList")
        && api_version.is_none_or(|version| version.starts_with("config.kubernetes.io/"))
}

/// Two objects with nothing between them are one mapping, in which the second hides the first.
///
/// Charts do repeat keys, even `kind` and `metadata`, and kubectl takes the last. So it is an error
/// only where an object is lost.
pub(super) fn refuse_joined(object: Value) -> Result<(), Diagnostic> {
    let all = |key: &'static str| object.written_entries().filter(move |entry| entry.key == key);
    let (Some(first_kind), Some(second_kind)) = (all("kind").next(), all("kind").nth(1)) else {
        return Ok(());
    };
    let names = |metadata: Value| {
        ["name", "generateName", "namespace"].map(|key| metadata.get(key).text().map(str::to_owned))
    };
    let last = object.get("metadata");
    // `versioned` renames an object only in the metadata that counts.
    let mut unversioned = names(last);
    if let Some(base) = last.get("annotations").get(keys::BASE_NAME).text() {
        unversioned[0] = Some(base.to_owned());
    }
    let is_other = |entry: Entry| {
        let own = names(entry.value);
        own.iter().any(Option::is_some) && own != names(last) && own != unversioned
    };
    let is_body = |entry: &Entry| matches!(entry.key, "metadata" | "items");
    let mut after_first_body = object.written_entries().skip_while(|entry| !is_body(entry));
    let has_other_kind = !first_kind.value.same_as(object.get("kind"))
        && after_first_body.any(|entry| entry.key == "kind");
    if !has_other_kind && !all("metadata").any(is_other) && all("items").nth(1).is_none() {
        return Ok(());
    }
    let start = [all("apiVersion").nth(1), Some(second_kind)].into_iter().flatten();
    let line = start.filter_map(|entry| entry.line()).min().unwrap_or(1);
    let cause = format_args!("line {line}: a second object starts here, and would hide the first");
    let fix = "put the missing `---` between them, or in a list the missing `-`";
    Err(Diagnostic::new(Code::MissingSeparator, cause, fix))
}
