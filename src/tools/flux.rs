//! Flux.

use super::mark::{Mark, Treatment};

pub(super) const MARKS: &[Mark] = &[
    Mark(Treatment::Replace, "kustomize.toolkit.fluxcd.io/force", "enabled"),
    Mark(Treatment::Keep, "kustomize.toolkit.fluxcd.io/prune", "disabled"),
    Mark(Treatment::Keep, "kustomize.toolkit.fluxcd.io/reconcile", "disabled"),
    Mark(Treatment::Keep, "kustomize.toolkit.fluxcd.io/ssa", "ignore"),
    Mark(Treatment::CreateOnly, "kustomize.toolkit.fluxcd.io/ssa", "ifnotpresent"),
    Mark(Treatment::CreateOnly, "kustomize.toolkit.fluxcd.io/ssa", "ignore"),
];
