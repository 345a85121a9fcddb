//! Argo CD.

use super::mark::{Mark, Treatment};
use crate::krm::Object;

/// What it tells a plugin about the application's source.
pub const REPO_VARIABLE: &str = "ARGOCD_APP_SOURCE_REPO_URL";
pub const REF_VARIABLES: [&str; 2] = ["ARGOCD_APP_REVISION", "ARGOCD_APP_SOURCE_TARGET_REVISION"];
pub const PATH_VARIABLE: &str = "ARGOCD_APP_SOURCE_PATH";

const OPTIONS: &str = "argocd.argoproj.io/sync-options";

pub(super) const MARKS: &[Mark] = &[
    Mark(Treatment::Hook, "argocd.argoproj.io/hook", ""),
    Mark(Treatment::Replace, OPTIONS, "force=true"),
    Mark(Treatment::Keep, OPTIONS, "prune=false"),
    Mark(Treatment::Keep, OPTIONS, "prune=confirm"),
    Mark(Treatment::Keep, OPTIONS, "delete=false"),
    Mark(Treatment::Keep, OPTIONS, "delete=confirm"),
];

/// Whether its Vault plugin has filled in placeholders.
pub fn has_filled_in(live: &Object) -> bool {
    !live.annotations().entries_where(|key| key.starts_with("avp.kubernetes.io/")).is_empty()
}
