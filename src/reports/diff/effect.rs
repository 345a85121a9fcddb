//! What applying the new version of one workload does, as entries of the report.

use super::cause::Cause;
use super::config::{self, ConfigChange, Renaming};
use super::report::Section;
use super::sources::SourceChanges;
use super::verdict::{LATER_PODS, Verdict};
use super::{immutable, template};
use crate::graph::Consumer;
use crate::kinds::{Rollout, Table};
use crate::tools::{deployers, kapp};

pub fn effects<'a>(
    old: &'a Consumer<'a>,
    new: &'a Consumer<'a>,
    sources: &SourceChanges<'a>,
    table: &'a Table,
) -> Vec<(Section, Vec<Cause>)> {
    let config = config::changes(old, new, sources);
    let of_template = match effect_of_template(old, new, &config, table) {
        // The new pods get all of the new config.
        Some(rollout @ (Section::Rollouts, _)) => return vec![rollout],
        other => other,
    };
    if config.is_empty() {
        return Vec::from_iter(of_template);
    }
    let (section, reason) = match (&of_template, new.workload.rollout) {
        (None, _) => why_config_rolls_nothing(new, &config),
        (Some(_), Rollout::Rolls | Rollout::InPlace) => {
            (Section::NoRollout, "its pods are not replaced")
        }
        // It has no lasting pods that would be left with the old config.
        (Some(_), _) => return Vec::from_iter(of_template),
    };
    let causes = config.into_iter().flat_map(|change| change.causes).collect();
    of_template.into_iter().chain([(section, with_reason(causes, reason))]).collect()
}

/// `None` if the workload's pods are described as they were.
fn effect_of_template<'a>(
    old: &'a Consumer<'a>,
    new: &'a Consumer<'a>,
    config: &[ConfigChange],
    table: &'a Table,
) -> Option<(Section, Vec<Cause>)> {
    let refusals = immutable::refusals(old.object, new.object, table);
    if !refusals.is_empty() {
        return Some((Section::Refused, refusals));
    }
    let differences = template::differences(old, new);
    let is_edited_by_kapp = new.workload.rollout == Rollout::Rolls
        && config.iter().any(|change| change.renaming == Renaming::ByKapp);
    if differences.is_empty() && !is_edited_by_kapp {
        return None;
    }
    let causes = template::causes(&differences, config, &new.workload);
    Some(match Verdict::of(old, new, &differences) {
        Verdict::Rolls => (Section::Rollouts, causes),
        Verdict::Quiet(reason) => (Section::NoRestart, with_reason(causes, reason)),
        Verdict::Refused(reason) => (Section::Refused, with_reason(causes, reason)),
    })
}

/// For a workload whose config changed while its template did not.
fn why_config_rolls_nothing(new: &Consumer, config: &[ConfigChange]) -> (Section, &'static str) {
    let all_left_out = config.iter().all(|change| change.exclusion.is_some());
    let exclusion = config.iter().find_map(|change| change.exclusion).filter(|_| all_left_out);
    let reason = match (new.workload.rollout, exclusion) {
        (Rollout::NewPods | Rollout::RunsOnce | Rollout::KillsJobs | Rollout::RunsNothing, _) => {
            return (Section::NoRestart, LATER_PODS);
        }
        (Rollout::Immutable, _) if deployers::recreates(new.object) => {
            return (Section::NoRestart, LATER_PODS);
        }
        (Rollout::Reloads, _) => {
            return (Section::NoRestart, "it reloads its configuration by itself");
        }
        (Rollout::Immutable, _) => "a Job does not run again",
        (Rollout::InPlace, _) => "a bare Pod is not restarted",
        (Rollout::Rolls, Some(exclusion)) => exclusion.reason(),
        (Rollout::Rolls, None) if kapp::waits_for(new.object) => {
            "its spec is the same, so kapp will not wait for it; turn on versioned"
        }
        (Rollout::Rolls, None) => {
            "its pod template is the same; render both sides with configChecksum"
        }
    };
    (Section::NoRollout, reason)
}

fn with_reason(mut causes: Vec<Cause>, reason: &'static str) -> Vec<Cause> {
    causes.push(Cause::new(reason));
    causes
}
