//! One file of a build, or the stream that is all of it.

use crate::yaml::Tree;

/// Each file is parsed alone, so that it keeps its form and no anchor reaches into another.
pub struct Part<'a> {
    /// `None` for a stream.
    pub path: Option<&'a str>,
    pub tree: Tree<'a>,
}
