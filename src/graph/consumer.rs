//! Which of an object's references count toward its checksums.

use std::collections::BTreeMap;

use super::{Graph, Model, Resolution, Source};
use crate::kinds::{Authority, Pod, Reference, Workload};
use crate::krm::{Diagnostic, Identity, Object, Protection};

/// Reads objects as consumers of a graph's sources.
pub struct Consumers<'a> {
    model: Model<'a>,
    graph: &'a Graph<'a>,
    /// For each source, why it never counts.
    excluded: Vec<Option<Exclusion>>,
}

/// An object with its references.
pub struct Consumer<'a> {
    pub object: &'a Object<'a>,
    pub workload: Workload<'a>,
    pub uses: Vec<Use<'a>>,
    /// The members of its `ignore-sources`.
    ignores: Vec<(Reference<'a>, Resolution<'a>)>,
}

pub struct Use<'a> {
    pub reference: Reference<'a>,
    pub resolution: Resolution<'a>,
    pub exclusion: Option<Exclusion>,
}

/// Why a reference does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exclusion {
    NotRead,
    IgnoredByConfig,
    IgnoredByWorkload,
    MarkedIgnore,
    ContentUnknown,
    Recognised,
}

impl Exclusion {
    pub fn reason(self) -> &'static str {
        match self {
            Self::NotRead => "the pods do not read it",
            Self::IgnoredByConfig => "it matches ignoreSources",
            Self::IgnoredByWorkload => "it is listed in krm-annotate.dev/ignore-sources",
            Self::MarkedIgnore => "it is annotated krm-annotate.dev/ignore",
            Self::ContentUnknown => "a controller fills it in",
            Self::Recognised => "no rule describes the field",
        }
    }
}

impl<'a> Consumers<'a> {
    pub fn new(model: &Model<'a>, graph: &'a Graph<'a>) -> Self {
        let exclusion = |source: &Source| {
            let is_marked = || {
                source.providers.iter().any(|p| p.object.protection() == Some(Protection::Ignored))
            };
            if model.ignore_sources.iter().any(|selector| source.is_matched_by(selector)) {
                Some(Exclusion::IgnoredByConfig)
            } else if source.shows_content() {
                None
            } else {
                Some(if is_marked() { Exclusion::MarkedIgnore } else { Exclusion::ContentUnknown })
            }
        };
        Self { model: *model, graph, excluded: graph.sources().iter().map(exclusion).collect() }
    }

    pub fn read(
        &self,
        object: &'a Object<'a>,
        workload: Workload<'a>,
    ) -> Result<Consumer<'a>, Diagnostic> {
        Ok(self.with(object, workload, self.graph.references(object)?))
    }

    /// Like [`Self::read`], without the search for recognised references, which never count.
    pub fn read_known(
        &self,
        object: &'a Object<'a>,
        workload: Workload<'a>,
    ) -> Result<Consumer<'a>, Diagnostic> {
        Ok(self.with(object, workload, self.graph.known_references(object)?))
    }

    fn with(
        &self,
        object: &'a Object<'a>,
        workload: Workload<'a>,
        mut references: Vec<(Reference<'a>, Resolution<'a>)>,
    ) -> Consumer<'a> {
        let is_ignore = |(reference, _): &mut (Reference, _)| {
            matches!(reference.authority, Authority::IgnoreSources)
        };
        let ignores: Vec<_> = references.extract_if(.., is_ignore).collect();
        let uses = references.into_iter().map(|(reference, resolution)| {
            let is_listed = |(listed, meaning): &(Reference, Resolution)| match (
                meaning.source(),
                resolution.source(),
            ) {
                (Some(listed), Some(source)) => listed.id == source.id,
                _ => listed.kind == reference.kind && listed.name == reference.name,
            };
            let exclusion = match resolution.source() {
                _ if !reference.restarts => Some(Exclusion::NotRead),
                _ if ignores.iter().any(is_listed) => Some(Exclusion::IgnoredByWorkload),
                Some(source) => self.excluded[source.id],
                None => {
                    self.ignores_absent(object, &reference).then_some(Exclusion::IgnoredByConfig)
                }
            };
            let is_recognised = matches!(reference.authority, Authority::Recognised);
            let exclusion = exclusion.or(is_recognised.then_some(Exclusion::Recognised));
            Use { reference, resolution, exclusion }
        });
        Consumer { object, workload, uses: uses.collect(), ignores }
    }

    fn ignores_absent(&self, object: &Object, reference: &Reference) -> bool {
        self.model.ignore_sources.iter().any(|selector| {
            let namespace =
                reference.namespace.as_deref().or(self.model.table.namespace_of(object));
            selector.matches_identity(Identity::named(
                reference.kind.as_str(),
                namespace,
                &reference.name,
            )) && selector.matches_metadata(None)
        })
    }
}

impl<'a> Consumer<'a> {
    /// The uses inside `pod`, and those that are inside no pod and so bear on all.
    pub fn uses_of(&self, pod: &Pod) -> impl Iterator<Item = &Use<'a>> {
        self.uses.iter().filter(move |used| {
            self.workload.pods.len() == 1
                || self
                    .workload
                    .pod_around(&used.reference.field)
                    .is_none_or(|around| around.root == pod.root)
        })
    }

    /// Every reference, whether it is a use or an `ignore-sources`.
    pub fn mentions(&self) -> impl Iterator<Item = (&Reference<'a>, Resolution<'a>)> {
        let uses = self.uses.iter().map(|used| (&used.reference, used.resolution));
        uses.chain(self.ignores.iter().map(|(reference, resolution)| (reference, *resolution)))
    }
}

impl<'a> Use<'a> {
    /// The source, if it goes into the checksum.
    pub fn counted(&self) -> Option<&'a Source<'a>> {
        self.resolution.source().filter(|_| self.exclusion.is_none())
    }

    /// The source's present name, or the reference's own where that is all there is.
    pub fn source_name(&self) -> &str {
        self.resolution.source().map_or(&self.reference.name, |source| source.name)
    }

    /// Whether it would count, if its source were in the input.
    pub fn is_unresolved(&self) -> bool {
        self.exclusion.is_none() && self.resolution.source().is_none()
    }
}

/// Groups the uses that mean one source and count alike, sorted by kind and name.
pub fn by_source<'u, 'a>(uses: impl Iterator<Item = &'u Use<'a>>) -> Vec<Vec<&'u Use<'a>>> {
    let mut groups: BTreeMap<_, Vec<&Use>> = BTreeMap::new();
    for used in uses {
        let id = used.resolution.source().map(|source| source.id);
        groups
            .entry((
                used.reference.kind,
                id,
                id.is_none().then(|| used.source_name()),
                used.exclusion,
            ))
            .or_default()
            .push(used);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|uses| uses.first().map(|&used| (used.reference.kind, used.source_name())));
    groups
}

/// All keys that `uses` consume, sorted and distinct. Empty means the whole source.
pub fn consumed_keys<'a>(uses: &[&Use<'a>]) -> Vec<&'a str> {
    if uses.iter().any(|used| used.reference.keys.is_empty()) {
        return Vec::new();
    }
    let mut keys: Vec<&str> = uses.iter().flat_map(|used| &used.reference.keys).copied().collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}
