//! Reads the config from an `Annotate` object, a ConfigMap or arguments.

use super::Spec;
use super::spec::{API_VERSION, KIND};
use crate::decode::{Assignment, read};
use crate::krm::{Code, Diagnostic, keys};
use crate::yaml::{Leaf, Patch, Scalar, Value};

/// The name of the ConfigMap that kpt makes of `-- KEY=VALUE`.
const KPT_ARGUMENTS: &str = "function-input";

/// Whether `document` is meant as our config, rightly spelled or not.
pub fn is_config(document: Value) -> bool {
    let (api_version, kind) = type_of(document);
    matches!((api_version, kind), ("v1", "ConfigMap") | (_, KIND))
        || api_version.starts_with(keys::DOMAIN)
}

/// Whether `document` is an object for a cluster, given by mistake where the config belongs.
pub fn is_manifest(document: Value) -> bool {
    let (api_version, kind) = type_of(document);
    if (api_version, kind) != ("v1", "ConfigMap") {
        return !is_config(document) && !kind.is_empty() && !document.get("metadata").is_null();
    }
    let is_near_setting = |key: &str| {
        let name = key.split('.').next().unwrap_or(key);
        Spec::NAMES.iter().any(|setting| strsim::jaro(name, setting) > 0.8)
    };
    let keys = document.get("data").entries();
    !keys.is_empty() && !keys.iter().any(|entry| is_near_setting(entry.key))
}

fn type_of(document: Value<'_>) -> (&str, &str) {
    let text = |key| document.get(key).text().unwrap_or_default();
    (text("apiVersion"), text("kind"))
}

/// Where a config was found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Carrier {
    File,
    /// In a ResourceList, whose lines the user never sees.
    FunctionConfig {
        from_kustomize: bool,
    },
}

/// Reads `document`, which may be absent, with `arguments` on top.
pub fn load(
    document: Value,
    carrier: Carrier,
    arguments: &[Assignment],
) -> Result<Spec, Diagnostic> {
    let invalid = |cause: &dyn std::fmt::Display| {
        Diagnostic::from_error(Code::InvalidConfig, format_args!("config: {cause}"))
    };
    let is_empty = document.is_null() || document.is_mapping() && document.entries().is_empty();
    let (body, others) = match type_of(document) {
        _ if is_empty => ("spec", "status"),
        (API_VERSION, KIND) => ("spec", "status"),
        ("v1", "ConfigMap") => ("data", "immutable"),
        (api_version, kind) => {
            return Err(invalid(&format_args!(
                "apiVersion {api_version:?} with kind {kind:?} is not a config for krm-annotate; \
                 use {API_VERSION} with {KIND}, or v1 with ConfigMap"
            )));
        }
    };
    let known = ["apiVersion", "kind", "metadata", body, others];
    if let Some(entry) = document.entries().iter().find(|entry| !known.contains(&entry.key)) {
        return Err(invalid(&format_args!(
            "unknown field `{}`; settings go under `{body}`",
            entry.key
        )));
    }

    let mut settings = document.get(body);
    if carrier == (Carrier::FunctionConfig { from_kustomize: true }) {
        refuse_respelled_numbers(settings).map_err(|cause| invalid(&cause))?;
    }
    // There is one key, so a second place for it replaces the first.
    let is_about_key = |(key, _): &Assignment| key.starts_with("secretKey.");
    let replaces_key = arguments.iter().any(is_about_key);
    let without_key = Patch::mapping([("secretKey", Leaf::Remove.into())]);
    let is_from_kpt_arguments = document.get("metadata").get("name").text() == Some(KPT_ARGUMENTS);
    let mut from_data = Vec::new();
    let spec = if body == "spec" {
        if replaces_key && settings.is_mapping() {
            settings = settings.patched(&without_key);
        }
        read(settings, arguments)
    } else {
        from_data = dotted_keys(settings).map_err(|cause| invalid(&cause))?;
        from_data.retain(|assignment| !(replaces_key && is_about_key(assignment)));
        read(Value::default(), &[&from_data, arguments].concat())
    };
    let mut spec: Spec = spec.map_err(|error| {
        invalid(&if carrier == Carrier::File { error } else { error.without_line() })
    })?;
    spec.validate().map_err(|error| invalid(&error))?;
    let alone = || match body {
        "spec" => read::<Spec>(settings, &[]),
        _ => read(Value::default(), &from_data),
    };
    let names_none = |spec: &Spec| spec.transformers().is_empty();
    spec.is_chosen_by_arguments = !names_none(&spec)
        && (is_from_kpt_arguments
            || !arguments.is_empty() && alone().is_ok_and(|it| names_none(&it)));
    Ok(spec)
}

/// kustomize passes an unquoted `1.10` on as `1.1`, so the user's spelling cannot be known.
fn refuse_respelled_numbers(settings: Value) -> Result<(), String> {
    let mut found = Ok(());
    settings.walk(&mut |path, value| {
        let is_respelled = |number: Scalar| {
            matches!(number, Scalar::Float(_)) && value.text() == Some(&number.to_text())
        };
        if value.scalar().is_some_and(is_respelled) {
            found =
                Err(format!("{path}: kustomize may have dropped digits of this number; quote it"));
        }
    });
    found
}

fn dotted_keys(data: Value<'_>) -> Result<Vec<Assignment<'_>>, String> {
    if !data.is_mapping() && !data.is_null() {
        return Err(format!("`data` is {}; make it a mapping of dotted keys", data.shape()));
    }
    let assignments = data.entries().into_iter().map(|entry| match entry.value.scalar() {
        Some(_) => Ok((entry.key, entry.value.text().unwrap_or_default())),
        None => Err(format!(
            "`{}` is {}, but a ConfigMap holds only strings; use dotted keys, or kind {KIND}",
            entry.key,
            entry.value.shape()
        )),
    });
    assignments.collect()
}
