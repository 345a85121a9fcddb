//! Decides what counts of each use. A key counts when the pods can see it and need a restart to
//! pick it up.

use foldhash::HashSet;

use super::standing::Standing;
use super::{Exclusion, IgnoredSource, Source, Use};
use crate::decode::Glob;
use crate::kinds::{Authority, Mounts, Reference, Rollout, Sight, SourceKind};
use crate::krm::{Identity, SelectorIndex, names};

/// Stands for the keys that a controller adds, as from `dataFrom`. No real key has this name.
const OTHER_KEYS: &str = "*";

/// What bears on the uses of one object.
pub struct Judge<'j, 'a> {
    pub ignore_sources: &'j SelectorIndex<&'a IgnoredSource>,
    /// By the id of each source.
    pub standings: &'j [Standing<'a>],
    pub namespace: Option<&'a str>,
    pub rollout: Rollout,
    /// The ids of the sources that the object says that it depends on.
    pub listed: HashSet<usize>,
    /// The sources in its `ignore-sources`.
    pub ignored: HashSet<(SourceKind, &'j str)>,
    /// The sources in its exclude lists for Reloader.
    pub excluded: HashSet<(SourceKind, &'j str)>,
    pub mounts: Mounts<'a>,
}

impl<'a> Judge<'_, 'a> {
    pub fn judged(&mut self, mut used: Use<'a>) -> Use<'a> {
        used.exclusion = self.exclusion(&used);
        let Some(source) = used.counted() else { return used };
        let standing = &self.standings[source.id];
        if !self.listed.contains(&source.id) {
            used.exclusion = standing.frozen;
            if used.exclusion.is_none() && used.through.is_none() {
                self.narrow_to_mounts(&mut used, source);
            }
        }
        if used.exclusion.is_none() && !standing.ignored_keys.is_empty() {
            drop_keys(&mut used, source, &standing.ignored_keys);
        }
        used
    }

    fn narrow_to_mounts(&mut self, used: &mut Use<'a>, source: &Source) {
        match self.mounts.sight(&used.reference) {
            Sight::Everything => {}
            Sight::Reloaded => used.exclusion = Some(Exclusion::ReloadedBySidecar),
            Sight::Keys(mut keys) => {
                // Without `items`, a path may as well lead to a file of another projection.
                if used.reference.keys.is_empty() {
                    keys.retain(|key| source.may_have(key));
                }
                used.narrow(keys, Exclusion::NotMounted);
            }
        }
    }

    /// A reason that holds whatever the workload says that it depends on.
    fn exclusion(&self, used: &Use) -> Option<Exclusion> {
        let (reference, name) = (&used.reference, used.source_name());
        let is_in = |list: &HashSet<_>, name| list.contains(&(reference.kind, name));
        if !reference.restarts {
            return Some(Exclusion::NotRead);
        } else if is_in(&self.ignored, name) {
            return Some(Exclusion::IgnoredByWorkload);
        } else if is_in(&self.excluded, name)
            || names::without_hash_suffix(name).is_some_and(|base| is_in(&self.excluded, base))
        {
            return Some(Exclusion::ExcludedForReloader);
        }
        let of_source = match used.resolution.source() {
            Some(source) => self.standings[source.id].excluded,
            None => self.ignores_absent(reference).then_some(Exclusion::IgnoredByConfig),
        };
        let reloads = self.rollout == Rollout::Reloads;
        of_source.or(match reference.authority {
            Authority::Recognised => Some(Exclusion::Recognised),
            Authority::Table if used.through.is_some() => None,
            Authority::Table if reference.watched => Some(Exclusion::Watched),
            Authority::Table if reloads && !reference.variable => Some(Exclusion::Reloaded),
            _ => None,
        })
    }

    fn ignores_absent(&self, reference: &Reference) -> bool {
        let namespace = reference.namespace.as_deref().or(self.namespace);
        let identity = Identity::named(reference.kind.as_str(), namespace, &reference.name);
        let entries = self.ignore_sources.candidates(namespace, &reference.name);
        let mut whole = entries.filter(|it| it.keys.is_empty());
        whole.any(|it| it.selector.matches_identity(identity) && it.selector.matches_metadata(None))
    }
}

fn drop_keys<'a>(used: &mut Use<'a>, source: &'a Source, ignored: &[&Glob]) {
    let mut keys = used.reference.keys.clone();
    if keys.is_empty() {
        keys.extend(source.keys().iter().map(|key| &**key));
    }
    let is_ignored = |key: &str| ignored.iter().any(|glob| glob.matches(key));
    if !keys.iter().any(|key| is_ignored(key)) {
        return;
    }
    keys.retain(|key| !is_ignored(key));
    let has_others = used.reference.keys.is_empty() && source.may_have(OTHER_KEYS);
    if keys.is_empty() && has_others && !is_ignored(OTHER_KEYS) {
        keys.push(OTHER_KEYS);
    }
    used.narrow(keys, Exclusion::IgnoredByConfig);
}
