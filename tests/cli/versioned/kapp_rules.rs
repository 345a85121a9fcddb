//! References that a kapp Config teaches through its `templateRules`.

use super::*;
use crate::support::{run_with, settled};

const ALL: &str = "{allMatcher: {}}";

fn config(sources: &str, consumers: &str, reference: &str) -> String {
    format!(
        "apiVersion: kapp.k14s.io/v1alpha1\nkind: Config\nrebaseRules: []\ntemplateRules:\n\
         - resourceMatchers: [{sources}]\n  affectedResources:\n    objectReferences:\n    \
         - {{resourceMatchers: [{consumers}], {reference}}}\n"
    )
}

fn labelled(config: &str) -> String {
    let data = format!("  labels: {{kapp.k14s.io/config: ''}}\ndata: {{config.yml: {config:?}}}");
    manifest("v1:ConfigMap", "rules", &data)
}

/// The Widget's `spec` as JSON, with `NEW` for the Secret's new name. The Config must teach the
/// same in both of its forms.
#[track_caller]
fn rewritten(config: &str, spec: &str) -> String {
    let widget = manifest("example.com/v1:Widget", "w", &format!("spec: {spec}"));
    let [bare, in_config_map] = [config.to_owned(), labelled(config)].map(|config| {
        let text = settled(HASH, &stream(&[SECRET, INSTALL, &annotated(&widget, "a: b"), &config]));
        assert!(text.ends_with(&config));
        let output = objects(&text);
        output[2]["spec"].to_string().replace(name_of(&output[0]), "NEW").replace('"', "")
    });
    assert_eq!(bare, in_config_map);
    bare
}

fn applies(sources: &str, consumers: &str) -> bool {
    let spec = "{ref: {name: tap-values}, none: [], text: '', list: [{a: {}}, {a: null, b: 1}]}";
    rewritten(&config(sources, consumers, "path: [spec, ref]"), spec).contains("NEW")
}

#[test]
fn each_matcher_chooses_consumers() {
    let never = "{notMatcher: {matcher: {allMatcher: {}}}}";
    let cases = [
        (ALL, true),
        ("", false),
        (never, false),
        (&format!("{never}, {ALL}"), true),
        (&format!("{{anyMatcher: {{matchers: [{never}, {ALL}]}}}}"), true),
        ("{anyMatcher: {matchers: []}}", false),
        (&format!("{{andMatcher: {{matchers: [{never}, {ALL}]}}}}"), false),
        ("{andMatcher: {matchers: []}}", true),
        ("{apiVersionKindMatcher: {apiVersion: example.com/v1, kind: Widget}}", true),
        ("{apiVersionKindMatcher: {apiVersion: example.com/v2, kind: Widget}}", false),
        ("{apiGroupKindMatcher: {apiGroup: example.com, kind: Widget}}", true),
        ("{apiGroupKindMatcher: {apiGroup: '', kind: Widget}}", false),
        ("{kindNamespaceNameMatcher: {kind: Widget, namespace: shop, name: w}}", true),
        ("{kindNamespaceNameMatcher: {kind: Widget, name: w}}", false),
        ("{kindNamespaceNameMatcher: {kind: Widget, namespace: shop, name: '*'}}", false),
        ("{hasAnnotationMatcher: {keys: [a]}}", true),
        ("{hasAnnotationMatcher: {keys: [a, c]}}", false),
        ("{hasAnnotationMatcher: {keys: [kapp.k14s.io/versioned]}}", false),
        ("{hasNamespaceMatcher: {}}", true),
        ("{hasNamespaceMatcher: {names: [other, shop]}}", true),
        ("{hasNamespaceMatcher: {names: [other]}}", false),
        ("{customResourceMatcher: {}}", true),
        ("{emptyFieldMatcher: {path: [spec, missing]}}", true),
        ("{emptyFieldMatcher: {path: [spec, none]}}", true),
        ("{emptyFieldMatcher: {path: [spec, text]}}", false),
        ("{emptyFieldMatcher: {path: [spec, list, {allIndexes: true}, a]}}", true),
        ("{emptyFieldMatcher: {path: [spec, list, {allIndexes: true}, b]}}", false),
        ("{emptyFieldMatcher: {path: [spec, list, {index: 0}, b]}}", true),
    ];
    for (matchers, expected) in cases {
        assert_eq!(applies(ALL, matchers), expected, "{matchers}");
    }
}

#[test]
fn matchers_choose_sources_alike_before_and_after_the_rename() {
    let cases = [
        ("", false),
        ("{apiVersionKindMatcher: {apiVersion: v1, kind: Secret}}", true),
        ("{apiGroupKindMatcher: {kind: ConfigMap}}", false),
        ("{customResourceMatcher: {}}", false),
        ("{kindNamespaceNameMatcher: {kind: Secret, namespace: shop, name: tap-values}}", true),
        ("{hasAnnotationMatcher: {keys: [kapp.k14s.io/versioned]}}", true),
    ];
    for (matchers, expected) in cases {
        assert_eq!(applies(matchers, ALL), expected, "{matchers}");
    }
}

#[test]
fn each_path_form_leads_to_the_name() {
    let list = "{a: [{name: tap-values}, {name: tap-values}]}";
    let cases = [
        ("path: [spec, a, {allIndexes: true}]", list, "{a:[{name:NEW},{name:NEW}]}"),
        ("path: [spec, a, {index: 1}]", list, "{a:[{name:tap-values},{name:NEW}]}"),
        ("path: [spec, a, {index: 2}]", list, "{a:[{name:tap-values},{name:tap-values}]}"),
        ("path: [spec, a, {allIndexes: true}]", "{a: null}", "{a:null}"),
        ("path: [spec], nameKey: a.io/b", "{a.io/b: tap-values}", "{a.io/b:NEW}"),
        ("path: [spec], nameKey: '*'", "{a: tap-values}", "{a:tap-values}"),
    ];
    for (reference, spec, expected) in cases {
        assert_eq!(rewritten(&config(ALL, ALL, reference), spec), expected, "{reference}");
    }
}

#[test]
fn what_stands_beside_the_name_must_fit() {
    let config = config(ALL, ALL, "path: [spec]");
    for (beside, expected) in [
        ("kind: Secret, apiVersion: v1, namespace: shop", true),
        ("kind: ConfigMap", false),
        ("apiVersion: v2", false),
        ("namespace: other", false),
    ] {
        let spec = format!("{{name: tap-values, {beside}}}");
        assert_eq!(rewritten(&config, &spec).contains("NEW"), expected, "{beside}");
    }
}

#[test]
fn a_rule_for_secrets_holds_for_their_stand_ins() {
    let secrets = "{apiVersionKindMatcher: {apiVersion: v1, kind: Secret}}";
    let external = manifest("external-secrets.io/v1:ExternalSecret", "tap-values", "spec: {}");
    let widget = manifest("example.com/v1:Widget", "w", "spec: {name: tap-values}");
    let input = stream(&[&external, INSTALL, &widget, &config(secrets, ALL, "path: [spec]")]);
    let output = objects(&settled(HASH, &input));
    assert_suffixed(output[2]["spec"]["name"].as_str().unwrap(), "tap-values");
}

#[test]
fn a_config_that_kapp_would_fail_on_is_an_error() {
    let faulty = [
        config(ALL, "{kindMatcher: {kind: Widget}}", "path: [spec]"),
        config(ALL, "{}", "path: [spec]"),
        config(ALL, ALL, "path: [spec, {regex: a}]"),
    ];
    for config in faulty.iter().flat_map(|config| [config.clone(), labelled(config)]) {
        let ran = run_with(HASH, &stream(&[SECRET, &config]));
        assert_eq!((ran.status, ran.codes()), (1, vec!["invalid-kapp-config"]));
    }
}
