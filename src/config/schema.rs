//! The config's JSON Schema and CustomResourceDefinition, generated from its types.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

use super::Spec;
use super::spec::{API_VERSION, KIND};

/// The configuration of krm-annotate.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields, rename_all = "camelCase")]
#[expect(dead_code, reason = "it exists for its schema; `load` reads the fields one by one")]
struct Annotate {
    #[schemars(extend("enum" = [API_VERSION]))]
    api_version: String,
    #[schemars(extend("enum" = [KIND]))]
    kind: String,
    metadata: Option<Map<String, Value>>,
    spec: Option<Spec>,
}

/// The config's JSON Schema, for editors.
///
/// ```
/// let settings = &krm_annotate::json_schema()["properties"]["spec"]["properties"];
/// assert_eq!(settings["strict"]["type"], "boolean");
/// ```
pub fn json_schema() -> Value {
    let mut schema = generate(SchemaSettings::draft07());
    for transformer in transformers(&mut schema) {
        transformer["type"] = json!([transformer["type"], "boolean", "null"]);
    }
    schema
}

/// The CustomResourceDefinition, for tools that validate manifests against a cluster's schemas.
///
/// ```
/// let definition = krm_annotate::custom_resource_definition();
/// assert_eq!(definition["spec"]["names"]["kind"], "Annotate");
/// ```
pub fn custom_resource_definition() -> Value {
    let settings = SchemaSettings::openapi3().with(|settings| {
        settings.meta_schema = None;
        settings.transforms.push(Box::new(RecursiveTransform(make_structural)));
    });
    let mut schema = generate(settings);
    // The API server has its own schema for this, and refuses any other.
    schema["properties"]["metadata"] = json!({"type": "object"});
    // Without this it would drop a transformer that is named with no value.
    for transformer in transformers(&mut schema) {
        transformer["nullable"] = true.into();
    }
    let (group, version) = API_VERSION.split_once('/').unwrap_or_default();
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("annotates.{group}")},
        "spec": {
            "group": group,
            "names": {"kind": KIND, "plural": "annotates", "singular": "annotate"},
            "scope": "Namespaced",
            "versions": [{
                "name": version,
                "served": true,
                "storage": true,
                "schema": {"openAPIV3Schema": schema},
            }],
        },
    })
}

fn generate(settings: SchemaSettings) -> Value {
    let settings = settings.with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<Annotate>().to_value()
}

/// The schemas of the transformers, which also take `true`, `false` or no value at all. They are
/// the settings that have an `include`, in themselves or in each of their entries.
fn transformers(schema: &mut Value) -> impl Iterator<Item = &mut Value> {
    let settings = schema["properties"]["spec"]["properties"].as_object_mut();
    settings.into_iter().flat_map(Map::values_mut).filter(|setting| {
        setting.get("items").unwrap_or(setting).pointer("/properties/include").is_some()
    })
}

/// A CRD's schema cannot give a field two types, and refuses unknown fields in its own way.
fn make_structural(schema: &mut Schema) {
    if schema.remove("anyOf").is_some() {
        schema.insert("x-kubernetes-preserve-unknown-fields".to_owned(), true.into());
    }
    if schema.get("properties").is_some() {
        schema.remove("additionalProperties");
    }
}
