//! The report, as data.

use serde::Serialize;

use crate::krm::Identity;
use crate::reports::Focus;
use crate::reports::diff::Cause;

#[derive(Serialize)]
pub struct Trace {
    pub(super) workloads: Vec<Traced>,
    /// The kinds that the dump has none of, and that would have told more.
    pub(super) lacks: Vec<&'static str>,
    #[serde(skip)]
    pub(super) focus: Option<Focus>,
}

#[derive(Serialize)]
pub(super) struct Traced {
    #[serde(flatten)]
    pub object: Identity<String>,
    pub images: Vec<RunningImage>,
    pub origin: Option<SourceFile>,
    pub owner: Option<String>,
    #[serde(flatten)]
    pub config: ConfigState,
    /// Newest first.
    pub history: Vec<PastRollout>,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RunningImage {
    pub container: String,
    pub image: String,
    pub version: Option<String>,
    /// Only pods that have yet to be replaced run it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub old: bool,
}

#[derive(Serialize)]
pub(super) struct SourceFile {
    pub repo: Option<String>,
    pub r#ref: Option<String>,
    pub path: Option<String>,
}

/// Whether the pods run the config that is live, and if not surely so, why.
#[derive(Serialize)]
#[serde(tag = "config", content = "reason", rename_all = "camelCase")]
pub(super) enum ConfigState {
    Current,
    Outdated(String),
    Unknown(String),
}

#[derive(Serialize)]
pub(super) struct PastRollout {
    pub revision: u64,
    pub time: Option<String>,
    pub causes: Vec<Cause>,
}
