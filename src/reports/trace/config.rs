//! Whether a workload's pods run the config that is live. `Outdated` needs proof.

use k8s_openapi::jiff::SignedDuration;

use super::comparison::{Recomputed, is_recorded_as};
use super::family::Family;
use super::report::ConfigState::{self, Current, Outdated, Unknown};
use super::times::{Clock, Write, created, last_write};
use crate::graph::{Consumer, Exclusion, Source, SourceRecord, Use};
use crate::kinds::Rollout;
use crate::krm::{Object, keys};
use crate::reports::markup::count;
use crate::tools::{argo_cd, flux};

/// A pod that is this much younger than its revision was not started by the deploy. It is the time
/// that Kubernetes gives a rollout to make progress.
const ROLLOUT_TIME: SignedDuration = SignedDuration::from_mins(10);

/// What is known of one workload's config.
pub struct ConfigEvidence<'e, 'a> {
    pub family: &'a Family<'a>,
    pub consumer: &'e Consumer<'a>,
    pub clock: Clock,
    pub checksum: Option<&'a str>,
    pub record: Option<SourceRecord>,
    /// `None` without a checksum.
    pub comparison: Option<Recomputed<'a>>,
}

impl<'a> ConfigEvidence<'_, 'a> {
    /// `key_fits` says that some checksum in the namespace has confirmed this run's `secretKey`.
    pub fn state(&self, key_fits: bool) -> ConfigState {
        if let Some(state) = self.of_older_pods() {
            return state;
        }
        if self.missing().next().is_none() && self.started_after_each_write() {
            return Current;
        }
        match &self.comparison {
            None => Unknown("its pods have no config checksum".to_owned()),
            Some(Recomputed::Same) => self.doubt_despite_checksum().map_or(Current, Unknown),
            Some(Recomputed::Unclear(reason)) => Unknown(reason.clone()),
            Some(Recomputed::Changed(sources)) => self.of_changed(sources),
            Some(Recomputed::Differs { suspects, may_be_rekeyed }) => match self.missing().next() {
                Some(used) => Unknown(absence(used)),
                None if *may_be_rekeyed && !key_fits => Unknown(
                    "its checksum differs, but another secretKey would explain that; \
                     give the build's config, or set `configChecksum.record`"
                        .to_owned(),
                ),
                None => self.of_changed(suspects),
            },
        }
    }

    /// The uses for which pods need a restart, whether or not the checksum covers them.
    fn uses(&self) -> impl Iterator<Item = &Use<'a>> {
        use Exclusion::{ContentUnknown, InstallOnlyHook, NeverUpdated};
        let uses = self.consumer.uses.iter();
        uses.filter(|it| {
            matches!(it.exclusion, None | Some(ContentUnknown | InstallOnlyHook | NeverUpdated))
        })
    }

    fn missing(&self) -> impl Iterator<Item = &Use<'a>> {
        self.uses().filter(|used| used.is_unresolved())
    }

    fn sources(&self) -> impl Iterator<Item = &'a Source<'a>> {
        self.uses().filter_map(|used| used.resolution.source())
    }

    /// `None` for a Secret of which the dump has only a stand-in.
    fn write(&self, source: &Source) -> Option<Write> {
        let live = source.in_effect().find(|provider| !provider.is_stand_in())?;
        Some(self.clock.last_write_to(live.object))
    }

    /// Whether there is proof that `source` was written after one of `pods` started.
    fn is_written_after(&self, source: &Source, pods: &[&Object]) -> bool {
        let write = self.write(source);
        write.is_some_and(|write| pods.iter().any(|pod| write.is_after(pod) == Some(true)))
    }

    /// The same, but manifests that never were in a cluster have no order to speak against it.
    fn may_be_written_after(&self, source: &Source, pods: &[&Object]) -> bool {
        let write = self.write(source);
        write.is_none_or(|write| pods.iter().any(|pod| write.is_after(pod) != Some(false)))
    }

    /// Such pods have the live config, whatever their checksum says.
    fn started_after_each_write(&self) -> bool {
        let pods = &self.family.pods;
        let is_before_all = |write: Write| pods.iter().all(|pod| write.is_before(pod));
        self.sources().all(|it| !pods.is_empty() && self.write(it).is_some_and(is_before_all))
    }

    /// The state, if some pods are from a template with another checksum or with none.
    fn of_older_pods(&self) -> Option<ConfigState> {
        let (wanted, pods) = (self.checksum?, &self.family.pods);
        let checksums = || pods.iter().map(|pod| (*pod, pod.annotation(keys::CONFIG_CHECKSUM)));
        let behind = checksums().filter(|(_, checksum)| checksum.is_some_and(|it| it != wanted));
        let behind = Vec::from_iter(behind.map(|(pod, _)| pod));
        if behind.is_empty() {
            let reason = "some pods are from before it had a config checksum";
            return checksums().any(|(_, it)| it.is_none()).then(|| Unknown(reason.to_owned()));
        }
        let all = count(pods.len(), "pod");
        let reason =
            format!("the rollout of a new config has yet to reach {} of {all}", behind.len());
        Some(match self.sources().any(|source| self.may_be_written_after(source, &behind)) {
            true => Outdated(reason),
            false => Unknown(format!("{reason}, but those may have started since the change")),
        })
    }

    /// A checksum that matches says that the live config is that of the render. It does not say
    /// what a source held in between, or anything of a source that it does not cover.
    fn doubt_despite_checksum(&self) -> Option<String> {
        if let Some(used) = self.missing().find(|used| !used.reference.optional) {
            return Some(absence(used));
        }
        let witnesses = self.family.witnesses();
        let latecomers = Vec::from_iter(witnesses.iter().copied().filter(|it| self.is_late(it)));
        self.uses().find_map(|used| {
            let source = used.resolution.source()?;
            if self.write(source).is_none() {
                return Some(absence(used));
            }
            let is_recorded = self.record.as_ref().is_none_or(|record| is_in(record, source));
            let (pods, why) = match used.exclusion.is_none() && is_recorded {
                true => (&latecomers, "is as rendered now, but may not have been then"),
                false => (&witnesses, "is not in the checksum"),
            };
            let is_later = self.is_written_after(source, pods);
            is_later.then(|| format!("{source} was written after pods started; it {why}"))
        })
    }

    /// Whether it came of a restart, a rollback or a lost pod, and not of the deploy of its checksum.
    fn is_late(&self, pod: &Object) -> bool {
        // The checksum of a bare Pod changes under it.
        let is_bare = self.consumer.workload.rollout == Rollout::InPlace;
        let times = self.family.deploy_time.zip(created(pod));
        is_bare || times.is_none_or(|(deploy, birth)| birth.duration_since(deploy) > ROLLOUT_TIME)
    }

    /// The state, if one of `suspects` is not as it was rendered.
    fn of_changed(&self, suspects: &[&Source]) -> ConfigState {
        if let Some(doubt) = suspects.iter().find_map(|source| other_explanation(source)) {
            return Unknown(doubt);
        }
        let witnesses = self.family.witnesses();
        let later = suspects.iter().filter(|it| self.may_be_written_after(it, &witnesses));
        let changed = Vec::from_iter(later.map(ToString::to_string)).join(" or ");
        if changed.is_empty() {
            let has_times = last_write(self.family.workload).is_some();
            let fix = if has_times { "" } else { "; dump with --show-managed-fields" };
            let reason = "its config differs from the render, but the pods may have started since";
            Unknown(format!("{reason}{fix}"))
        } else if self.may_be_idle() {
            Unknown(format!(
                "{changed} changed after the render, but there may be no pod to miss it"
            ))
        } else {
            Outdated(format!("{changed} changed after the render"))
        }
    }

    /// Whether the dump may have no pods of it because there are none.
    fn may_be_idle(&self) -> bool {
        let replicas = self.family.workload.root().get("spec").get("replicas");
        let keeps_pods =
            matches!(self.consumer.workload.rollout, Rollout::Rolls | Rollout::Reloads);
        self.family.pods.is_empty() && (!keeps_pods || replicas.text() == Some("0"))
    }
}

fn is_in(record: &SourceRecord, source: &Source) -> bool {
    record.digests.keys().any(|recorded| is_recorded_as(source, recorded))
}

fn absence(used: &Use) -> String {
    format!("{} {} is not in the dump", used.reference.kind, used.source_name())
}

/// Why a source may differ from the render without any change since.
fn other_explanation(source: &Source) -> Option<String> {
    let why = source.in_effect().find_map(|provider| {
        let object = provider.object;
        if provider.is_stand_in() || object.owner_references().next().is_some() {
            Some("a controller made it")
        } else if flux::may_have_altered(object) {
            Some("Flux may have decrypted it or filled in variables")
        } else {
            argo_cd::has_filled_in(object).then_some("Argo CD's Vault plugin has filled it in")
        }
    });
    why.map(|why| format!("{source} may differ from the render only because {why}"))
}
