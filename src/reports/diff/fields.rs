//! The fields in which two versions of an object differ, once the API server has stored them.

use std::ops::Deref;

use super::cause::Alteration;
use crate::kinds::server::{FieldDifference, Update};
use crate::krm::Object;
use crate::yaml::{Path, Value};

/// A difference, with what the manifests did to the field.
#[derive(Clone)]
pub struct Difference<'a> {
    pub change: Alteration,
    found: FieldDifference<'a>,
}

impl<'a> From<FieldDifference<'a>> for Difference<'a> {
    fn from(found: FieldDifference<'a>) -> Self {
        let is_filled = |value: Value| match value.is_sequence() {
            true => value.elements().next().is_some(),
            false => !value.is_null(),
        };
        let change = match (is_filled(found.old), is_filled(found.new)) {
            _ if found.is_reordering => Alteration::Reordered,
            (false, false) => Alteration::of(found.old.exists(), found.new.exists()),
            (was_there, is_there) => Alteration::of(was_there, is_there),
        };
        Self { change, found }
    }
}

impl<'a> Deref for Difference<'a> {
    type Target = FieldDifference<'a>;

    fn deref(&self) -> &Self::Target {
        &self.found
    }
}

/// Compares what the objects have at `root`.
pub fn differences<'a>(
    old: &'a Object<'a>,
    new: &'a Object<'a>,
    root: &Path<'a>,
) -> Vec<Difference<'a>> {
    Update::new(old, new).differences(root).into_iter().map(Difference::from).collect()
}

/// Compares values that get no defaults.
pub fn between<'a>(old: Value<'a>, new: Value<'a>) -> Vec<Difference<'a>> {
    Update::of_values(old, new).differences(&[]).into_iter().map(Difference::from).collect()
}
