//! Which of the objects that would be deleted one surviving object needs.

use foldhash::HashMap;

use crate::graph::{Dependency, Graph, Grounds, Mentions, Source, dependencies};
use crate::kinds::{Table, needs};
use crate::krm::{Diagnostic, Identity, Object};
use crate::yaml::{Path, Step};

/// How one object needs another.
pub enum Need<'a> {
    Reference(Path<'a>),
    Mention(Path<'a>),
    /// It is in that namespace, or of the kind that this CRD defines.
    Foundation,
}

/// The objects that would be deleted, by the names that others know them by.
pub struct AtRisk<'a> {
    table: &'a Table,
    graph: &'a Graph<'a>,
    /// Their positions in the dump. Each is here with its namespace, and without.
    by_name: HashMap<Dependency<'a>, Vec<usize>>,
    mentions: Mentions<'a, usize>,
}

impl<'a> AtRisk<'a> {
    pub fn new(
        objects: impl Iterator<Item = (usize, &'a Object<'a>)>,
        table: &'a Table,
        graph: &'a Graph<'a>,
    ) -> Self {
        let names = Vec::from_iter(objects.flat_map(|(position, object)| {
            // A Secret goes with the object that stands in for it.
            let sources = Source::all_of(table, position, object).into_iter();
            let made = sources.map(|source| source.identity());
            made.chain([needs::as_needed(object)]).map(move |name| (name, position))
        }));
        let mut by_name = HashMap::<_, Vec<_>>::default();
        for &(name, position) in &names {
            for name in [name, Identity::without_namespace(name)] {
                by_name.entry(name.into()).or_default().push(position);
            }
        }
        Self { table, graph, by_name, mentions: Mentions::of(table, names) }
    }

    /// The position of each that `user` needs, surest first.
    pub fn needed_by(&self, user: &'a Object<'a>) -> Result<Vec<(usize, Need<'a>)>, Diagnostic> {
        let is_running = needs::is_running(user);
        // What a controller has made repeats what its owner says, or once said.
        let is_derived = user.controller().is_some() && is_running != Some(true);
        if needs::is_record(user) || is_derived && is_running.is_some() {
            return Ok(Vec::new());
        }
        let positions = |name| self.by_name.get(&name).into_iter().flatten().copied();
        let mut needed = Vec::new();
        for (name, field) in dependencies(user, self.table, self.graph)? {
            needed.extend(positions(name).map(|at| (at, Need::Reference(field.clone()))));
        }
        for name in self.table.foundations(user) {
            needed.extend(positions(name.into()).map(|at| (at, Need::Foundation)));
        }
        if !is_derived {
            let mentions = self.mentions.find(user, self.graph).into_iter().filter(|mention| {
                // Annotations are full of the names of releases and teams.
                let is_note = mention.field.first().and_then(Step::as_key) == Some("metadata");
                (!is_note || mention.grounds > Grounds::Name)
                    && !needs::is_back_link(&mention.field)
            });
            needed.extend(mentions.map(|mention| (mention.target, Need::Mention(mention.field))));
        }
        Ok(needed)
    }
}
