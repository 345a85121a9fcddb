//! One use of a source, and whether it counts toward a checksum.

use std::collections::BTreeMap;

use super::{Resolution, Resolved, Source};
use crate::kinds::Reference;

/// A reference, with what it means and how much of that counts.
pub struct Use<'a> {
    /// Its `keys` are those that count.
    pub reference: Reference<'a>,
    pub resolution: Resolution<'a>,
    pub exclusion: Option<Exclusion>,
    /// Why only some of the keys that the reference gives count, with the keys that it names.
    pub narrowing: Option<(Exclusion, Vec<&'a str>)>,
    /// The Secret that is made from the source, where the pods get the source only that way.
    pub through: Option<&'a Source<'a>>,
}

/// Why a reference does not count, or some of its keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exclusion {
    NotRead,
    IgnoredByConfig,
    IgnoredByWorkload,
    MarkedIgnore,
    ExcludedForReloader,
    IgnoredForReloader,
    ContentUnknown,
    Recognised,
    NotMounted,
    ReloadedBySidecar,
    Reloaded,
    Watched,
    InstallOnlyHook,
    NeverUpdated,
}

impl Exclusion {
    /// Whether the user has said that the source is none of our business.
    pub fn is_chosen(self) -> bool {
        matches!(self, Self::IgnoredByConfig | Self::IgnoredByWorkload | Self::MarkedIgnore)
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::NotRead => "the pods do not read it",
            Self::IgnoredByConfig => "it matches ignoreSources",
            Self::IgnoredByWorkload => "it is listed in krm-annotate.dev/ignore-sources",
            Self::MarkedIgnore => "it is annotated krm-annotate.dev/ignore",
            Self::ExcludedForReloader => "it is in the workload's exclude list for Reloader",
            Self::IgnoredForReloader => "it is annotated reloader.stakater.com/ignore",
            Self::ContentUnknown => "a controller fills it in",
            Self::Recognised => "no rule describes the field",
            Self::NotMounted => "no subPath mounts it",
            Self::ReloadedBySidecar => "a sidecar reloads it",
            Self::Reloaded => "the pods reload it by themselves",
            Self::Watched => "the controller watches it",
            Self::InstallOnlyHook => "it is a hook that Helm does not apply on upgrade",
            Self::NeverUpdated => "it is marked to be created and never updated",
        }
    }
}

impl<'a> Use<'a> {
    pub(super) fn new((reference, resolution): Resolved<'a>) -> Self {
        Self { reference, resolution, exclusion: None, narrowing: None, through: None }
    }

    /// Lets only `keys` count. With none, the use does not count at all.
    pub(super) fn narrow(&mut self, keys: Vec<&'a str>, why: Exclusion) {
        if keys.is_empty() {
            self.exclusion = Some(why);
        } else {
            let named = std::mem::replace(&mut self.reference.keys, keys);
            self.narrowing.get_or_insert((why, named));
        }
    }

    /// The keys that the reference itself names. None means all.
    pub fn named_keys(&self) -> &[&'a str] {
        self.narrowing.as_ref().map_or(&self.reference.keys, |(_, named)| named)
    }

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
