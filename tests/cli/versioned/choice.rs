//! Which sources are versioned.

use super::*;
use crate::support::{run_with, settled};

fn is_versioned(spec: &str, documents: &[&str]) -> bool {
    let input = stream(documents);
    let output = run_with(spec, &input).quiet();
    assert_eq!(settled(spec, &input), output);
    let is_renamed = first_name(&output) != first_name(&input);
    assert_eq!(is_renamed, output != input);
    is_renamed
}

#[test]
fn the_spec_of_a_carvel_resource_chooses_by_default() {
    let repository = manifest(
        "packaging.carvel.dev/v1alpha1:PackageRepository",
        "r",
        "spec: {fetch: {git: {secretRef: {name: tap-values}}}}",
    );
    let app = manifest(
        "kappctrl.k14s.io/v1alpha1:App",
        "a",
        "spec: {template: [{ytt: {valuesFrom: [{secretRef: {name: tap-values}}]}}]}",
    );
    for consumer in [INSTALL, &repository, &app] {
        assert!(is_versioned(HASH, &[SECRET, consumer]));
    }
}

#[test]
fn other_references_choose_nothing() {
    let overlaid = annotated(
        &edited(INSTALL, "tap-values", "made-elsewhere"),
        "ext.packaging.carvel.dev/ytt-paths-from-secret-name: tap-values",
    );
    let ignored = annotated(INSTALL, "krm-annotate.dev/ignore: 'true'");
    let local = annotated(INSTALL, "config.kubernetes.io/local-config: 'true'");
    for consumer in [overlaid, ignored, local, workload("apps/v1:Deployment")] {
        assert!(!is_versioned(HASH, &[SECRET, &consumer]));
    }
}

#[test]
fn include_replaces_the_default() {
    let spec = |name| format!("{{versioned: {{include: [{{name: '{name}'}}]}}}}");
    assert!(is_versioned(&spec("tap-*"), &[SECRET, INSTALL]));
    assert!(is_versioned(&spec("tap-values"), &[SECRET]));
    assert!(!is_versioned(&spec("other"), &[SECRET, INSTALL]));
}

#[test]
fn a_source_that_the_server_names_is_never_chosen() {
    let unnamed = annotated(&edited(SECRET, "name: tap-values", "generateName: values-"), MARK);
    assert_eq!(run_with(HASH, &unnamed).quiet(), unnamed);
}

#[test]
fn either_mark_chooses_whatever_is_included() {
    // kapp asks only whether its annotation is there.
    for mark in [MARK, "kapp.k14s.io/versioned: ''", "kapp.k14s.io/versioned: 'false'"] {
        assert!(is_versioned(
            "{versioned: {include: [{name: other}]}}",
            &[&annotated(SECRET, mark)]
        ));
    }
}

#[test]
fn a_source_can_be_left_out() {
    let opted_out = annotated(SECRET, "krm-annotate.dev/versioned: 'false'");
    assert!(!is_versioned(HASH, &[&opted_out, INSTALL]));
    let marked = annotated(SECRET, MARK);
    assert!(!is_versioned("{versioned: {exclude: [{kind: Secret}]}}", &[&marked, INSTALL]));
    assert!(!is_versioned("{versioned: {exclude: [{kind: PackageInstall}]}}", &[SECRET, INSTALL]));
}

#[test]
fn a_source_with_a_base_name_stays_chosen() {
    let output = settled(HASH, &stream(&[SECRET, INSTALL]));
    let alone = output.split("---\n").next().unwrap();
    let name = first_name(&settled(HASH, &edited(alone, "replicas: 1", "replicas: 2")));
    assert_suffixed(&name, "tap-values");
    assert_ne!(name, first_name(&output));
}
