//! What kustomize, kpt and Helm write on objects while they pass them around.

use super::{Object, names};
use crate::yaml::{BOM, Value};

const INTERNAL: &str = "internal.config.kubernetes.io/";

/// kustomize will put a hash suffix behind this object's name after the last function.
pub const NEEDS_HASH_SUFFIX: &str = "internal.config.kubernetes.io/needsHashSuffix";
pub const FUNCTION: &str = "config.kubernetes.io/function";
pub const LOCAL_CONFIG: &str = "config.kubernetes.io/local-config";
const KUSTOMIZE_ID: &str = "kustomize.config.k8s.io/id";
const KPT_SELECTED: &str = "internal.config.k8s.io/kpt-resource-id";
const HELM_FILE: &str = "postrenderer.helm.sh/postrender-filename";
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
    object.host_annotation(KPT_SELECTED).is_some()
}

pub fn awaits_hash_suffix(object: &Object) -> bool {
    object.annotation(NEEDS_HASH_SUFFIX) == Some("enabled")
}

/// The file that kpt read the object from, relative to [`package`] if there is one. kustomize
/// writes these annotations too, but makes them up.
pub fn path<'a>(object: &'a Object) -> Option<&'a str> {
    PATH.iter().find_map(|key| object.host_annotation(key)).filter(|_| !is_under_kustomize(object))
}

/// The object's place among the documents of its file.
pub fn index(object: &Object) -> Option<u32> {
    INDEX.iter().find_map(|key| object.host_annotation(key))?.parse().ok()
}

/// The absolute directory of the object's own package, under `kpt fn render`.
pub fn package<'a>(object: &'a Object) -> Option<&'a str> {
    object.host_annotation("internal.config.kubernetes.io/package-path")
}

/// The chart template that Helm rendered the object from. `input` is the whole input.
pub fn helm_template<'a>(object: &'a Object, input: &'a str) -> Option<&'a str> {
    object.host_annotation(HELM_FILE).or_else(|| source_comment(object.item(), input))
}

fn source_comment<'a>(document: Value, input: &'a str) -> Option<&'a str> {
    let above = input.get(..document.span()?.start)?.trim_end_matches(' ').strip_suffix('\n')?;
    let lines = above.lines().rev().map(|line| line.trim_start_matches(BOM).trim());
    let comments = lines.take_while(|line| line.is_empty() || line.starts_with('#'));
    // Helm's is the topmost: the template's own comments follow it.
    comments.filter_map(|line| line.strip_prefix("# Source: ")).last()
}

/// The names that the object had before kustomize's prefixes and suffixes. References still
/// hold these.
pub fn previous_names<'a>(object: &'a Object) -> impl Iterator<Item = &'a str> {
    list(object.annotation("internal.config.kubernetes.io/previousNames"))
}

/// The namespaces that the object had before kustomize set its own.
pub fn previous_namespaces<'a>(object: &'a Object) -> impl Iterator<Item = &'a str> {
    list(object.annotation("internal.config.kubernetes.io/previousNamespaces"))
}

/// Whether a reference to `name` means this object, now or once kustomize has fixed it.
pub fn answers_to(object: &Object, name: &str) -> bool {
    names::is_or_extends(object.name(), name) || previous_names(object).any(|old| old == name)
}

fn list(text: Option<&str>) -> impl DoubleEndedIterator<Item = &str> {
    text.unwrap_or_default().split(',').filter(|member| !member.is_empty())
}

/// The prefixes and suffixes that kustomize has put on a name, innermost first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Affixes<'a>([Option<&'a str>; 2]);

impl<'a> Affixes<'a> {
    pub fn of(object: &'a Object) -> Self {
        let keys =
            ["internal.config.kubernetes.io/prefixes", "internal.config.kubernetes.io/suffixes"];
        Self(keys.map(|key| object.annotation(key)))
    }

    /// kustomize's test of whether two objects came through the same overlays: one list ends
    /// with the other. An empty list matches only another, unless `lenient`.
    pub fn agree_with(self, other: Self, lenient: bool) -> bool {
        self.0.into_iter().zip(other.0).all(|lists| match lists {
            (None, None) => true,
            (None, _) | (_, None) => lenient,
            (ours, theirs) => list(ours).rev().zip(list(theirs).rev()).all(|(a, b)| a == b),
        })
    }
}
