//! What a comparison found, for one build or for many targets.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::cause::{Alteration, Cause, without_credentials_in};
use crate::krm::Identity;

/// The name of the target that is the whole of a side.
const WHOLE: &str = ".";

/// What differs between two renders. It serializes as `-o json` prints it.
///
/// The reports of several targets are joined with [`Iterator::collect`].
#[derive(Default)]
pub struct Diff {
    /// No section is empty.
    pub(super) sections: BTreeMap<Section, Vec<Finding>>,
    pub(super) failures: Vec<Failure>,
    /// How many were compared. Zero for a single build.
    pub(super) targets: usize,
    pub(super) may_be_unstable: bool,
}

/// The parts of the report, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Section {
    Rollouts,
    /// Changes that the API server will refuse.
    Refused,
    /// Changes whose outcome is up to a controller that we cannot predict.
    MayRoll,
    Scaled,
    /// What differs between two renders of the same files, and restarts pods.
    Unstable,
    /// Config that changed with no rollout to follow.
    NoRollout,
    /// Changes that restart nothing, and need not.
    NoRestart,
    Added,
    Removed,
    Other,
}

impl Section {
    pub fn is_disruptive(self) -> bool {
        matches!(self, Self::Rollouts | Self::MayRoll | Self::Refused)
    }
}

pub(super) struct Finding {
    pub target: Option<String>,
    pub object: Identity<String>,
    pub change: Alteration,
    /// For [`Section::Other`]: its removal takes an application or data with it.
    pub is_loss: bool,
    pub causes: Vec<Cause>,
    /// For [`Section::Unstable`], the keys or fields that differ.
    pub keys: Vec<String>,
}

impl Finding {
    pub fn new(object: Identity<String>, causes: Vec<Cause>) -> Self {
        Self {
            target: None,
            object,
            change: Alteration::Edited,
            is_loss: false,
            causes,
            keys: Vec::new(),
        }
    }
}

/// The step at which a target could not be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Rendering or reading the old side.
    Old,
    /// Rendering or reading the new side.
    New,
    /// Rendering or reading either side.
    Both,
    /// Comparing the two.
    Comparison,
}

#[derive(Serialize)]
pub(super) struct Failure {
    pub target: String,
    #[serde(skip)]
    pub stage: Stage,
    pub stderr: String,
}

impl Diff {
    /// The report of a build that could not be compared.
    pub fn failed(stage: Stage, stderr: &str) -> Self {
        // A renderer that fails to download something tends to print the whole address.
        let stderr = without_credentials_in(stderr);
        Self { failures: vec![Failure { target: WHOLE.into(), stage, stderr }], ..Self::default() }
    }

    /// Marks everything in the report as belonging to one target of several.
    #[must_use]
    pub fn of_target(mut self, target: &str) -> Self {
        self.sections.values_mut().flatten().for_each(|found| found.target = Some(target.into()));
        self.failures.iter_mut().for_each(|failure| failure.target = target.into());
        Self { targets: 1, ..self }
    }

    /// Whether pods will or may restart, or apply will refuse a change.
    pub fn is_disruptive(&self) -> bool {
        self.sections.keys().any(|section| section.is_disruptive())
    }

    /// Whether some target could not be compared.
    pub fn has_failures(&self) -> bool {
        !self.failures.is_empty()
    }

    /// Whether a random value could explain a change, so that second renders are worth their time.
    pub fn may_be_unstable(&self) -> bool {
        self.may_be_unstable
    }

    /// Whether it is known that no workload will roll.
    pub(super) fn is_calm(&self) -> bool {
        !self.has_any(&[Section::Rollouts, Section::MayRoll, Section::Unstable])
            && !self.has_failures()
    }

    fn has_any(&self, sections: &[Section]) -> bool {
        sections.iter().any(|section| self.sections.contains_key(section))
    }

    pub(super) fn findings(&self, section: Section) -> &[Finding] {
        self.sections.get(&section).map_or(&[], Vec::as_slice)
    }

    pub(super) fn add(&mut self, section: Section, finding: Finding) {
        self.sections.entry(section).or_default().push(finding);
    }
}

impl FromIterator<Self> for Diff {
    fn from_iter<I: IntoIterator<Item = Self>>(reports: I) -> Self {
        let mut whole = Self::default();
        for report in reports {
            for (section, findings) in report.sections {
                whole.sections.entry(section).or_default().extend(findings);
            }
            whole.failures.extend(report.failures);
            whole.targets += report.targets;
            whole.may_be_unstable |= report.may_be_unstable;
        }
        whole
    }
}

#[derive(Serialize)]
struct Record<'d> {
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<&'d str>,
    #[serde(flatten)]
    object: &'d Identity<String>,
    #[serde(flatten)]
    detail: Detail<'d>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Detail<'d> {
    Causes(&'d [Cause]),
    Keys(&'d [String]),
}

/// `rollouts` is always there, and the other sections where they are not empty.
impl Serialize for Diff {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let others = self.sections.keys().copied().filter(|section| *section != Section::Rollouts);
        for section in [Section::Rollouts].into_iter().chain(others) {
            let records = self.findings(section).iter().map(|finding| {
                let (target, object) = (finding.target.as_deref(), &finding.object);
                match section {
                    Section::Unstable => Record {
                        target: target.or(Some(WHOLE)),
                        object,
                        detail: Detail::Keys(&finding.keys),
                    },
                    _ => Record { target, object, detail: Detail::Causes(&finding.causes) },
                }
            });
            map.serialize_entry(&section, &Vec::from_iter(records))?;
        }
        if self.has_failures() {
            map.serialize_entry("failed", &self.failures)?;
        }
        map.end()
    }
}
