//! What holds of a source for all its consumers.

use super::{Exclusion, Graph, IgnoredSource, Resolved, Source};
use crate::decode::Glob;
use crate::krm::{Object, Protection, SelectorIndex};
use crate::tools::{deployers, helm, reloader};

pub struct Standing<'a> {
    /// Why it never counts.
    pub excluded: Option<Exclusion>,
    /// Why it counts only for a workload that lists it.
    pub frozen: Option<Exclusion>,
    pub ignored_keys: Vec<&'a Glob>,
    /// For a stand-in, the references in its templates.
    pub ingredients: Vec<Resolved<'a>>,
}

impl<'a> Standing<'a> {
    pub fn of(
        source: &'a Source<'a>,
        ignore_sources: &SelectorIndex<&'a IgnoredSource>,
        graph: &'a Graph<'a>,
    ) -> Self {
        let stand_ins = source.providers.iter().filter(|provider| provider.is_stand_in());
        let names = stand_ins.map(|provider| provider.object.name()).chain([source.name]);
        let entries = names.flat_map(|name| ignore_sources.candidates(source.namespace, name));
        let matching = entries.filter(|it| source.is_matched_by(&it.selector));
        let ignored = Vec::from_iter(matching.map(|it| &it.keys));
        let is_marked = |object: &Object| object.protection() == Some(Protection::Ignored);
        let excluded = if ignored.iter().any(|keys| keys.is_empty()) {
            Some(Exclusion::IgnoredByConfig)
        } else if !source.shows_content() {
            Some(if source.objects().any(is_marked) {
                Exclusion::MarkedIgnore
            } else {
                Exclusion::ContentUnknown
            })
        } else {
            source.annotations().any(reloader::ignores).then_some(Exclusion::IgnoredForReloader)
        };
        let applied = || source.in_effect().map(|provider| provider.object);
        let frozen = match applied().all(helm::is_install_only) {
            true => Some(Exclusion::InstallOnlyHook),
            false => applied().all(deployers::never_updates).then_some(Exclusion::NeverUpdated),
        };
        let mut ingredients = Vec::new();
        for provider in source.in_effect() {
            for template in provider.templates() {
                // A faulty list is reported with the object that has it.
                let references = graph.known_references(provider.object).unwrap_or_default();
                ingredients.extend(
                    references.into_iter().filter(|(it, _)| it.field.starts_with(&template)),
                );
            }
        }
        Self {
            excluded,
            frozen,
            ignored_keys: ignored.into_iter().flatten().collect(),
            ingredients,
        }
    }
}
