//! One of the two renders.

use foldhash::HashMap;

use super::pairs::{Name, base_of};
use crate::graph::{Consumer, Consumers, Graph, Model};
use crate::kinds::{SourceKind, Table};
use crate::krm::{Diagnostic, Identity, Object};
use crate::tools::deployers;

pub struct Side<'a> {
    /// What errors call it.
    label: &'static str,
    pub model: Model<'a>,
    pub graph: &'a Graph<'a>,
    consumers: Consumers<'a>,
    /// In the order of the input.
    pub objects: Vec<Applied<'a>>,
}

/// An object that applying the render leaves in the cluster.
pub struct Applied<'a> {
    /// For an object whose name the server makes up, this has the `generateName`.
    pub name: Name<'a>,
    /// For a source, the name that its versions share.
    pub base: Name<'a>,
    pub object: &'a Object<'a>,
    /// The other copies of its identity, which do not count.
    pub overridden: Vec<&'a Object<'a>>,
}

impl<'a> Side<'a> {
    pub fn new(label: &'static str, model: &Model<'a>, graph: &'a Graph<'a>) -> Self {
        let (mut objects, mut places) = (Vec::<Applied>::new(), HashMap::default());
        for object in model.deployed() {
            let applied = Applied::new(object, model.table);
            let place = match object.name() {
                "" => objects.len(),
                _ => *places.entry(applied.name).or_insert(objects.len()),
            };
            match objects.get_mut(place) {
                Some(earlier) => earlier.repeat(object),
                None => objects.push(applied),
            }
        }
        Self { label, model: *model, graph, consumers: Consumers::new(model, graph), objects }
    }

    pub fn read(&self, object: &'a Object<'a>) -> Result<Consumer<'a>, Diagnostic> {
        let workload = self.model.table.workload(object);
        self.consumers.read(object, workload).map_err(|error| error.in_input(self.label))
    }

    /// Whether an API server printed it. `None` for a side with no objects.
    pub fn is_dump(&self) -> Option<bool> {
        let is_stored = |applied: &Applied| {
            ["uid", "creationTimestamp"]
                .iter()
                .all(|key| !applied.object.metadata().get(key).is_null())
        };
        (!self.objects.is_empty()).then(|| self.objects.iter().all(is_stored))
    }

    /// Fails on a malformed source among those that were compared.
    pub fn check_payloads(&self) -> Result<(), Diagnostic> {
        match self.graph.problems().find(Diagnostic::is_error) {
            Some(error) => Err(error.in_input(self.label)),
            None => Ok(()),
        }
    }
}

impl<'a> Applied<'a> {
    fn new(object: &'a Object<'a>, table: &'a Table) -> Self {
        let mut name = table.identity_of(object);
        if name.name.is_empty() {
            let start = object.metadata().get("generateName").text().unwrap_or_default();
            name = Identity { name: start, ..name };
        }
        let is_source = SourceKind::of(object).is_some() || table.producer(object).is_some();
        let base = if is_source { base_of(name) } else { name };
        Self { name, base, object, overridden: Vec::new() }
    }

    /// The last copy counts, but a hook gives way to an ordinary one.
    fn repeat(&mut self, later: &'a Object<'a>) {
        let gives_way = deployers::is_hook(later) && !deployers::is_hook(self.object);
        let loser = if gives_way { later } else { std::mem::replace(&mut self.object, later) };
        self.overridden.push(loser);
    }
}
