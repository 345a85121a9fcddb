//! Which pods get annotations, where the kind may have no place for them.

use super::fixture::{WIDGET, with_secret};
use crate::support::{CHECKSUM, annotation, edited, object, run, run_with, settled};

const NOTEBOOK: &str = include_str!("cases/notebook.yaml");
const CRD: &str = include_str!("cases/notebook-crd.yaml");
const WRITERS: &str =
    "{configChecksum: {}, images: {}, set: [{annotations: {team: a}, podTemplates: true}]}";
const POD_SPEC: &str = "{containers: [{name: app, envFrom: [{secretRef: {name: db}}]}]}";

fn template_is_written_to(input: &str) -> bool {
    let template = |text| object(text, "Notebook", "nb")["spec"]["template"].clone();
    let output = settled(WRITERS, input);
    let is_written_to = template(&output) != template(input);
    assert_eq!(annotation(&template(&output), CHECKSUM).is_some(), is_written_to);
    is_written_to
}

fn with_metadata() -> String {
    edited(NOTEBOOK, "  template:\n", "  template:\n    metadata: {}\n")
}

#[test]
fn without_a_crd_only_a_template_with_metadata_is_written_to() {
    let digest = format!("jupyter:1@sha256:{}", "a".repeat(64));
    assert!(!template_is_written_to(&edited(NOTEBOOK, "jupyter:1", &digest)));
    assert!(template_is_written_to(&with_metadata()));
}

#[test]
fn a_crd_in_the_input_decides() {
    let any_text = "{type: object, additionalProperties: {type: string}}";
    let cases = [
        ("description: None".to_owned(), false),
        ("metadata: {type: object}".to_owned(), false),
        (format!("metadata: {{type: object, properties: {{labels: {any_text}}}}}"), false),
        (format!("metadata: {{type: object, properties: {{annotations: {any_text}}}}}"), true),
        ("metadata: {type: object, x-kubernetes-preserve-unknown-fields: true}".to_owned(), true),
    ];
    for (property, accepts) in cases {
        let crd = format!("{CRD}                  {property}\n---\n");
        for notebook in [NOTEBOOK, &with_metadata()] {
            assert_eq!(template_is_written_to(&[&crd, notebook].concat()), accepts, "{property}");
        }
    }
    for mark in ["x-kubernetes-preserve-unknown-fields", "x-kubernetes-embedded-resource"] {
        assert!(template_is_written_to(&format!(
            "{CRD}                {mark}: true\n---\n{NOTEBOOK}"
        )));
    }
    let of_another_version = edited(CRD, "- name: v1", "- name: v2");
    assert!(template_is_written_to(&format!("{of_another_version}---\n{}", with_metadata())));
}

#[test]
fn the_references_of_such_a_template_are_still_read() {
    let output = settled("{versioned: {include: [{name: settings}]}}", NOTEBOOK);
    assert_eq!(output.matches("name: settings-").count(), 2, "{output}");
}

#[test]
fn the_note_gives_a_rule_that_covers_the_pods() {
    let specs = [
        format!("{{template: {{spec: {POD_SPEC}}}}}"),
        format!("{{pools: [{{podTemplate: {{spec: {POD_SPEC}}}}}]}}"),
        format!("{{worker: {POD_SPEC}}}"),
        POD_SPEC.replacen('{', "{podMetadata: {}, ", 1),
    ];
    let notes = specs.map(|spec| {
        let input = with_secret(WIDGET, &spec);
        let ran = run(&["strict=true"], &input);
        assert_eq!((ran.status, &ran.stdout), (0, &input));
        let rule = &ran.stderr[ran.stderr.find('{').unwrap()..=ran.stderr.rfind('}').unwrap()];
        assert!(run_with(&format!("{{rules: [{rule}]}}"), &input).quiet().contains(CHECKSUM));
        ran.stderr
    });
    insta::assert_snapshot!(notes.concat());
}

#[test]
fn there_is_no_note_where_no_checksum_is_missing() {
    let input = with_secret(WIDGET, &format!("{{worker: {POD_SPEC}}}"));
    run(&[], &edited(&input, "{name: db}", "{name: made-elsewhere}")).quiet();
    run_with("{configChecksum: {ignoreSources: [{name: db}]}}", &input).quiet();
    run(&[], &with_secret(WIDGET, "{containers: [], imagePullSecrets: [{name: db}]}")).quiet();
    run(&[], &[CRD, "---\n", NOTEBOOK].concat()).quiet();
}

#[test]
fn a_sidecar_set_keeps_its_patches() {
    let input = include_str!("cases/sidecarset.yaml");
    let spec = |text| object(text, "SidecarSet", "log")["spec"].clone();
    assert_eq!(spec(&settled(WRITERS, input)), spec(input));
}

#[test]
fn the_template_of_an_advanced_cron_job_cannot_change() {
    let spec =
        format!("{{template: {{jobTemplate: {{spec: {{template: {{spec: {POD_SPEC}}}}}}}}}}}");
    let input = with_secret("apps.kruise.io/v1beta1 AdvancedCronJob", &spec);
    assert_eq!(run(&[], &input).quiet(), input);
}
