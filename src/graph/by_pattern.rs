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
        let is_name = pattern.chars().all(is_literal);
        let (start, regex) = match is_name {
            true => (pattern, None),
            false => (fixed_start(pattern), reloader::compile(pattern)),
        };
        let is_near = |name: &str| if is_name { name == start } else { name.starts_with(start) };
        let matches = |name: &str| is_name || regex.as_ref().is_some_and(|it| it.is_match(name));
        let within = |namespace| {
            let sorted = self.sorted();
            let first =
                sorted.partition_point(|(place, _)| *place < (kind, namespace, start.into()));
            let near = sorted[first..].iter().take_while(|((its_kind, its_namespace, name), _)| {
                (*its_kind, *its_namespace) == (kind, namespace) && is_near(name)
            });
            let matching = near.filter(|((.., name), _)| matches(name));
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
        let ((_, lowest), (_, highest)) = (stating.first()?, stating.last()?);
        lowest.namespace.filter(|_| lowest.namespace == highest.namespace)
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

/// Whether a character stands for itself in a regular expression.
fn is_literal(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '-'
}

/// Text that each match of `pattern` starts with.
fn fixed_start(pattern: &str) -> &str {
    let rest = pattern.trim_start_matches(is_literal);
    let start = &pattern[..pattern.len() - rest.len()];
    if rest.contains('|') {
        ""
    } else if rest.starts_with(['?', '*', '{']) {
        // These make the character before them optional.
        &start[..start.len().saturating_sub(1)]
    } else {
        start
    }
}
