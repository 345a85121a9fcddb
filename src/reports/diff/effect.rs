//! What applying the new version of one workload does, as entries of the report.

use super::cause::Cause;
use super::config::{self, ConfigChange};
use super::report::Section;
use super::sources::SourceChanges;
use super::verdict::{self, LATER_PODS};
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
    let of_template = verdict::effects(old, new, &config, table);
    // New pods get all of the new config.
    if config.is_empty() || of_template.iter().any(|(section, _)| *section == Section::Rollouts) {
        return of_template;
    }
    let (section, reason) = match (of_template.first(), new.workload.rollout) {
        (None, _) => why_config_rolls_nothing(new, &config),
        (Some(_), Rollout::Rolls | Rollout::InPlace) => {
            (Section::NoRollout, "its pods are not replaced")
        }
        // It has no lasting pods that would be left with the old config.
        (Some(_), _) => return of_template,
    };
    let causes = config.into_iter().flat_map(|change| change.causes).collect();
    of_template.into_iter().chain([(section, with_reason(causes, reason))]).collect()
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
