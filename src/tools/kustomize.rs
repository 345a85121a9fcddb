//! kustomize: the names that it has given an object, and the one that it will give.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::to_value;
use sha2::{Digest, Sha256};

use crate::krm::{Object, names};

/// Go's JSON encoder escapes these too.
const ESCAPED: [char; 5] = ['<', '>', '&', '\u{2028}', '\u{2029}'];

/// kustomize will put a hash suffix behind this object's name after the last function.
pub const NEEDS_HASH_SUFFIX: &str = "internal.config.kubernetes.io/needsHashSuffix";
pub fn awaits_hash_suffix(object: &Object) -> bool {
    object.annotation(NEEDS_HASH_SUFFIX) == Some("enabled")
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

    /// The prefixes and the suffixes, each unless there is no list of them.
    pub fn outermost_first(self) -> [Option<Vec<&'a str>>; 2] {
        self.0.map(|text| text.map(|text| list(Some(text)).rev().collect()))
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

/// The name after the last function. For a Secret this repeats what the name itself will show, so
/// it needs no Secret digest.
///
/// `None` where it cannot be known: the object is to get a suffix, but is no ConfigMap or Secret.
pub fn final_name<'a>(object: &'a Object) -> Option<Cow<'a, str>> {
    if !awaits_hash_suffix(object) {
        return Some(object.name().into());
    }
    let suffix = names::hash_suffix(&Sha256::digest(hashed_text(object)?));
    Some(format!("{}-{suffix}", object.name()).into())
}

/// What kustomize hashes: compact JSON with sorted keys.
fn hashed_text(object: &Object) -> Option<String> {
    let (always, if_present): (&[&str], _) = match object.kind() {
        "ConfigMap" => (&["data"], "binaryData"),
        "Secret" => (&["data", "type"], "stringData"),
        _ => return None,
    };
    let root = object.root();
    // The name is always empty.
    let mut fields = BTreeMap::from([("kind", object.kind().into()), ("name", "".into())]);
    for &key in always {
        let value = root.get(key);
        fields.insert(key, if value.exists() { to_value(value).ok()? } else { "".into() });
    }
    if root.get(if_present).is_mapping() {
        fields.insert(if_present, to_value(root.get(if_present)).ok()?);
    }
    let escape = |text: String, character: char| {
        text.replace(character, &format!("\\u{:04x}", u32::from(character)))
    };
    Some(ESCAPED.into_iter().fold(serde_json::to_string(&fields).ok()?, escape))
}
