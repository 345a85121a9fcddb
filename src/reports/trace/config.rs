//! Whether a workload's pods run the config that is live. `Outdated` needs proof.

use super::comparison::Recomputed;
use super::family::{Family, created};
use super::report::ConfigState;
use crate::graph::{Consumer, Source, Use};
use crate::krm::{Object, keys};
use crate::reports::markup::count;
use crate::tools::{argo_cd, flux};

/// What is known of one workload's config.
pub struct LiveState<'e, 'a> {
    pub family: &'a Family<'a>,
    pub consumer: &'e Consumer<'a>,
    pub checksum: Option<&'a str>,
    /// `None` without a checksum.
    pub comparison: Option<Recomputed<'a>>,
    /// A record says which sources matter.
    pub is_recorded: bool,
}

impl<'a> LiveState<'_, 'a> {
    /// `key_fits` says that some checksum in the dump has confirmed this run's `secretKey`.
    pub fn state(&self, key_fits: bool) -> ConfigState {
        let uses = || self.consumer.uses.iter().filter(|used| used.exclusion.is_none());
        let mut missing = uses().filter(|used| used.is_unresolved() && !self.is_recorded);
        let required = missing.clone().find(|used| !used.reference.optional);
        let sources = Vec::from_iter(uses().filter_map(|used| used.counted()));
        let absence = |used: &Use| {
            ConfigState::Unknown(format!(
                "{} {} is not in the dump",
                used.reference.kind,
                used.source_name()
            ))
        };

        if let Some(behind) = self.pods_behind() {
            return behind;
        }
        if uses().next().is_none()
            || missing.clone().next().is_none() && self.started_after(&sources)
        {
            return ConfigState::Current;
        }
        let suspects = match &self.comparison {
            None => return ConfigState::Unknown("its pods have no config checksum".to_owned()),
            Some(Recomputed::Same) => return required.map_or(ConfigState::Current, absence),
            Some(Recomputed::Unclear(reason)) => return ConfigState::Unknown(reason.clone()),
            Some(Recomputed::Differs(suspects) | Recomputed::DiffersOrRekeyed(suspects)) => {
                suspects
            }
        };
        if let Some(used) = missing.next() {
            absence(used)
        } else if let Some(doubt) = suspects.iter().find_map(|source| other_explanation(source)) {
            ConfigState::Unknown(doubt)
        } else if matches!(self.comparison, Some(Recomputed::DiffersOrRekeyed(_))) && !key_fits {
            let fix = "give the build's config, or set `configChecksum.record`";
            ConfigState::Unknown(format!(
                "its checksum differs, but another secretKey would explain that; {fix}"
            ))
        } else {
            self.by_order(suspects)
        }
    }

    /// The pods that are from a template with another checksum, if there are any.
    fn pods_behind(&self) -> Option<ConfigState> {
        let (wanted, pods) = (self.checksum?, &self.family.pods);
        let checksums = || pods.iter().map(|pod| pod.annotation(keys::CONFIG_CHECKSUM));
        let behind = checksums().flatten().filter(|&checksum| checksum != wanted).count();
        if behind > 0 {
            let all = count(pods.len(), "pod");
            return Some(ConfigState::Outdated(format!(
                "the rollout of a new config has yet to reach {behind} of {all}"
            )));
        }
        let reason = "some pods are from before it had a config checksum";
        checksums()
            .any(|checksum| checksum.is_none())
            .then(|| ConfigState::Unknown(reason.to_owned()))
    }

    /// A pod that started after a change has it, whatever its checksum says.
    fn by_order(&self, suspects: &[&Source]) -> ConfigState {
        let Family { workload, revisions, pods } = self.family;
        let newest = revisions.last().map(|revision| revision.holder);
        let witnesses = if pods.is_empty() {
            newest.into_iter().chain([*workload]).collect()
        } else {
            pods.clone()
        };
        let is_later = |source: &&&Source| {
            source.objects().any(|object| {
                witnesses.iter().any(|it| was_written_after(object, it) != Some(false))
            })
        };
        match Vec::from_iter(suspects.iter().filter(is_later).map(|source| source.to_string()))[..] {
            [] => ConfigState::Unknown("its config differs from the render, but the pods may have started since; dump with --show-managed-fields".to_owned()),
            ref changed => ConfigState::Outdated(format!("{} changed after the render", changed.join(" or "))),
        }
    }

    /// Whether there are pods, and each is younger than the last change to any of `sources`.
    fn started_after(&self, sources: &[&Source]) -> bool {
        let pods = &self.family.pods;
        let eldest = pods.iter().min_by_key(|pod| created(pod));
        let first_stored = pods.iter().min_by_key(|pod| version(pod));
        let is_earlier = |object: &Object| {
            last_write(object)
                .zip(eldest.and_then(|pod| created(pod)))
                .is_some_and(|(write, start)| write < start)
                && first_stored.is_some_and(|pod| version(object) < version(pod))
        };
        !sources.is_empty()
            && sources.iter().flat_map(|source| source.in_effect()).all(|it| is_earlier(it.object))
    }
}

/// Why a source may differ from the render without any change since.
fn other_explanation(source: &Source) -> Option<String> {
    let why = source.in_effect().find_map(|provider| {
        let object = provider.object;
        if provider.is_stand_in()
            || object.metadata().get("ownerReferences").elements().next().is_some()
        {
            Some("a controller made it")
        } else if flux::may_have_altered(object) {
            Some("Flux may have decrypted it or filled in variables")
        } else {
            argo_cd::has_filled_in(object).then_some("Argo CD's Vault plugin has filled it in")
        }
    });
    why.map(|why| format!("{source} may differ from the render only because {why}"))
}

/// `None` if the dump does not say. The API server gives each write a higher resource version.
fn was_written_after(source: &Object, witness: &Object) -> Option<bool> {
    let by_time =
        last_write(source).zip(created(witness)).is_some_and(|(write, start)| write > start);
    Some(by_time || version(source)? > version(witness)?)
}

fn version(object: &Object) -> Option<u128> {
    object.metadata().get("resourceVersion").text()?.parse().ok()
}

fn last_write<'a>(object: &'a Object) -> Option<&'a str> {
    object
        .metadata()
        .get("managedFields")
        .elements()
        .filter_map(|entry| entry.get("time").text())
        .max()
}
