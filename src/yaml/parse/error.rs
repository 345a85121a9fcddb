//! Why text is refused, and the limits on it.

use crate::yaml::layout;
use crate::yaml::tree::Tree;

/// Spans are 32-bit, and no cluster holds this much.
pub const MAX_INPUT_BYTES: usize = 512 << 20;
/// Keeps recursion over the tree within the stack. Real CRDs nest about 40 deep.
pub const MAX_DEPTH: usize = 250;
/// What aliases may add to the input when they are written out.
const MAX_EXPANSION_BYTES: usize = 64 << 20;
/// How many nodes they may add, besides one for each byte of the input. go-yaml starts to be
/// stricter at this many too. It keeps the work in line with the input.
const FREE_EXPANSION_NODES: usize = 400_000;

/// Why the text cannot be read. It never quotes the text, which may be a Secret.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ParseError {
    line: usize,
    problem: Problem,
}

impl ParseError {
    pub(super) fn new(text: &str, ProblemAt(at, problem): ProblemAt) -> Self {
        // An error at the very end belongs to the last line, not to the empty one after it.
        Self { line: layout::line_number(text, at.min(text.len().saturating_sub(1))), problem }
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("invalid YAML: {0}; correct the syntax on or near this line")]
    Yaml(String),
    #[error("invalid JSON: {0}; correct the syntax on or near this line")]
    Json(String),
    #[error("the input is over the limit of {} MiB; split it", MAX_INPUT_BYTES >> 20)]
    TooLarge,
    #[error("nesting is over the limit of {MAX_DEPTH} levels; flatten the document")]
    TooDeep,
    #[error("aliases expand past the limit of {} MiB; use fewer", MAX_EXPANSION_BYTES >> 20)]
    TooManyAliasedBytes,
    #[error("aliases expand past the limit of {0} values for input of this size; use fewer")]
    TooManyAliasedNodes(usize),
    #[error("an alias is inside the value that it names; remove the cycle")]
    AliasCycle,
}

/// A problem and its byte offset. Lines are counted only once a failure is final.
#[derive(Debug)]
pub struct ProblemAt(pub usize, pub Problem);

pub fn check_expansion(tree: &Tree) -> Result<(), Problem> {
    let max_nodes = FREE_EXPANSION_NODES + tree.text.len();
    if tree.expansion.bytes > MAX_EXPANSION_BYTES {
        Err(Problem::TooManyAliasedBytes)
    } else if tree.expansion.nodes > max_nodes {
        Err(Problem::TooManyAliasedNodes(max_nodes))
    } else {
        Ok(())
    }
}
