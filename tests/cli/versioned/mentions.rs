//! Old names in fields that are no references.

use insta::assert_snapshot;

use super::*;
use crate::support::{run_with, settled};

const GUESS: &str = "old-name-mentioned";
const REFUSAL: &str = "source-mentioned";

fn widget(spec: &str) -> String {
    manifest("example.com/v1:Widget", "w", &format!("spec: {spec}"))
}

/// Whether there is a warning or a refusal once a Secret called `name` is versioned beside `others`.
fn warns(spec: &str, name: &str, others: &str) -> bool {
    let secret = annotated(&SECRET.replace("tap-values", name), MARK);
    let ran = run_with(spec, &stream(&[&secret, others]));
    assert!(matches!(ran.codes()[..], [] | [GUESS | REFUSAL]), "{}", ran.stderr);
    assert_eq!(ran.status, 0);
    !ran.stderr.is_empty()
}

#[test]
fn a_guess_is_warned_of_once_for_each_object() {
    let input =
        stream(&[SECRET, INSTALL, &widget("{args: [a, --from=tap-values], b: tap-values}")]);
    let ran = run_with(HASH, &input);
    assert_suffixed(&first_name(&ran.stdout), "tap-values");
    assert_snapshot!(ran.stderr);
}

#[test]
fn a_field_whose_name_says_secret_stops_the_rename_unless_that_is_allowed() {
    let allowing = |allowance| format!("{{versioned: {{}}, strict: true, allow: [{allowance}]}}");
    let mut warnings = String::new();
    for spec in [
        "{a: tap-values, auth: {existingSecret: tap-values}}",
        "{tlsSecrets: [other, tap-values]}",
        "{env: [{name: DB_SECRET_NAME, value: tap-values}]}",
        "{args: ['--tls-secret=$(POD_NAMESPACE)/tap-values']}",
        "{args: [--secret, shop/tap-values]}",
    ] {
        let documents = [SECRET, INSTALL, &widget(spec)];
        warnings += &refusal(HASH, &documents, REFUSAL);
        refusal(KAPP, &documents, REFUSAL);
        let input = stream(&documents);
        for allowance in [REFUSAL, "{code: source-mentioned, include: [{kind: Widget}]}"] {
            let output = run_with(&allowing(allowance), &input).quiet();
            assert_suffixed(&first_name(&output), "tap-values");
        }
        let other = allowing("{code: source-mentioned, include: [{name: other}]}");
        assert_eq!(run_with(&other, &input).codes(), [REFUSAL]);
    }
    assert_snapshot!(warnings);
}

#[test]
fn so_does_a_field_whose_neighbours_say_secret() {
    let namesake = manifest("v1:Service", "tap-values", "");
    for spec in [
        "{persistence: {login: {type: secret, name: tap-values}}}",
        "{apiKeyRef: {name: tap-values, key: a}}",
        "{files: {name: tap-values, items: [{key: a}]}}",
        "{secrets: {users: tap-values}}",
    ] {
        refusal(HASH, &[SECRET, INSTALL, &widget(spec), &namesake], REFUSAL);
    }
}

#[test]
fn reloaders_lists_matter_only_where_nothing_else_names_the_source() {
    let listing = |workload: &str, list| {
        annotated(workload, &format!("{list}.reloader.stakater.com/reload: 'other,tap-values'"))
    };
    let user = workload("apps/v1:Deployment");
    let reader = edited(&user, "{name: tap-values}", "{name: other}");
    assert!(!warns(HASH, "tap-values", &listing(&user, "secret")));
    assert!(warns(HASH, "tap-values", &listing(&reader, "secret")));
    assert!(!warns(HASH, "tap-values", &listing(&reader, "configmap")));
    assert!(!warns(HASH, "tap-values", &listing(&reader, "secrets.exclude")));
}

#[test]
fn the_name_of_a_secret_that_a_controller_makes_is_no_mention() {
    let config_map = annotated(&manifest("v1:ConfigMap", "app-env", ""), MARK);
    let maker = "external-secrets.io/v1:ExternalSecret";
    let maker = manifest(maker, "maker", "spec: {target: {name: app-env}}");
    assert_suffixed(
        &first_name(&run_with(HASH, &stream(&[&config_map, &maker])).quiet()),
        "app-env",
    );
}

#[test]
fn a_rule_turns_a_mention_into_a_reference() {
    let rules = "rules: [{group: example.com, kind: Widget, secrets: [spec.existingSecret]}]";
    let input = stream(&[SECRET, INSTALL, &widget("{existingSecret: tap-values}")]);
    let output = objects(&run_with(&format!("{{versioned: {{}}, {rules}}}"), &input).quiet());
    assert_eq!(output[2]["spec"]["existingSecret"], name_of(&output[0]));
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
        ("tap-values", "{config: {type: configMap, name: tap-values}}"),
        ("tap-values", "{fromConfigMap: {name: tap-values, key: a}}"),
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
    let ran = run_with(HASH, &input);
    assert_eq!(ran.codes(), [GUESS]);
    assert!(!ran.stderr.contains("hunter2"), "{}", ran.stderr);
}

#[test]
fn a_mention_added_later_is_found_unless_it_is_current() {
    let output = settled(HASH, &stream(&[SECRET, INSTALL]));
    let ran = |text: &str, name: &str| {
        run_with(HASH, &stream(&[text, &widget(&format!("{{credentials: {name}}}"))]))
    };
    assert_eq!(ran(&output, "tap-values").codes(), [GUESS]);
    let name = first_name(&output);
    assert_eq!(ran(&output, &name).stderr, "");
    assert_eq!(ran(&edited(&output, "replicas: 1", "replicas: 2"), &name).codes(), [GUESS]);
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

#[test]
fn a_mention_means_the_source_from_the_same_overlay() {
    let prefixed = |text: &str, prefix| {
        annotated(text, &format!("internal.config.kubernetes.io/prefixes: {prefix}"))
    };
    let [a, b] = ["a-", "b-"].map(|prefix| {
        let secret = annotated(&SECRET.replace("tap-", &format!("{prefix}tap-")), MARK);
        let previous = "internal.config.kubernetes.io/previousNames: tap-values";
        prefixed(&annotated(&secret, previous), prefix)
    });
    let user = prefixed(&widget("{existingSecret: tap-values}"), "b-");
    let output = objects(&run_with(HASH, &stream(&[&a, &b, &user])).ok());
    assert_suffixed(name_of(&output[0]), "a-tap-values");
    assert_eq!(name_of(&output[1]), "b-tap-values");
}
