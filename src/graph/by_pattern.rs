//! Finds sources by Reloader's patterns, without a look at each source for each pattern.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::Source;
use crate::kinds::SourceKind;
use crate::krm::names;
use crate::tools::{kustomize, reloader};

/// A kind, a namespace and a name.
type Place<'a> = (SourceKind, Option<&'a str>, Cow<'a, str>);

/// The sources under their final names, with and without a hash suffix. They are sorted on first use.
pub struct SortedSources<'a> {
    sources: &'a [Source<'a>],
    sorted: OnceLock<Vec<(Place<'a>, &'a Source<'a>)>>,
}

impl<'a> SortedSources<'a> {
    pub fn new(sources: &'a [Source<'a>]) -> Self {
        Self { sources, sorted: OnceLock::new() }
    }

    /// Those that match in `namespace`, or else among the sources that may turn out to be in it.
    pub fn matching(
        &self,
        kind: SourceKind,
        namespace: Option<&str>,
        pattern: &str,
    ) -> Vec<&'a Source<'a>> {
        let is_literal = |next: char| next.is_ascii_alphanumeric() || next == '-';
        let (mut start, rest) =
            pattern.split_at(pattern.find(|it| !is_literal(it)).unwrap_or(pattern.len()));
        if rest.contains('|') {
            start = "";
        } else if rest.starts_with(['?', '*', '{']) {
            start = &start[..start.len().saturating_sub(1)];
        }
        let regex = (!rest.is_empty()).then(|| reloader::compile(pattern)).flatten();
        let within = |namespace| {
            let sorted = self.sorted();
            let first =
                sorted.partition_point(|(place, _)| *place < (kind, namespace, start.into()));
            let near = sorted[first..].iter().take_while(|((its_kind, its_namespace, name), _)| {
                (*its_kind, *its_namespace) == (kind, namespace)
                    && if rest.is_empty() { name == start } else { name.starts_with(start) }
            });
            let matching = near.filter(|((.., name), _)| {
                rest.is_empty() || regex.as_ref().is_some_and(|it| it.is_match(name))
            });
            let mut sources = Vec::from_iter(matching.map(|(_, source)| *source));
            sources.sort_by_key(|source| source.id);
            sources.dedup_by_key(|source| source.id);
            Some(sources).filter(|sources| !sources.is_empty())
        };
        let other = if namespace.is_some() { None } else { self.only_namespace(kind) };
        within(namespace).or_else(|| within(other)).unwrap_or_default()
    }

    /// The namespace of all sources of this kind that state one, if they agree.
    fn only_namespace(&self, kind: SourceKind) -> Option<&'a str> {
        let sorted = self.sorted();
        let first = sorted.partition_point(|(place, _)| (place.0, place.1) <= (kind, None));
        let stating = &sorted[first..sorted.partition_point(|(place, _)| place.0 <= kind)];
        stating
            .first()?
            .1
            .namespace
            .filter(|&it| stating.last().is_some_and(|last| last.1.namespace == Some(it)))
    }

    fn sorted(&self) -> &[(Place<'a>, &'a Source<'a>)] {
        self.sorted.get_or_init(|| {
            let mut sorted = Vec::new();
            for source in self.sources {
                let generated =
                    source.objects().find(|object| kustomize::awaits_hash_suffix(object));
                let other = generated
                    .and_then(kustomize::final_name)
                    .or(names::without_hash_suffix(source.name).map(Cow::from));
                let names = other.into_iter().chain([source.name.into()]);
                sorted.extend(names.map(|name| ((source.kind, source.namespace, name), source)));
            }
            sorted.sort_by(|a, b| a.0.cmp(&b.0));
            sorted
        })
    }
}
