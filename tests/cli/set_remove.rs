//! `set` and `remove`.

use crate::support::*;

fn workload(api_version: &str, kind: &str, spec: &str) -> String {
    format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: a}}\nspec: {spec}\n")
}

const TEMPLATE: &str = "{template: {metadata: {annotations: {old: x}}, spec: {containers: []}}}";

#[test]
fn pod_templates_are_written_only_on_request() {
    let input = workload("apps/v1", "Deployment", TEMPLATE);
    let on_template = |spec| {
        objects(&settled(spec, &input))[0]["spec"]["template"]["metadata"]["annotations"].clone()
    };
    assert_eq!(on_template("{set: [{annotations: {k: v}}]}"), json!({"old": "x"}));
    assert_eq!(
        on_template("{set: [{annotations: {k: v}, podTemplates: true}]}"),
        json!({"old": "x", "k": "v"})
    );
    assert_eq!(
        on_template(
            "{set: [{annotations: {old: y}, podTemplates: true}, {annotations: {old: x}, podTemplates: true}]}"
        ),
        json!({"old": "x"})
    );
    assert_eq!(on_template("{remove: [{keys: ['o*']}]}"), Value::Null);
}

#[test]
fn what_the_api_server_would_refuse_is_left_alone() {
    let spec = "{remove: [{keys: [old]}], set: [{annotations: {k: v}, podTemplates: true, paths: [spec.template.metadata, 'spec.volumeClaimTemplates[].metadata']}]}";
    for input in [
        workload("batch/v1", "Job", TEMPLATE),
        workload("apps/v1", "StatefulSet", "{volumeClaimTemplates: [{metadata: {name: data}}]}"),
    ] {
        let ran = run_with(spec, &input);
        assert!(ran.codes().contains(&"frozen-path"), "{}", ran.stderr);
        let output = &objects(&ran.ok())[0];
        assert_eq!(
            (annotation(output, "k"), &output["spec"]),
            (Some("v"), &objects(&input)[0]["spec"])
        );
    }
}

#[test]
fn paths_are_created_only_in_included_objects() {
    let input = workload("batch/v1", "CronJob", "{jobTemplate: {spec: {}}}")
        + "---\n"
        + &workload("v1", "Service", "{type: ClusterIP}");
    let output = objects(&settled(
        "{set: [{annotations: {k: v}, paths: [spec.jobTemplate.metadata.annotations]}]}",
        &input,
    ));
    assert_eq!(annotation(&output[0]["spec"]["jobTemplate"], "k"), Some("v"));
    assert_eq!(output[1]["spec"], json!({"type": "ClusterIP"}));
    let output = objects(&settled(
        "{set: [{annotations: {k: v}, paths: [spec.service.annotations], include: [{kind: Service}]}]}",
        &input,
    ));
    assert_eq!(output[1]["spec"]["service"], json!({"annotations": {"k": "v"}}));
}

#[test]
fn remove_spares_bookkeeping_and_the_marks_that_are_read() {
    let input = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  annotations:\n    config.kubernetes.io/path: a.yaml\n    \
                 internal.config.kubernetes.io/id: '1'\n    krm-annotate.dev/depends-on: ConfigMap/absent\n    other: x\n";
    let keys = |spec| {
        objects(&settled(spec, input))[0]["metadata"]["annotations"]
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect::<Vec<_>>()
    };
    assert_eq!(
        keys("{remove: [{keys: ['*']}]}"),
        ["config.kubernetes.io/path", "internal.config.kubernetes.io/id"]
    );
    assert_eq!(
        keys("{remove: [{keys: ['*']}], configChecksum: {}}")[2..],
        ["krm-annotate.dev/depends-on"]
    );
}

#[test]
fn removing_and_setting_again_changes_no_byte() {
    let input =
        "apiVersion: v1\nkind: Service\nmetadata:\n  annotations:\n    k: 'v' # kept\n  name: a\n";
    assert_eq!(settled("{remove: [{keys: ['*']}], set: [{annotations: {k: v}}]}", input), input);
}

#[test]
fn a_template_of_the_wrong_shape_is_an_error() {
    let input = workload("apps/v1", "Deployment", "{template: {metadata: {annotations: [a]}}}");
    let error = run(&["set.annotations.k=v", "set.podTemplates=true"], &input).error();
    assert_eq!(
        error,
        "error: Deployment a at spec.template.metadata.annotations: expected a mapping but found a list; correct the field [invalid-field]"
    );
}

#[test]
fn a_path_must_lead_to_annotations_and_the_later_entry_wins_there() {
    let input = workload("apps/v1", "Deployment", TEMPLATE);
    let ran = run(&["set.annotations.k=v", "set.paths=spec.template"], &input);
    assert_eq!(ran.codes(), ["invalid-config"]);
    let arguments = [
        "set.0.annotations.k=first",
        "set.0.podTemplates=true",
        "set.1.annotations.k=second",
        "set.1.paths=spec.{template,other}.metadata",
    ];
    assert_eq!(
        annotation(&objects(&run(&arguments, &input).quiet())[0]["spec"]["template"], "k"),
        Some("second")
    );
}

#[test]
fn a_mark_that_is_set_holds_in_the_same_run() {
    let spec = "{set: [{annotations: {krm-annotate.dev/ignore: 'true'}, include: [{name: settings}, {name: db}]}], configChecksum: {}}";
    assert_eq!(
        checksum(&settled(spec, &read(repository("examples/quickstart/shop.yaml"))), "web"),
        None
    );
}

#[test]
fn entries_apply_in_their_order_whatever_they_select_by() {
    let input = "apiVersion: v1\nkind: Secret\nmetadata: {name: db-7h9fk2m5t8, namespace: shop}\n";
    let selectors = [
        "{name: db}",
        "{name: db-7h9fk2m5t8}",
        "{name: 'd*'}",
        "{namespace: shop}",
        "{kind: Secret}",
    ];
    let value = |entries: String| {
        let output = run_with(&format!("{{set: [{entries}]}}"), input).quiet();
        annotation(&objects(&output)[0], "k").map(str::to_owned)
    };
    for first in selectors {
        let entry = format!("{{include: [{first}], annotations: {{k: first}}}}");
        for last in selectors {
            let later = |field| format!("{entry}, {{{field}: [{last}], annotations: {{k: last}}}}");
            assert_eq!(value(later("include")).as_deref(), Some("last"), "{first} {last}");
            assert_eq!(value(later("exclude")).as_deref(), Some("first"), "{first} {last}");
        }
    }
    assert_eq!(
        value("{include: [{name: db, namespace: other}], annotations: {k: v}}".into()),
        None
    );
}

#[test]
fn a_selector_that_would_match_only_on_a_second_run_is_reported() {
    let input = "apiVersion: v1\nkind: Service\nmetadata: {name: a, annotations: {old: x}}\n";
    let (has_new, has_old) = ("[{annotations: {new: '*'}}]", "[{annotations: {old: '*'}}]");
    let set = "{annotations: {new: x}}";
    for spec in [
        format!("{{set: [{set}, {{include: {has_new}, annotations: {{k: v}}}}]}}"),
        format!("{{set: [{set}], remove: [{{include: {has_new}, keys: [old]}}]}}"),
        format!("{{remove: [{{keys: [old]}}, {{exclude: {has_old}, keys: [k]}}]}}"),
    ] {
        assert_eq!(run_with(&spec, input).codes(), ["selector-too-early"], "{spec}");
    }
    for spec in [
        format!("{{set: [{set}], buildChecksum: {{include: {has_new}}}}}"),
        format!("{{set: [{{exclude: {has_new}, annotations: {{new: x}}}}]}}"),
        format!("{{remove: [{{include: {has_old}, keys: [old]}}]}}"),
    ] {
        assert_eq!(run_with(&spec, input).quiet(), settled(&spec, input), "{spec}");
    }
}
