//! `spec.template` in a kind that no rule gives pods. An annotation where the kind has no place
//! for one makes the API server refuse the object, so it takes evidence to write one.

use crate::krm::Object;
use crate::yaml::Value;

/// Where a Deployment has its pod spec.
pub(super) const USUAL_POD_SPEC: [&str; 3] = ["spec", "template", "spec"];

pub(super) fn is_pod_spec(value: Value) -> bool {
    value.get("containers").is_sequence()
}

/// What a CRD says of `spec.template.metadata.annotations`, for each version that has a schema.
#[derive(Default)]
pub(super) struct TemplateSchemas(Vec<(String, bool)>);

impl TemplateSchemas {
    pub fn of(crd: &Object) -> Self {
        let versions = crd.root().get("spec").get("versions").elements().filter_map(|version| {
            let schema = version.get("schema").get("openAPIV3Schema");
            let name = version.get("name").text().filter(|_| schema.is_mapping())?;
            Some((
                name.to_owned(),
                accepts(schema, &["spec", "template", "metadata", "annotations", "*"]),
            ))
        });
        Self(versions.collect())
    }

    /// `None` where the input does not say.
    pub fn accept_annotations(&self, object: &Object) -> Option<bool> {
        let (_, version) = object.api_version().split_once('/')?;
        self.0.iter().find(|(name, _)| name == version).map(|&(_, accepts)| accepts)
    }
}

/// Whether the API server keeps a field at `keys`.
fn accepts(schema: Value, keys: &[&str]) -> bool {
    let Some((&key, rest)) = keys.split_first() else { return true };
    let (named, any) = (schema.get("properties").get(key), schema.get("additionalProperties"));
    if key == "metadata" && schema.get("x-kubernetes-embedded-resource").is_true() {
        return true;
    }
    match [named, any].into_iter().find(|inner| inner.is_mapping()) {
        Some(inner) => accepts(inner, rest),
        None if any.is_true() => rest.is_empty(),
        None => schema.get("x-kubernetes-preserve-unknown-fields").is_true(),
    }
}
