//! No transformer writes where the API server has no place.

use std::collections::BTreeSet;

use super::assert_only_exceptions;
use super::rules::ELEMENT;
use super::schema::{NAMESPACE, Schema, children, list, source};
use crate::support::{CHECKSUM, Value, json, run_with};

/// Every string has this value, and a ConfigMap and a Secret have it for a name and a key.
const NAME: &str = "source";
const EVERY_TRANSFORMER: &str = "{
    set: [{annotations: {team: a}, podTemplates: true}], remove: [{keys: [old]}],
    images: {}, versioned: {include: [{name: source}]}, configChecksum: {}, buildChecksum: {},
    origin: {repo: 'https://example.com/shop'}, ownership: {owner: shop}}";

/// A value with every field that `schema` names.
fn full(key: &str, schema: &Value) -> Value {
    match schema["type"].as_str().or(schema.get("properties").map(|_| "object")) {
        Some("array") => children(schema).map(|(_, inner)| full(key, inner)).collect(),
        Some("object") => children(schema).map(|(key, inner)| (key, full(key, inner))).collect(),
        Some("integer" | "number") => json!(1),
        Some("boolean") => json!(false),
        _ if key == "image" => json!(format!("example.com/app:1@sha256:{}", "a".repeat(64))),
        _ if key == "namespace" => json!(NAMESPACE),
        _ => json!(NAME),
    }
}

/// The paths of the values in `new` where `old` has none.
fn added(old: &Value, new: &Value, path: Vec<String>, to: &mut Vec<Vec<String>>) {
    let then = |step: &str| [&path[..], &[step.to_owned()]].concat();
    match new {
        Value::Object(map) => {
            map.iter().for_each(|(key, new)| added(&old[key], new, then(key), to))
        }
        Value::Array(all) => {
            (0..all.len()).for_each(|at| added(&old[at], &all[at], then(ELEMENT), to))
        }
        _ => to.extend(old.is_null().then_some(path)),
    }
}

#[test]
fn nothing_is_written_where_the_schema_has_no_place() {
    let schemas = Schema::all();
    let objects = Vec::from_iter(schemas.iter().map(|it| it.object("full", full("", &it.root))));
    let sources = ["ConfigMap", "Secret"].map(|kind| source(kind, NAME));
    let output = run_with(EVERY_TRANSFORMER, &list(objects.iter().cloned().chain(sources))).ok();
    let output: Value = serde_json::from_str(&output).unwrap();

    let (mut misplaced, mut checksums) = (BTreeSet::new(), 0);
    for (index, (schema, object)) in schemas.iter().zip(&objects).enumerate() {
        let mut paths = Vec::new();
        added(object, &output["items"][index], Vec::new(), &mut paths);
        checksums += paths.iter().filter(|path| path.last().unwrap() == CHECKSUM).count();
        for path in paths.iter().filter(|path| !schema.has(path, true)) {
            let place = path[..path.len() - 1].join(".");
            misplaced.insert(format!("{} {} {place}", schema.group, schema.kind));
        }
    }
    assert!(checksums > 20, "only {checksums} checksums were written");
    assert_only_exceptions("written", misplaced);
}
