//! A versioned Secret, and one object that may name it.

use crate::support::{objects, run_with, settled};

pub const SECRET: &str = "\
apiVersion: v1
kind: Secret
metadata: {name: db, namespace: shop, annotations: {krm-annotate.dev/versioned: 'true'}}
stringData: {user: shop, password: one}
---
";
pub const WIDGET: &str = "example.com/v1 Widget";
pub const VERSIONED: &str = "{versioned: {}}";

/// The Secret, and an object of `kind`, which is written after its `apiVersion`.
pub fn with_secret(kind: &str, spec: &str) -> String {
    let (api_version, kind) = kind.split_once(' ').unwrap();
    let metadata = "{name: w, namespace: shop}";
    format!("{SECRET}apiVersion: {api_version}\nkind: {kind}\nmetadata: {metadata}\nspec: {spec}\n")
}

/// The second object's `spec` as JSON without quotes, with `NEW` for the Secret's new name.
#[track_caller]
pub fn renamed(config: &str, input: &str) -> String {
    let output = objects(&settled(config, input));
    let name = output[0]["metadata"]["name"].as_str().unwrap();
    assert_ne!(name, "db", "{input}");
    output[1]["spec"].to_string().replace(name, "NEW").replace(['"', '\\'], "")
}

#[track_caller]
pub fn assert_refused(config: &str, input: &str) {
    let ran = run_with(config, input);
    assert_eq!(ran.codes(), ["not-versioned"], "{input}");
    assert_eq!(ran.ok(), input);
}
