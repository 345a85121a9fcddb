//! What transformers and reports both work on.

use super::digest::SecretDigests;
use super::{Graph, IgnoredSource};
use crate::kinds::Table;
use crate::krm::{Build, Diagnostic, Object, Selection};

/// A build with what is known about its kinds, and the settings that decide what pods consume.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub build: &'a Build<'a>,
    pub table: &'a Table,
    pub secrets: &'a SecretDigests<'a>,
    pub ignore_sources: &'a [IgnoredSource],
}

impl<'a> Model<'a> {
    pub fn objects(&self) -> &'a [Object<'a>] {
        &self.build.objects
    }

    pub fn graph(&self) -> Result<Graph<'a>, Diagnostic> {
        Graph::new(self.table, self.build)
    }

    pub fn is_selected(&self, object: &Object, selection: Selection) -> bool {
        selection.is_everything() || {
            let namespace = self.table.namespace_of(object);
            selection.admits(|selector| selector.matches(object, namespace))
        }
    }

    /// The objects that go to the cluster.
    pub fn deployed(&self) -> impl Iterator<Item = &'a Object<'a>> + use<'a> {
        self.objects().iter().filter(|object| object.is_deployed())
    }
}
