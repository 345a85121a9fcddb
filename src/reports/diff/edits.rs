//! The fields of an object that a manifest's author changed.

use super::cause::Cause;
use super::fields::{self, Difference};
use super::side::Applied;
use crate::krm::{host, keys};
use crate::yaml::{Path, Step};

/// What the API server keeps in `metadata` for itself.
const SERVER_METADATA: [&str; 5] =
    ["creationTimestamp", "generation", "managedFields", "resourceVersion", "uid"];
const REVISION: &str = "deployment.kubernetes.io/revision";

/// The differences between two versions, short of what hosts and servers write.
pub struct FieldEdits<'a> {
    pub differences: Vec<Difference<'a>>,
    /// Where there are none: the fields that are written another way, but stored the same.
    pub respelled: Vec<Difference<'a>>,
}

impl<'a> FieldEdits<'a> {
    pub fn new(old: &Applied<'a>, new: &Applied<'a>, are_dumps: bool) -> Self {
        let counts = |found: &Difference| match keys_of(&found.field)[..] {
            ["metadata", "namespace"] => old.name.namespace != new.name.namespace,
            ["status", ..] => !are_dumps,
            ["metadata", key, ..] if SERVER_METADATA.contains(&key) => !are_dumps,
            ["metadata", "annotations", key] => !is_bookkeeping(key, are_dumps),
            ["metadata", "annotations"] => {
                let entries = [found.old.entries(), found.new.entries()].concat();
                entries.is_empty() || !entries.iter().all(|it| is_bookkeeping(it.key, are_dumps))
            }
            _ => true,
        };
        let mut differences = fields::differences(old.object, new.object, &Path::default());
        differences.retain(counts);
        let mut respelled = Vec::new();
        if differences.is_empty() {
            respelled = fields::between(old.object.root(), new.object.root());
            respelled.retain(counts);
        }
        Self { differences, respelled }
    }
}

pub fn describe_respelled(found: &Difference) -> Cause {
    Cause::about(&found.label)
        .words(found.change.verb())
        .words(", which the server stores the same")
}

/// The key at the top of the object.
pub fn top_key<'d>(difference: &'d Difference) -> &'d str {
    difference.field.first().and_then(Step::as_key).unwrap_or_default()
}

pub fn keys_of<'f>(field: &'f [Step]) -> Vec<&'f str> {
    field.iter().map(|step| step.as_key().unwrap_or_default()).collect()
}

fn is_bookkeeping(key: &str, are_dumps: bool) -> bool {
    host::is_bookkeeping(key)
        || are_dumps && (key == REVISION || keys::OBJECT_COPIES.contains(&key))
}
