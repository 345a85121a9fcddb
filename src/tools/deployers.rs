//! What annotations tell Helm, Argo CD, Flux, kapp and kpt to do with an object.

use super::mark::{Mark, Treatment};
use super::{argo_cd, flux, helm, kapp, kpt};
use crate::krm::{Object, Protection};

const MARKS: [&[Mark]; 5] = [helm::MARKS, argo_cd::MARKS, flux::MARKS, kapp::MARKS, kpt::MARKS];

fn asks_for(treatment: Treatment, object: &Object) -> bool {
    MARKS.into_iter().flatten().any(|mark| mark.0 == treatment && mark.is_on(object))
}

/// Whether the deployer runs the object at some point of a release, apart from the rest.
pub fn is_hook(object: &Object) -> bool {
    asks_for(Treatment::Hook, object)
}

/// Whether the deployer replaces the object, so that its immutable fields may change.
pub fn recreates(object: &Object) -> bool {
    object.name().is_empty() || is_hook(object) || asks_for(Treatment::Replace, object)
}

/// Whether the object is marked to outlive its manifest.
pub fn never_prunes(object: &Object) -> bool {
    object.protection() == Some(Protection::Ignored) || asks_for(Treatment::Keep, object)
}

/// Whether the deployer creates the object and never updates it, so that an edit goes nowhere.
pub fn never_updates(object: &Object) -> bool {
    helm::is_install_only(object) || asks_for(Treatment::CreateOnly, object)
}
