//! The report, as data.

use std::collections::BTreeMap;

use serde::Serialize;

use super::cause::Cause;
use crate::krm::Identity;

/// It always has [`Section::Rollouts`], and the other sections where they are not empty.
#[derive(Serialize)]
pub struct Diff(pub(super) BTreeMap<Section, Vec<Finding>>);

/// The parts of the report, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Section {
    Rollouts,
    /// Changes that the API server will refuse.
    Refused,
    /// Config that changed with no rollout to follow.
    NoRollout,
    /// Changes that restart nothing, and need not.
    NoRestart,
    Added,
    Removed,
}

#[derive(Serialize)]
pub(super) struct Finding {
    #[serde(flatten)]
    pub object: Identity<String>,
    pub causes: Vec<Cause>,
}
