//! Turns a patch into replacements in the original text.

mod block;
mod flow;
mod output;
mod plan;
mod walk;

use self::output::OmitAt;
pub use self::output::Spliced;
use super::patch::{Edit, Patch};
use super::tree::Tree;

/// Applies `patch`, whose root is the sequence of documents.
pub fn splice<'a>(tree: &Tree<'a>, patch: &Patch) -> Spliced<'a> {
    walk::documents(tree, patch, &|_, _| false)
}

/// Like [`splice`], for edits whose paths start at the sequence of documents.
pub fn splice_each<'a>(
    tree: &Tree<'a>,
    edits: impl Iterator<Item = Edit>,
    omit: OmitAt,
) -> Spliced<'a> {
    walk::documents(tree, &Patch::of(edits.collect()), omit)
}
