//! One of the two renders.

use foldhash::HashMap;

use crate::graph::{Consumer, Consumers, Graph, Model};
use crate::kinds::{Table, Workload};
use crate::krm::{Diagnostic, Identity, Object};
use crate::parallel;
use crate::tools::kapp;

pub struct Side<'a> {
    /// What errors call it.
    label: &'static str,
    model: Model<'a>,
    graph: &'a Graph<'a>,
    consumers: Consumers<'a>,
    /// In the order of the input.
    objects: Vec<&'a Object<'a>>,
    by_identity: HashMap<Identity<&'a str>, &'a Object<'a>>,
}

impl<'a> Side<'a> {
    pub fn new(label: &'static str, model: &Model<'a>, graph: &'a Graph<'a>) -> Self {
        let applied = model
            .objects()
            .iter()
            .filter(|object| object.is_deployed() && !object.name().is_empty());
        let identified = parallel::map(applied, |object| (model.table.identity_of(object), object));
        // Where objects repeat an identity, applying them leaves the last.
        let by_identity: HashMap<_, _> = identified.iter().copied().collect();
        let objects = identified
            .into_iter()
            .filter(|(identity, object)| std::ptr::eq(by_identity[identity], *object))
            .map(|(_, object)| object)
            .collect();
        let consumers = Consumers::new(model, graph);
        Self { label, model: *model, graph, consumers, objects, by_identity }
    }

    pub fn objects(&self) -> impl Iterator<Item = &'a Object<'a>> {
        self.objects.iter().copied()
    }

    pub fn identity(&self, object: &'a Object<'a>) -> Identity<&'a str> {
        self.model.table.identity_of(object)
    }

    pub fn find(&self, identity: Identity<&'a str>) -> Option<&'a Object<'a>> {
        self.by_identity.get(&identity).copied()
    }

    pub fn table(&self) -> &'a Table {
        self.model.table
    }

    pub fn name(&self, object: &Object) -> Identity<String> {
        self.model.table.identity_of(object).to_owned()
    }

    /// `None` for an object that runs nothing. Carvel's resources have no pods, but deploy some.
    pub fn workload(&self, object: &'a Object<'a>) -> Option<Workload<'a>> {
        let workload = self.model.table.workload(object);
        (!workload.is_empty() || kapp::waits_for(object)).then_some(workload)
    }

    pub fn workloads_not_in(&self, other: &Self) -> impl Iterator<Item = &'a Object<'a>> {
        self.by_identity
            .iter()
            .filter(|(identity, _)| !other.by_identity.contains_key(identity))
            .map(|(_, object)| *object)
            .filter(|object| self.workload(object).is_some())
    }

    pub fn read(
        &self,
        object: &'a Object<'a>,
        workload: Workload<'a>,
    ) -> Result<Consumer<'a>, Diagnostic> {
        self.consumers.read(object, workload).map_err(|error| error.in_input(self.label))
    }

    /// Fails on a malformed source among those that were compared.
    pub fn check_payloads(&self) -> Result<(), Diagnostic> {
        match self.graph.problems().find(Diagnostic::is_error) {
            Some(error) => Err(error.in_input(self.label)),
            None => Ok(()),
        }
    }
}
