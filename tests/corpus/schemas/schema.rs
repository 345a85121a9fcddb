//! The JSON Schema of one custom kind.

use wildmatch::WildMatch;

use super::rules::{self, ELEMENT};
use crate::support::{Value, corpus, json, read};

pub const NAMESPACE: &str = "shop";

pub struct Schema {
    pub group: String,
    pub kind: String,
    version: String,
    pub root: Value,
}

impl Schema {
    /// Those in `schemas/GROUP/KIND_VERSION.json`.
    pub fn all() -> Vec<Self> {
        let rules = rules::built_in();
        let files = walkdir::WalkDir::new(corpus("schemas")).min_depth(2).sort_by_file_name();
        let schema = |file: std::path::PathBuf| {
            let group = file.parent()?.file_name()?.to_str()?.to_owned();
            let (lower, version) = file.file_stem()?.to_str()?.split_once('_')?;
            // The files have the kind only in lower case.
            let mut known = rules.iter().flat_map(|(_, rule)| rules::kinds(rule));
            let known = known.find(|(g, kind)| *g == group && kind.eq_ignore_ascii_case(lower));
            let kind = known.map_or(lower, |(_, kind)| kind).to_owned();
            let root = serde_json::from_str(&read(&file)).unwrap();
            Some(Self { group, kind, version: version.to_owned(), root })
        };
        let all: Vec<_> =
            files.into_iter().filter_map(|it| schema(it.unwrap().into_path())).collect();
        assert!(all.len() > 200);
        all
    }

    /// An object of this kind, with `content` beside its identity.
    pub fn object(&self, name: &str, mut content: Value) -> Value {
        content["apiVersion"] = json!(format!("{}/{}", self.group, self.version));
        content["kind"] = json!(self.kind);
        content["metadata"] = json!({"name": name, "namespace": NAMESPACE});
        content
    }

    /// Whether the kind has a place for a field.
    pub fn has(&self, steps: &[String], is_text: bool) -> bool {
        steps.first().is_some_and(|key| key == "metadata") || has(&self.root, steps, is_text)
    }
}

fn has(schema: &Value, steps: &[String], is_text: bool) -> bool {
    let Some((step, rest)) = steps.split_first() else {
        return !is_text || schema["type"] != "object" && schema["type"] != "array";
    };
    let is_free = schema["x-kubernetes-preserve-unknown-fields"] == true
        && (step == ELEMENT || schema["properties"].get(step).is_none());
    let leads_on = |(key, inner): (&str, &Value)| {
        let fits = match key {
            ELEMENT => step == ELEMENT,
            _ => step != ELEMENT && (key == ANY_KEY || WildMatch::new(step).matches(key)),
        };
        fits && has(inner, rest, is_text)
    };
    is_free || children(schema).any(leads_on)
}

/// Stands for the keys of a map.
pub const ANY_KEY: &str = "any-key";

/// Each step from `schema`, with the schema that it leads to.
pub fn children(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let named = schema["properties"].as_object().into_iter().flatten();
    let others = [(ELEMENT, &schema["items"]), (ANY_KEY, &schema["additionalProperties"])];
    named
        .map(|(key, inner)| (key.as_str(), inner))
        .chain(others)
        .filter(|(_, inner)| inner.is_object())
}

pub fn source(kind: &str, name: &str) -> Value {
    let metadata = json!({"name": name, "namespace": NAMESPACE});
    json!({"apiVersion": "v1", "kind": kind, "metadata": metadata, "data": {name: "dGV4dA=="}})
}

pub fn list(items: impl IntoIterator<Item = Value>) -> String {
    json!({"apiVersion": "v1", "kind": "List", "items": Vec::from_iter(items)}).to_string()
}
