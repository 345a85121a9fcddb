//! What kustomize, kpt and Helm write on objects while they pass them around.

use super::Object;

const INTERNAL: &str = "internal.config.kubernetes.io/";

const KUSTOMIZE_ID: &str = "kustomize.config.k8s.io/id";
/// kpt has changed the spelling.
const KPT_SELECTED: [&str; 2] =
    ["internal.config.kubernetes.io/kpt-resource-id", "internal.config.k8s.io/kpt-resource-id"];
pub const HELM_FILE: &str = "postrenderer.helm.sh/postrender-filename";
const PATH: [&str; 2] = ["internal.config.kubernetes.io/path", "config.kubernetes.io/path"];
const INDEX: [&str; 2] = ["internal.config.kubernetes.io/index", "config.kubernetes.io/index"];

/// Whether an annotation belongs to the host. Losing one moves files or breaks references.
///
/// The build checksum leaves these out, so this list is as frozen as it is.
pub fn is_bookkeeping(key: &str) -> bool {
    key.starts_with(INTERNAL)
        || key.starts_with("internal.config.k8s.io/")
        || key.starts_with("internal.kpt.dev/")
        || key == PATH[1]
        || key == INDEX[1]
        || matches!(
            key,
            KUSTOMIZE_ID
                | HELM_FILE
                | "config.k8s.io/id"
                | "alpha.config.kubernetes.io/transformations"
        )
}

pub fn is_under_kustomize(object: &Object) -> bool {
    object.host_annotation(KUSTOMIZE_ID).is_some()
}

/// Whether kpt's `selectors` or `exclude` chose this object, and so may have hidden others.
pub fn is_selected_by_kpt(object: &Object) -> bool {
    KPT_SELECTED.iter().any(|key| object.host_annotation(key).is_some())
}

/// The file that kpt read the object from, relative to its package if there is one. kustomize
/// writes these annotations too, but makes them up.
pub fn path<'a>(object: &'a Object) -> Option<&'a str> {
    PATH.iter().find_map(|key| object.host_annotation(key)).filter(|_| !is_under_kustomize(object))
}

/// The object's place among the documents of its file.
pub fn index(object: &Object) -> Option<u32> {
    INDEX.iter().find_map(|key| object.host_annotation(key))?.parse().ok()
}
