//! `strategy: kapp`.

use super::*;
use crate::support::{annotation, documents, json, run, run_with, settled};

const OVERLAY_KEY: &str = "ext.packaging.carvel.dev/ytt-paths-from-secret-name.0";

/// A PackageInstall that also names the Secret where kapp does not look.
fn input() -> String {
    stream(&[SECRET, &annotated(INSTALL, &format!("{OVERLAY_KEY}: tap-values"))])
}

/// The rules in the last object.
fn rules(output: &str) -> Value {
    let config_map = objects(output).pop().unwrap();
    documents(config_map["data"]["config.yml"].as_str().unwrap())[0]["templateRules"].clone()
}

#[test]
fn where_kapps_defaults_do_the_mark_is_all() {
    let input = stream(&[SECRET, INSTALL, &workload("apps/v1:Deployment")]);
    let marked = "  namespace: shop\n  annotations:\n    kapp.k14s.io/versioned: \"\"\n";
    assert_eq!(settled(KAPP, &input), edited(&input, "  namespace: shop\n", marked));
}

#[test]
fn a_labelled_config_map_has_rules_for_the_rest() {
    let output = settled(KAPP, &input());
    let expected = json!({
        "name": "tap-values-kapp-config",
        "namespace": "shop",
        "labels": {"kapp.k14s.io/config": ""},
    });
    assert_eq!(objects(&output)[2]["metadata"], expected);
    let install = json!({"apiGroup": "packaging.carvel.dev", "kind": "PackageInstall"});
    let expected = json!([{
        "resourceMatchers": [{"apiVersionKindMatcher": {"apiVersion": "v1", "kind": "Secret"}}],
        "affectedResources": {"objectReferences": [{
            "path": ["metadata", "annotations"],
            "nameKey": OVERLAY_KEY,
            "resourceMatchers": [{"apiGroupKindMatcher": install}],
        }]},
    }]);
    assert_eq!(rules(&output), expected);
}

#[test]
fn the_rules_follow_the_references() {
    let output = settled(KAPP, &input());
    let ingress =
        manifest("networking.k8s.io/v1:Ingress", "web", "spec: {tls: [{secretName: tap-values}]}");
    let grown = settled(KAPP, &stream(&[&ingress, &output]));
    assert_eq!(objects(&grown).len(), 4);
    assert_eq!(rules(&grown), rules(&settled(KAPP, &stream(&[&input(), &ingress]))));

    let shrunk = settled(KAPP, &edited(&output, &format!("{OVERLAY_KEY}: tap-values"), "a: b"));
    assert_eq!(rules(&shrunk), json!([]));
}

#[test]
fn a_rule_goes_with_the_entry_in_the_config_that_it_came_from() {
    let widget = manifest("example.com/v1:Widget", "w", "spec: {from: tap-values}");
    let taught = "{versioned: {strategy: kapp}, \
                  rules: [{group: example.com, kind: Widget, secrets: [spec.from]}]}";
    let output = settled(taught, &stream(&[SECRET, INSTALL, &widget]));
    assert_eq!(rules(&output)[0]["affectedResources"]["objectReferences"][0]["nameKey"], "from");
    let ran = run_with(KAPP, &output);
    assert_eq!(ran.codes(), ["old-name-mentioned"]);
    assert_eq!(rules(&ran.ok()), json!([]));
}

#[test]
fn the_config_map_is_never_versioned_itself() {
    let output = settled("{versioned: {strategy: kapp, include: [{name: '*'}]}}", &input());
    assert_eq!(annotation(&objects(&output)[2], KAPP_VERSIONED), None);
}

#[test]
fn the_config_map_takes_no_name_that_is_in_use() {
    let own = manifest("v1:ConfigMap", "tap-values-kapp-config", "");
    let output = objects(&settled(KAPP, &stream(&[&input(), &own])));
    assert_eq!(name_of(&output[3]), "tap-values-kapp-config-2");
}

#[test]
fn the_config_map_is_settled_at_once_under_all_transformers() {
    let arguments = [
        "remove.keys=kapp.k14s.io/*,krm-annotate.dev/*",
        "set.annotations.team=payments",
        "origin.repo=https://example.com/shop.git",
        "versioned.strategy=kapp",
        "configChecksum=true",
        "ownership.owner=shop",
        "buildChecksum=true",
    ];
    let output = run(&arguments, &input()).ok();
    assert_eq!(run(&arguments, &output).ok(), output);
    run(&[&["check"], &arguments[..]].concat(), &output).ok();

    let found = objects(&output);
    let keys = found[2]["metadata"]["annotations"].as_object().unwrap().keys();
    let expected =
        ["build-checksum", "owner", "tracking-id"].map(|key| format!("krm-annotate.dev/{key}"));
    assert_eq!(Vec::from_iter(keys.cloned()), expected);
}

#[test]
fn check_misses_the_config_map() {
    let output = settled(KAPP, &input());
    let (without, _) = output.rsplit_once("---\n").unwrap();
    let ran = run(&["check", "versioned.strategy=kapp"], without);
    assert!([ran.stdout, ran.stderr].concat().contains("tap-values-kapp-config"));
    assert_eq!(ran.status, 1);
}

#[test]
fn the_rules_stay_when_kpts_selectors_hide_a_consumer() {
    let output = settled(KAPP, &input());
    let parts: Vec<_> = output.split("---\n").collect();
    let narrowed = annotated(&stream(&[parts[0], parts[2]]), SELECTED);
    assert_eq!(settled(KAPP, &narrowed), narrowed);
}

#[test]
fn the_ordering_of_the_other_strategy_is_dropped() {
    let output = settled(KAPP, &settled(HASH, &stream(&[SECRET, INSTALL])));
    assert!(!output.contains("kapp.k14s.io/change-"), "{output}");
}

#[test]
fn a_hashed_source_gets_its_base_name_back() {
    let input = stream(&[&input(), &workload("apps/v1:Deployment")]);
    let switched = settled(KAPP, &settled(HASH, &input));
    assert_eq!(objects(&switched), objects(&settled(KAPP, &input)));
}
