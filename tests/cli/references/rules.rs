//! The config's `rules`, which add to the table.

use super::fixture::{SECRET, WIDGET, assert_refused, renamed, with_secret};
use crate::support::{
    CHECKSUM, Value, annotation, edited, json, object, objects, run_with, settled,
};

fn input(spec: &str) -> String {
    with_secret(WIDGET, spec)
}

fn config(transformer: &str, rule: &str) -> String {
    format!("{{{transformer}: {{}}, rules: [{{group: example.com, kind: Widget, {rule}}}]}}")
}

#[track_caller]
fn rewritten(rule: &str, spec: &str) -> String {
    renamed(&config("versioned", rule), &input(spec))
}

#[test]
fn each_path_form_finds_its_fields() {
    let cases = [
        ("spec.a", "{a: db, b: db}", "{a:NEW,b:db}"),
        ("spec.a[]", "{a: [db, x, db]}", "{a:[NEW,x,NEW]}"),
        ("spec.a[1].name", "{a: [{name: db}, {name: db}]}", "{a:[{name:db},{name:NEW}]}"),
        ("spec.{a,b.c}", "{a: db, b: {c: db}}", "{a:NEW,b:{c:NEW}}"),
        ("spec.*Ref", "{aRef: db, bRef: db, c: db}", "{aRef:NEW,bRef:NEW,c:db}"),
        (r#"spec["a.io/b*"]"#, "{a.io/b: db, a.io/b.1: db}", "{a.io/b:NEW,a.io/b.1:NEW}"),
        ("spec.a[].name", "{a: {name: db}}", "{a:{name:db}}"),
    ];
    for (path, spec, expected) in cases {
        assert_eq!(rewritten(&format!("secrets: ['{path}']"), spec), expected, "{path}");
    }
}

#[test]
fn options_narrow_a_reference() {
    let cases = [
        (
            "{path: 'spec.a[].ref', when: 'type=secret|vault'}",
            "{a: [{ref: db, type: vault}, {ref: db, type: file}]}",
            "{a:[{ref:NEW,type:vault},{ref:db,type:file}]}",
        ),
        ("{path: spec.a, unless: spec.inline}", "{a: db, inline: x}", "{a:db,inline:x}"),
        (
            "{path: 'spec.a[].ref', namespace: in}",
            "{a: [{ref: db, in: shop}, {ref: db, in: other}]}",
            "{a:[{ref:NEW,in:shop},{ref:db,in:other}]}",
        ),
        (
            "{path: 'spec.a[]', format: namespaced}",
            "{a: [db, shop/db, other/db]}",
            "{a:[NEW,shop/NEW,other/db]}",
        ),
        (
            "{path: 'spec.a[]', format: object}",
            "{a: ['{kind: Secret, name: db}', '{kind: Pod, name: db}']}",
            "{a:[{kind: Secret, name: NEW},{kind: Pod, name: db}]}",
        ),
    ];
    for (field, spec, expected) in cases {
        assert_eq!(rewritten(&format!("secrets: [{field}]"), spec), expected, "{field}");
    }
}

#[test]
fn a_fixed_or_derived_name_is_not_versioned() {
    let cases = [("fixed: true", "{a: db}"), ("prefix: d", "{a: b}"), ("suffix: b", "{a: d}")];
    for (option, spec) in cases {
        let rule = format!("secrets: [{{path: spec.a, {option}}}]");
        assert_refused(&config("versioned", &rule), &input(spec));
    }
}

#[test]
fn bare_pod_annotations_get_the_checksum_of_their_own_pods() {
    let rule = "secrets: ['spec.*.login'], podAnnotations: \
                [spec.a.notes, {pod: 'spec.{b,c,d}', path: pod.notes, when: 'mode!=off'}]";
    let input = input("{a: {login: db}, b: {login: db}, c: {}, d: {mode: 'off'}}");
    let spec = &object(&settled(&config("configChecksum", rule), &input), "Widget", "w")["spec"];
    let checksum = json!({CHECKSUM: spec["a"]["notes"][CHECKSUM].as_str().unwrap()});
    let [a, b] = [
        json!({"login": "db", "notes": checksum}),
        json!({"login": "db", "pod": {"notes": checksum}}),
    ];
    assert_eq!(*spec, json!({"a": a, "b": b, "c": {}, "d": {"mode": "off"}}));
}

#[test]
fn shapes_are_shared() {
    let rule = "contains: {volume: [spec.disk], login: ['spec.logins[]']}}, \
                {shape: login, secrets: [from]";
    assert_eq!(
        rewritten(rule, "{disk: {secret: {secretName: db}}, logins: [{from: db}]}"),
        "{disk:{secret:{secretName:NEW}},logins:[{from:NEW}]}"
    );
}

/// The built-in `env` has references only, so the search for images would not enter it.
#[test]
fn a_built_in_shape_can_be_given_images() {
    let rule = "contains: {env: [spec.variable]}}, \
                {shape: env, images: [{path: value, container: tool}]";
    let image = format!("example.com/tool:1.2@sha256:{}", "a".repeat(64));
    let spec = format!("{{variable: {{value: '{image}'}}}}");
    let widget = object(&settled(&config("images", rule), &input(&spec)), "Widget", "w");
    let annotations = &widget["metadata"]["annotations"];
    assert_eq!(annotations["image.krm-annotate.dev/tool"], "example.com/tool:1.2");
}

#[test]
fn a_rule_holds_for_its_own_group_and_kinds() {
    let spec = "{versioned: {}, rules: [{group: example.org, kinds: [Widget], secrets: [spec.a]}]}";
    assert_eq!(object(&settled(spec, &input("{a: db}")), "Widget", "w")["spec"]["a"], "db");
}

#[test]
fn a_rule_may_repeat_a_built_in_one() {
    let account =
        "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: a}\nsecrets: [{name: db}]\n";
    let input = [SECRET, account].concat();
    let spec = "{versioned: {}, rules: [{kind: ServiceAccount, secrets: ['secrets[].name']}]}";
    assert_eq!(settled(spec, &input), settled("{versioned: {}}", &input));
}

fn checksum_at(output: &str, pointer: &str) -> Option<Value> {
    let widget = object(output, "Widget", "w");
    annotation(widget.pointer(pointer)?, CHECKSUM).map(Value::from)
}

#[test]
fn a_pod_template_gets_a_checksum_unless_it_must_not() {
    let input = input("{worker: {spec: {containers: [{envFrom: [{secretRef: {name: db}}]}]}}}");
    for (rollout, is_wanted) in [("rolls", true), ("immutable", false), ("reloads", true)] {
        let rule = format!("podTemplates: [spec.worker], rollout: {rollout}");
        let output = settled(&config("configChecksum", &rule), &input);
        assert_eq!(checksum_at(&output, "/spec/worker").is_some(), is_wanted, "{rollout}");
    }
}

#[test]
fn keys_say_what_counts_toward_a_checksum() {
    let rule =
        "podMetadata: [spec.pods.metadata], secrets: [{path: spec.pods.login.name, keys: key}]";
    let checksum = |input: &str| {
        checksum_at(&settled(&config("configChecksum", rule), input), "/spec/pods").unwrap()
    };
    let input = input("{pods: {login: {name: db, key: password}}}");
    assert_eq!(checksum(&input), checksum(&edited(&input, "user: shop", "user: admin")));
    assert_ne!(checksum(&input), checksum(&edited(&input, "password: one", "password: two")));
}

#[test]
fn a_producer_stands_in_for_its_secret() {
    let input = "\
apiVersion: example.com/v1
kind: Widget
metadata: {name: w}
spec: {secretName: made, sealed: {password: AgBy3i}}
---
apiVersion: packaging.carvel.dev/v1alpha1
kind: PackageInstall
metadata: {name: p}
spec: {values: [{secretRef: {name: made}}]}
";
    let spec = config("versioned", "produces: {name: spec.secretName, data: spec.sealed}");
    let name = |input: &str| {
        let output = objects(&settled(&spec, input));
        assert_eq!(
            output[0]["spec"]["secretName"],
            output[1]["spec"]["values"][0]["secretRef"]["name"]
        );
        output[0]["spec"]["secretName"].clone()
    };
    assert_ne!(name(input), name(&edited(input, "AgBy3i", "AgCx9k")));
}

#[test]
fn a_faulty_rule_is_an_error_that_says_where() {
    let rules = [
        "{secrets: [spec.a]}",
        "{group: example.com/v1, kind: Widget}",
        "{kind: Widget, secrets: ['spec..a']}",
        "{kind: Widget, secrets: [spec/a]}",
        "{kind: Widget, secret: [spec.a]}",
        "{kind: Widget, secrets: [{keys: key}]}",
        "{kind: Widget, secrets: [{path: a, format: url}]}",
        "{kind: Widget, secrets: [{path: a, form: 'x:{key}'}]}",
        "{kind: Widget, secrets: [{path: a, form: 'x:{name}', within: b}]}",
        "{kind: Widget, podAnnotations: ['spec.a[]']}",
        "{kind: Widget, rollout: roll}",
        "{kind: Widget, contains: {pod: [spec]}}",
        "{shape: a, contains: {a: [inner]}}",
        "{shape: volume, contains: {podSpec: [inner]}}",
    ];
    let errors = rules.map(|rule| {
        let ran = run_with(&format!("{{versioned: {{}}, rules: [{rule}]}}"), SECRET);
        assert_eq!(ran.stdout, "");
        ran.error()
    });
    insta::assert_snapshot!(errors.join("\n"));
}
