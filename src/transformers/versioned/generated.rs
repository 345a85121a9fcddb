//! Generated sources that are not versioned, and so keep kustomize's own suffix.
//!
//! kustomize knows no field of a Carvel resource, so it would leave the old name there.

use std::borrow::Cow;

use foldhash::HashSet;

use super::chosen::Chosen;
use crate::graph::Graph;
use crate::kinds::Reference;
use crate::krm::{Diagnostic, Object};
use crate::tools::kustomize;

/// The references of a consumer to such sources, each with the name that kustomize will give.
pub type FinalNames<'a> = Vec<(Reference<'a>, Cow<'a, str>)>;

pub struct Generated<'a> {
    graph: &'a Graph<'a>,
    ids: HashSet<usize>,
}

impl<'a> Generated<'a> {
    pub fn besides(chosen: &[Chosen], graph: &'a Graph<'a>) -> Self {
        let generated =
            graph.sources().iter().filter(|it| it.objects().all(kustomize::awaits_hash_suffix));
        let mut ids = HashSet::from_iter(generated.map(|source| source.id));
        chosen.iter().for_each(|chosen| _ = ids.remove(&chosen.source.id));
        Self { graph, ids }
    }

    pub fn named_by(&self, consumer: &'a Object<'a>) -> Result<FinalNames<'a>, Diagnostic> {
        if self.ids.is_empty() {
            return Ok(Vec::new());
        }
        let references = self.graph.references(consumer)?.into_iter();
        let named = references.filter_map(|(reference, resolution)| {
            let source = resolution.source().filter(|source| self.ids.contains(&source.id))?;
            let name = kustomize::final_name(source.objects().next()?)?;
            (!reference.is_in_our_list()).then_some((reference, name))
        });
        Ok(named.collect())
    }
}
