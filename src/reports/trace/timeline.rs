//! The rollouts of a workload, in order.
//!
//! A rollback makes no revision. It gives an old one the next number, and so leaves a gap.

use std::collections::BTreeMap;

use k8s_openapi::jiff::Timestamp;

use super::times::created;
use crate::kinds::Revision;

/// Where Deployments and Argo Rollouts list the numbers that a revision has had.
const FORMER_NUMBERS: [&str; 2] =
    ["deployment.kubernetes.io/revision-history", "rollout.argoproj.io/revision-history"];

/// One rollout. Several can be of the same revision.
pub struct Milestone {
    pub number: u64,
    /// Its position among the family's revisions.
    pub revision: usize,
    /// The revision's own time is then that of an earlier rollout.
    pub is_rollback: bool,
}

/// Oldest first. `revisions` are in the order of their numbers.
pub fn timeline(revisions: &[Revision]) -> Vec<Milestone> {
    let mut steps = Vec::new();
    // Those that may have had a number that is written nowhere.
    let mut reused = Vec::new();
    // The first number of each of the others.
    let mut dated = Vec::new();
    let mut latest = None;
    for (position, revision) in revisions.iter().enumerate() {
        let time = created(revision.holder);
        let mut numbers = former_numbers(revision);
        let is_reused = numbers.is_empty() && time < latest;
        latest = latest.max(time);
        numbers.push(revision.number);
        match is_reused {
            true => reused.push((time, position)),
            false => dated.push((time, numbers[0])),
        }
        steps.extend(numbers.into_iter().enumerate().map(|(earlier, number)| Milestone {
            number,
            revision: position,
            is_rollback: is_reused || earlier > 0,
        }));
    }
    steps.extend(first_rollouts(reused, dated));
    steps.sort_by_key(|step| step.number);
    steps.dedup_by_key(|step| step.number);
    steps
}

fn former_numbers(revision: &Revision) -> Vec<u64> {
    let list = FORMER_NUMBERS.iter().find_map(|key| revision.holder.annotation(key));
    let numbers = list.unwrap_or_default().split(',').filter_map(|number| number.parse().ok());
    numbers.filter(|&number| number < revision.number).collect()
}

/// Puts reused revisions back by their times, into each gap that they fill exactly.
fn first_rollouts(
    mut reused: Vec<(Option<Timestamp>, usize)>,
    mut dated: Vec<(Option<Timestamp>, u64)>,
) -> Vec<Milestone> {
    reused.sort();
    dated.sort();
    let mut by_gap = BTreeMap::<_, Vec<_>>::new();
    for (time, position) in reused {
        let (earlier, later) = dated.split_at(dated.partition_point(|(other, _)| *other <= time));
        let after = earlier.last().map_or(0, |(_, number)| *number);
        let before = later.first().map_or(0, |(_, number)| *number);
        by_gap.entry((after, before)).or_default().push(position);
    }
    let mut steps = Vec::new();
    for ((after, before), positions) in by_gap {
        if before.saturating_sub(after) == positions.len() as u64 + 1 {
            let step = |(number, revision)| Milestone { number, revision, is_rollback: false };
            steps.extend((after + 1..before).zip(positions).map(step));
        }
    }
    steps
}
