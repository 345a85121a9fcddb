//! What changed config does to a consumer whose pods are not replaced for it.

use std::collections::{BTreeMap, BTreeSet};

use super::cause::Cause;
use super::config::{ConfigChange, Renaming, is_in_metadata};
use super::report::Section;
use super::role::Role;
use super::verdict::LATER_PODS;
use crate::graph::{Consumer, Exclusion};
use crate::kinds::Rollout;
use crate::krm::names;
use crate::tools::{deployers, kapp};

const RELOADER: &str = "Reloader is asked to restart the pods at any change to it";
const DEPENDS_ON: &str =
    "; Argo CD and kubectl do, so with those list it in krm-annotate.dev/depends-on";

/// The entries for `config`, each change followed by the reason for its section.
/// `has_new_template` is for a template that changed and yet rolls nothing.
pub fn of_config(
    consumer: &Consumer,
    role: Role,
    config: &[ConfigChange],
    has_new_template: bool,
) -> BTreeMap<Section, Vec<Cause>> {
    let mut by_outcome: BTreeMap<_, Vec<Cause>> = BTreeMap::new();
    let id = |change: &ConfigChange| change.source.map(|source| source.id);
    let reloaded = BTreeSet::from_iter(config.iter().filter(|it| it.is_for_reloader).map(id));
    for change in config.iter().filter(|it| it.is_for_reloader || !reloaded.contains(&id(it))) {
        if let Some(outcome) = outcome(consumer, role, change, has_new_template) {
            by_outcome.entry(outcome).or_default().extend_from_slice(&change.causes);
        }
    }
    let mut entries: BTreeMap<_, Vec<Cause>> = BTreeMap::new();
    for ((section, reason), causes) in by_outcome {
        entries.entry(section).or_default().extend(causes.into_iter().chain(reason));
    }
    entries
}

/// Whether a controller may act on the source, whatever our checksum does.
pub fn is_up_to_controller(role: Role, change: &ConfigChange) -> bool {
    role == Role::Opaque
        || matches!(change.exclusion, Some(Exclusion::Recognised | Exclusion::Watched))
}

fn outcome(
    consumer: &Consumer,
    role: Role,
    change: &ConfigChange,
    has_new_template: bool,
) -> Option<(Section, Option<Cause>)> {
    use Section::{MayRoll, NoRestart, NoRollout};

    let used = change.uses.first()?;
    let source = Cause::new(used.reference.kind.as_str()).name(names::base(used.source_name()));
    let of_source = |reason| source.clone().words(":").words(reason);
    let (section, reason) = match (consumer.workload.rollout, change.exclusion) {
        (Rollout::Rolls | Rollout::Reloads, _) if change.is_for_reloader => {
            (MayRoll, of_source(RELOADER))
        }
        // The heading says as much.
        (Rollout::Rolls | Rollout::Reloads, _) if role == Role::Opaque => {
            return Some((MayRoll, None));
        }
        (Rollout::Rolls | Rollout::Reloads, Some(why)) if is_up_to_controller(role, change) => {
            (MayRoll, of_source(why.reason()))
        }
        (Rollout::Rolls | Rollout::InPlace, _) if has_new_template => {
            (NoRollout, Cause::new("its pods are not replaced"))
        }
        // It has no lasting pods that would be left with the old config.
        _ if has_new_template => return None,
        (Rollout::NewPods | Rollout::RunsOnce | Rollout::KillsJobs | Rollout::RunsNothing, _) => {
            (NoRestart, Cause::new(LATER_PODS))
        }
        (Rollout::Immutable, _) if deployers::recreates(consumer.object) => {
            (NoRestart, Cause::new(LATER_PODS))
        }
        (Rollout::Immutable, _) => (NoRollout, Cause::new("a Job does not run again")),
        (_, Some(Exclusion::Reloaded)) => {
            (NoRestart, Cause::new("it reloads its configuration by itself"))
        }
        (_, Some(why @ Exclusion::ReloadedBySidecar)) => (NoRestart, of_source(why.reason())),
        (_, Some(Exclusion::NotMounted)) => (NoRestart, Cause::new("no subPath mounts that")),
        (Rollout::InPlace, _) => (NoRollout, Cause::new("a bare Pod is not restarted")),
        (_, Some(why @ Exclusion::InstallOnlyHook)) => {
            (NoRollout, of_source(why.reason()).words(DEPENDS_ON))
        }
        (_, Some(why)) => (NoRollout, of_source(why.reason())),
        (_, None) => (NoRollout, Cause::new(why_nothing_moved(consumer, change))),
    };
    Some((section, Some(reason)))
}

/// For a source that counts, and yet left its consumer as it was.
fn why_nothing_moved(consumer: &Consumer, change: &ConfigChange) -> &'static str {
    if !kapp::waits_for(consumer.object) {
        "its pod template is the same; render both sides with configChecksum"
    } else if change.uses.iter().all(|used| is_in_metadata(used)) {
        "only an annotation names that, so its generation stays and kapp will not wait for it"
    } else {
        "its spec is the same, so kapp will not wait for it; turn on versioned"
    }
}

/// A warning for pods that roll for a Secret which a controller has yet to make anew.
pub fn race_with_stand_in(change: &ConfigChange) -> Option<Cause> {
    let source = change.source.filter(|source| source.in_effect().any(|it| it.is_stand_in()))?;
    let cause = Cause::new("new pods may start before Secret").name(source.name);
    (change.renaming == Renaming::None).then(|| cause.words("is updated; versioned prevents that"))
}
