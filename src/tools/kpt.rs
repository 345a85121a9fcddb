//! kpt.

use super::mark::{Mark, Treatment};
use crate::krm::{Object, host};

pub(super) const MARKS: &[Mark] = &[
    Mark(Treatment::Keep, "cli-utils.sigs.k8s.io/on-remove", "keep"),
    Mark(Treatment::Keep, "client.lifecycle.config.k8s.io/deletion", "detach"),
    Mark(Treatment::CreateOnly, "client.lifecycle.config.k8s.io/mutation", "ignore"),
];

/// The absolute directory of the object's own package, under `kpt fn render`.
pub fn package<'a>(object: &'a Object) -> Option<&'a str> {
    object.host_annotation("internal.config.kubernetes.io/package-path")
}

/// `kpt pkg get` marks what it fetches. A file added afterwards has no mark.
pub fn is_fetched(object: &Object) -> bool {
    object.host_annotation("internal.kpt.dev/upstream-identifier").is_some()
}

/// The absolute directory of the package being rendered, which holds all the others.
pub fn root_package<'a>(objects: &'a [Object]) -> Option<&'a str> {
    // Spares other hosts' input the search.
    objects.first().and_then(host::path)?;
    objects.iter().filter_map(package).min_by_key(|directory| directory.len())
}

pub fn is_kptfile(object: &Object) -> bool {
    object.is("kpt.dev", "Kptfile")
}

/// Whether the file that holds the object has its lists level with their keys.
pub fn has_compact_lists(object: &Object) -> bool {
    object.host_annotation("internal.config.kubernetes.io/seqindent") == Some("compact")
}
