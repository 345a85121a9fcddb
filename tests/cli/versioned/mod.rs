//! `versioned`. Its tests for each field that names a source are in `references`.

mod choice;
mod hash;
mod kapp_cases;
mod kapp_rules;
mod kapp_strategy;
mod mentions;
mod refusals;

use crate::support::{Value, edited, objects, run_with};

const HASH: &str = "{versioned: {}}";
const KAPP: &str = "{versioned: {strategy: kapp}}";

const BASE_NAME: &str = "krm-annotate.dev/base-name";
const KAPP_VERSIONED: &str = "kapp.k14s.io/versioned";
const MARK: &str = "krm-annotate.dev/versioned: 'true'";
/// What kpt puts on each object that its selectors let through.
const SELECTED: &str = "internal.config.k8s.io/kpt-resource-id: '0'";

const SECRET: &str = "\
apiVersion: v1
kind: Secret
metadata:
  name: tap-values
  namespace: shop
stringData:
  values.yaml: 'replicas: 1'
";

const INSTALL: &str = "\
apiVersion: packaging.carvel.dev/v1alpha1
kind: PackageInstall
metadata:
  name: tap
  namespace: shop
spec:
  values:
  - secretRef:
      name: tap-values
";

fn stream(documents: &[&str]) -> String {
    documents.join("---\n")
}

/// An object in the namespace `shop`. `kind` is `apiVersion:Kind`, and `rest` its other fields.
fn manifest(kind: &str, name: &str, rest: &str) -> String {
    let (api_version, kind) = kind.split_once(':').unwrap();
    format!(
        "apiVersion: {api_version}\nkind: {kind}\nmetadata:\n  name: {name}\n  namespace: shop\n{rest}\n"
    )
}

/// A workload whose pods read the Secret `tap-values`.
fn workload(kind: &str) -> String {
    let container = "{name: app, envFrom: [{secretRef: {name: tap-values}}]}";
    manifest(kind, "web", &format!("spec: {{template: {{spec: {{containers: [{container}]}}}}}}"))
}

/// Adds one annotation, written `key: value`, to the first object in `text`.
fn annotated(text: &str, annotation: &str) -> String {
    match text.split("---\n").next().unwrap().contains("\n  annotations:\n") {
        true => {
            edited(text, "\n  annotations:\n", &format!("\n  annotations:\n    {annotation}\n"))
        }
        false => {
            edited(text, "metadata:\n", &format!("metadata:\n  annotations:\n    {annotation}\n"))
        }
    }
}

/// Nothing may change, and the warning's text is returned.
#[track_caller]
fn refusal(spec: &str, documents: &[&str], code: &str) -> String {
    let input = stream(documents);
    let ran = run_with(spec, &input);
    assert!(ran.codes().contains(&code), "{spec}: {}", ran.stderr);
    assert_eq!((ran.status, &ran.stdout), (0, &input));
    ran.stderr
}

fn name_of(object: &Value) -> &str {
    object["metadata"]["name"].as_str().unwrap()
}

/// The name of the first object.
fn first_name(text: &str) -> String {
    name_of(&objects(text)[0]).to_owned()
}

/// The Secret that a PackageInstall takes its values from.
fn values_of(install: &Value) -> &str {
    install["spec"]["values"][0]["secretRef"]["name"].as_str().unwrap()
}

#[track_caller]
fn assert_suffixed(name: &str, base: &str) {
    let suffix = name.strip_prefix(base).and_then(|rest| rest.strip_prefix('-'));
    let is_hash = |text: &str| text.len() == 10 && text.bytes().all(|b| b.is_ascii_alphanumeric());
    assert!(suffix.is_some_and(is_hash), "{name} is not {base} with one suffix");
}
