//! The fields of an object in which a source could be mentioned.

use super::words::Topics;
use crate::graph::digest::Payload;
use crate::kinds::SourceKind;
use crate::krm::{Object, host, keys};
use crate::yaml::{Path, Step};

/// Anywhere under these keys, a word that equals a source's name is a coincidence.
const UNRELATED_TREES: [&str; 9] = [
    "labels",
    "matchLabels",
    "matchExpressions",
    "selector",
    "nodeSelector",
    "volumeMounts",
    "volumeDevices",
    "ports",
    "status",
];
/// So it is in the value of one of these.
const UNRELATED_VALUES: [&str; 6] = ["apiVersion", "kind", "namespace", "image", "key", "path"];
/// The elements of these lists have names of their own.
const NAMED_ELEMENTS: [&str; 6] =
    ["containers", "initContainers", "ephemeralContainers", "volumes", "env", "workspaces"];

pub struct FieldText<'a> {
    pub field: Path<'a>,
    pub content: String,
}

/// The values in `object` that `is_wanted` picks. A Secret's `data` is decoded first.
pub fn texts<'a>(object: &'a Object, is_wanted: impl Fn(&str) -> bool) -> Vec<FieldText<'a>> {
    let mut texts = Vec::new();
    let mut consider = |field: &Path<'a>, content: &str| {
        if is_wanted(content) && may_name_source(field) {
            texts.push(FieldText { field: field.clone(), content: content.to_owned() });
        }
    };
    object.root().walk(&mut |field, value| consider(field, value.text().unwrap_or_default()));
    if SourceKind::Secret.is_kind_of(object) {
        let (decoded, _) = Payload::read(object);
        for entry in object.root().get("data").entries() {
            let text = decoded.get(entry.key).and_then(|bytes| str::from_utf8(bytes).ok());
            consider(&Path::of(&["data", entry.key]), text.unwrap_or_default());
        }
    }
    texts
}

fn may_name_source(field: &Path) -> bool {
    let keys: Vec<&str> = field.iter().filter_map(Step::as_key).collect();
    match keys[..] {
        ["metadata", "annotations", key] => !is_written_by_tool(key),
        ["metadata", ..] | [.., "metadata", "name"] => false,
        [.., list, "name"] if NAMED_ELEMENTS.contains(&list) => false,
        [.., last] if UNRELATED_VALUES.contains(&last) => false,
        _ => !keys.iter().any(|key| UNRELATED_TREES.contains(key)),
    }
}

fn is_written_by_tool(key: &str) -> bool {
    host::is_bookkeeping(key)
        || key == keys::ORIGIN
        || keys::OBJECT_COPIES.contains(&key)
        || key.contains(keys::DOMAIN)
        || key.starts_with("kapp.k14s.io/")
}

/// What the neighbours of a field say about it.
pub struct Surroundings<'a> {
    pub topics: Topics,
    pub namespace: Option<&'a str>,
}

/// `None` where the field is the name of an object of some other kind.
pub fn surroundings<'a>(object: &'a Object, field: &Path) -> Option<Surroundings<'a>> {
    let (last, above) = field.split_last()?;
    let parent = object.root().at(above);
    let neighbour = match last {
        // An argument follows its flag.
        Step::Index(index) => index.checked_sub(1).map(|before| parent.step(&before.into())),
        Step::Key(key) if key == "name" => Some(parent.get("kind")),
        // A variable's name says what its value is.
        Step::Key(key) if key == "value" => Some(parent.get("name")),
        Step::Key(_) => None,
    };
    let neighbour = neighbour.and_then(|value| value.text());
    if last.as_key() == Some("name") && neighbour.is_some_and(|kind| Topics::of(kind).is_empty()) {
        return None;
    }
    let nearest_keys = field.iter().rev().filter_map(Step::as_key).take(2);
    let topics = nearest_keys.chain(neighbour).map(Topics::of).fold(Topics::default(), Topics::and);
    Some(Surroundings { topics, namespace: parent.get("namespace").text() })
}
