//! Warnings of old names in places that no rule knows.

use super::*;
use crate::support::{run_with, settled};

const WARNING: &str = "may still mean Secret";

fn widget(spec: &str) -> String {
    manifest("example.com/v1:Widget", "w", &format!("spec: {spec}"))
}

/// Whether there is a warning once a Secret called `name` is versioned beside `others`.
fn warns(spec: &str, name: &str, others: &str) -> bool {
    let secret = annotated(&SECRET.replace("tap-values", name), MARK);
    let ran = run_with(spec, &stream(&[&secret, others]));
    assert!(ran.stderr.lines().all(|line| line.contains(WARNING)), "{}", ran.stderr);
    assert_eq!(ran.status, 0);
    !ran.stderr.is_empty()
}

#[test]
fn a_warning_names_the_object_and_the_field_once() {
    let input =
        stream(&[SECRET, INSTALL, &widget("{args: [a, --from=tap-values], b: tap-values}")]);
    let stderr = run_with(HASH, &input).stderr;
    assert_eq!(stderr.lines().count(), 1);
    assert!(
        stderr.contains("Widget shop/w at spec.args[1]: this may still mean Secret tap-values")
    );
}

#[test]
fn likely_mentions_are_found() {
    let cases = [
        ("tap-values", "{credentials: tap-values}"),
        ("tap-values", "{note: See tap-values.}"),
        ("tap-values", "{from: shop/tap-values}"),
        ("tap-values", "{image: {pullSecret: tap-values}}"),
        ("tap-values", "{ref: tap-values-gh2k456789}"),
        ("tap-values", r#"{escaped: "tap\x2dvalues"}"#),
        ("tap-values", "{encoded: !!binary dGFwLXZhbHVlcw==}"),
        ("db", "{credentials: db}"),
        ("db", "{command: kubectl get secret db -o yaml}"),
        ("db", "{command: kubectl get secrets/db}"),
        ("db", r#"{config: "secretRef:\n  name: db\n"}"#),
        ("db", "{after: /namespaces/shop/Secret/db}"),
    ];
    for (name, spec) in cases {
        assert!(warns(HASH, name, &widget(spec)), "{spec}");
    }
}

#[test]
fn coincidences_are_passed_over() {
    let cases = [
        ("config", "{note: the config is read at start}"),
        ("config", "{args: [--config=/etc/config/app.yaml]}"),
        ("tap-values", "{file: /etc/secrets/tap-values}"),
        ("tap-values", "{file: tap-values.yaml, other: tap-values-old}"),
        ("tap-values", "{url: 'http://tap-values:80'}"),
        ("tap-values", "{from: other/tap-values}"),
        ("tap-values", "{selector: {app: tap-values}, image: tap-values, key: tap-values}"),
        ("tap-values", "{volumes: [{name: tap-values}], volumeMounts: [{name: tap-values}]}"),
        ("tap-values", "{ref: {kind: Service, name: tap-values}}"),
        ("tap-values", "{secretRef: {name: tap-values, namespace: other}}"),
        ("tap-values", "{configMapName: tap-values}"),
    ];
    for (name, spec) in cases {
        assert!(!warns(HASH, name, &widget(spec)), "{spec}");
    }
    let copy = r#"kubectl.kubernetes.io/last-applied-configuration: '{"name":"tap-values"}'"#;
    assert!(!warns(HASH, "tap-values", &annotated(INSTALL, copy)));
}

#[test]
fn a_name_that_a_service_has_too_needs_more_evidence() {
    let service = manifest("v1:Service", "shop-db", "");
    let beside_service = |spec| warns(HASH, "shop-db", &stream(&[&service, &widget(spec)]));
    assert!(!beside_service("{host: shop-db}"));
    assert!(!beside_service("{env: [{name: DB_HOST, value: shop-db}]}"));
    assert!(beside_service("{existingSecret: shop-db}"));
    assert!(beside_service("{env: [{name: DB_SECRET, value: shop-db}]}"));
    assert!(beside_service("{args: [--secret, shop-db]}"));
}

#[test]
fn namespaces_count_as_they_do_for_references() {
    let moved = |spec, to| edited(&widget(spec), "  namespace: shop\n", to);
    assert!(!warns(HASH, "db", &moved("{existingSecret: db}", "  namespace: other\n")));
    assert!(warns(HASH, "db", &moved("{existingSecret: db}", "")));
    assert!(warns(HASH, "db", &moved("{secretName: shop/db}", "  namespace: other\n")));
    assert!(warns(
        HASH,
        "db",
        &moved("{ref: {name: db, namespace: shop}}", "  namespace: other\n")
    ));
}

#[test]
fn another_secret_is_searched_but_not_shown() {
    // "from: tap-values, password: hunter2"
    let data = "data: {values.yaml: ZnJvbTogdGFwLXZhbHVlcywgcGFzc3dvcmQ6IGh1bnRlcjI=}";
    let input = stream(&[SECRET, INSTALL, &manifest("v1:Secret", "other", data)]);
    let stderr = run_with(HASH, &input).stderr;
    assert!(stderr.contains(WARNING) && !stderr.contains("hunter2"), "{stderr}");
}

#[test]
fn a_mention_added_later_is_found_unless_it_is_current() {
    let output = settled(HASH, &stream(&[SECRET, INSTALL]));
    let stderr = |text: &str, name: &str| {
        run_with(HASH, &stream(&[text, &widget(&format!("{{credentials: {name}}}"))])).stderr
    };
    assert!(stderr(&output, "tap-values").contains(WARNING));
    let name = first_name(&output);
    assert_eq!(stderr(&output, &name), "");
    assert!(stderr(&edited(&output, "replicas: 1", "replicas: 2"), &name).contains(WARNING));
}

#[test]
fn kapp_leaves_mentions_behind_too_unless_it_keeps_the_original() {
    let mention = widget("{credentials: tap-values}");
    assert!(warns(KAPP, "tap-values", &mention));
    let kept = annotated(SECRET, "kapp.k14s.io/versioned-keep-original: ''");
    assert!(run_with(KAPP, &stream(&[&kept, INSTALL, &mention])).quiet().contains("versioned: "));
}

#[test]
fn a_mention_that_set_has_just_written_is_found() {
    let set = "set: [{annotations: {from: tap-values}, include: [{kind: Widget}]}]";
    assert!(warns(&format!("{{{set}, versioned: {{}}}}"), "tap-values", &widget("{}")));
}
