//! Flux.

use super::mark::{Mark, Treatment};
use crate::krm::Object;

pub(super) const MARKS: &[Mark] = &[
    Mark(Treatment::Replace, "kustomize.toolkit.fluxcd.io/force", "enabled"),
    Mark(Treatment::Keep, "kustomize.toolkit.fluxcd.io/prune", "disabled"),
    Mark(Treatment::Keep, "kustomize.toolkit.fluxcd.io/reconcile", "disabled"),
    Mark(Treatment::Keep, "kustomize.toolkit.fluxcd.io/ssa", "ignore"),
    Mark(Treatment::CreateOnly, "kustomize.toolkit.fluxcd.io/reconcile", "disabled"),
    Mark(Treatment::CreateOnly, "kustomize.toolkit.fluxcd.io/ssa", "ifnotpresent"),
    Mark(Treatment::CreateOnly, "kustomize.toolkit.fluxcd.io/ssa", "ignore"),
];

/// Whether a Kustomization applied the object, which it can decrypt and fill in first.
pub fn may_have_altered(live: &Object) -> bool {
    live.labels().get("kustomize.toolkit.fluxcd.io/name").exists()
}
