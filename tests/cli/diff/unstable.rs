//! Values that differ in every render.

use insta::assert_snapshot;

use super::{OLD, lines_of, with};
use crate::support::{Directory, Ran, Value, config, json};

/// Puts the shell's process id for `RANDOM`, and counts the renders.
const RENDER: &str = r#"echo >> ../renders; sed "s/RANDOM/r$$/g" shop.yaml | krm-annotate"#;

fn random_password() -> String {
    with(OLD, &[("correct-horse-battery", "RANDOM")])
}

/// The report, and the number of renders. Both the render and `diff` get `spec`.
fn review(old: &str, new: &str, spec: &str, format: &str) -> (Ran, usize) {
    let files = [("old/shop.yaml", old), ("new/shop.yaml", new), ("config.yaml", &config(spec))];
    let directory = Directory::with(&files);
    let ran = directory.sh(&format!(
        "krm-annotate diff old new -c config.yaml --exit-code -o {format} \
         --render '{RENDER} -c ../config.yaml'"
    ));
    (ran, directory.read("renders").lines().count())
}

fn findings(old: &str, new: &str, spec: &str) -> Vec<String> {
    lines_of(&review(old, new, spec, "json").0.stdout)
}

#[test]
fn a_random_key_is_unstable_and_no_cause() {
    let shop = random_password();
    let (ran, renders) = review(&shop, &shop, "{}", "json");
    let entry = json!({"target": ".", "kind": "Secret", "namespace": null, "name": "db", "keys": ["password"]});
    let report: Value = serde_json::from_str(&ran.quiet()).unwrap();
    assert_eq!((report, renders), (json!({"rollouts": [], "unstable": [entry]}), 4));
    assert_snapshot!(review(&shop, &shop, "{}", "text").0.quiet());
}

#[test]
fn the_entry_that_the_report_gives_silences_it() {
    let shop = random_password();
    let report = review(&shop, &shop, "{}", "text").0.quiet();
    let entry = &report[report.find('{').unwrap()..=report.find('}').unwrap()];
    let spec = format!("{{configChecksum: {{ignoreSources: [{entry}]}}}}");
    assert_eq!(
        findings(&shop, &shop, &spec),
        ["other db: key password is different in every render"]
    );
}

#[test]
fn a_real_change_shows_beside_a_random_one() {
    let old = random_password();
    let unstable = "unstable db: password";
    assert_eq!(
        findings(&old, &with(&old, &[("EUR", "USD")]), "{}"),
        ["rollouts web: key currency of ConfigMap settings changed", unstable]
    );
    assert_eq!(
        findings(&old, &with(&old, &[("web:1.0", "web:2.0")]), "{}"),
        [
            "rollouts web: image of container web changed from shop/web:1.0 to shop/web:2.0",
            unstable
        ]
    );
}

#[test]
fn a_key_that_is_random_on_one_side_only_is_a_change() {
    let rollout = ["rollouts web: key password of Secret db changed"];
    assert_eq!(findings(OLD, &random_password(), "{}"), rollout);
    assert_eq!(findings(&random_password(), OLD, "{}"), rollout);
}

#[test]
fn a_versioned_name_that_follows_a_random_key_is_no_cause() {
    let marked = "metadata: {name: db, annotations: {krm-annotate.dev/versioned: 'true'}}";
    let shop = with(&random_password(), &[("metadata: {name: db}", marked)]);
    let spec = "{versioned: {strategy: hash}, configChecksum: {}}";
    assert_eq!(findings(&shop, &shop, spec), ["unstable db: password"]);
}

#[test]
fn a_random_field_of_a_template_is_named() {
    let annotated = "metadata: {labels: {app: web}, annotations: {rollme: RANDOM}}";
    let shop = with(OLD, &[("metadata: {labels: {app: web}}", annotated)]);
    assert_eq!(
        findings(&shop, &shop, "{}"),
        ["unstable web: spec.template.metadata.annotations.rollme"]
    );
}

#[test]
fn nothing_is_rendered_again_for_a_new_image() {
    let (ran, renders) = review(OLD, &with(OLD, &[("web:1.0", "web:2.0")]), "{}", "json");
    assert_eq!((ran.status, renders), (1, 2));
}
