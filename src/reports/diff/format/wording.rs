//! The headings and totals that text and Markdown share.

use std::collections::BTreeMap;

use crate::reports::diff::cause::Alteration;
use crate::reports::diff::report::{Diff, Finding, Section, Stage};
use crate::reports::markup::count;

pub const CALM: &str = "No workload will roll";
pub const FAILED: &str = "Could not be rendered";

impl Section {
    pub(super) fn title(self, findings: usize) -> String {
        match self {
            Self::Rollouts => return format!("{} will roll", count(findings, "workload")),
            Self::Refused => "Apply will refuse these changes",
            Self::MayRoll => "A controller may restart pods",
            Self::Scaled => "Scaled",
            Self::Unstable => "Different in every render",
            Self::NoRollout => "Config changed with no rollout to follow",
            Self::NoRestart => "Changed, but nothing restarts",
            Self::Added => "Added",
            Self::Removed => "Removed",
            Self::Other => "Other changes",
        }
        .to_owned()
    }

    /// For a line of totals.
    pub(super) fn tally(self, findings: usize) -> String {
        let words = match self {
            Self::Rollouts => "will roll",
            Self::Refused => "refused",
            Self::MayRoll => "may roll",
            Self::Scaled => "scaled",
            Self::Unstable => "different in every render",
            Self::NoRollout => "with new config but no rollout",
            Self::NoRestart => "with no restart",
            Self::Added => return count(findings, "workload") + " added",
            Self::Removed => return count(findings, "workload") + " removed",
            Self::Other => return count(findings, "other change"),
        };
        format!("{findings} {words}")
    }
}

impl Stage {
    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Old => "the old side fails",
            Self::New => "the new side fails",
            Self::Both => "both sides fail",
            Self::Comparison => "the sides cannot be compared",
        }
    }
}

impl Diff {
    /// `In 2 of 30 targets: 2 will roll, 1 scaled`.
    pub(super) fn totals(&self) -> String {
        let sections = self.sections.iter();
        let mut parts: Vec<_> = sections.map(|(section, all)| section.tally(all.len())).collect();
        if self.has_failures() {
            parts.push(format!("{} not rendered", self.failures.len()));
        }
        let listed = self.sections.values().flatten().filter_map(|found| found.target.as_ref());
        let failed = self.failures.iter().map(|failure| &failure.target);
        let touched = foldhash::HashSet::from_iter(listed.chain(failed)).len();
        let targets = count(self.targets, "target");
        match (self.targets, touched) {
            (0, _) => parts.join(", "),
            (_, 0) => format!("No change in {targets}"),
            _ => format!("In {touched} of {targets}: {}", parts.join(", ")),
        }
    }
}

/// `removed 1 Role; edited 1 Ingress, 2 Service`, with each kind as `quote` gives it.
pub fn counts_by_kind(findings: &[Finding], quote: impl Fn(&str) -> String) -> String {
    let of_change = |(change, verb): (Alteration, &str)| {
        let mut kinds = BTreeMap::<&str, usize>::new();
        for finding in findings.iter().filter(|finding| finding.change == change) {
            *kinds.entry(&finding.object.kind).or_default() += 1;
        }
        let counts = kinds.iter().map(|(kind, number)| format!("{number} {}", quote(kind)));
        (!kinds.is_empty()).then(|| format!("{verb} {}", Vec::from_iter(counts).join(", ")))
    };
    let verbs = [
        (Alteration::Removed, "removed"),
        (Alteration::Added, "added"),
        (Alteration::Edited, "edited"),
    ];
    Vec::from_iter(verbs.into_iter().filter_map(of_change)).join("; ")
}
