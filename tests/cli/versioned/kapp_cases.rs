//! Against what the real kapp applied, as recorded in `tests/cases/carvel`.

use std::collections::BTreeSet;

use super::*;
use crate::support::{documents, read, repository, run_with, settled};

const CASES: [(&str, &str); 5] = [
    ("kapp-01-packageinstall-values", "input-2.yaml"),
    ("kapp-02-workload-refs", "input.yaml"),
    ("kapp-03-packaging-gaps", "input.yaml"),
    ("kapp-04-custom-rules", "input.yaml"),
    ("kapp-05-keep-original-num-versions", "input-3.yaml"),
];

fn file(case: &str, name: &str) -> String {
    read(repository(&format!("tests/cases/carvel/{case}/{name}")))
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Field {
    kind: String,
    name: String,
    /// Keys, and indexes in decimal.
    path: Vec<String>,
}

/// The fields of consumers whose text has one of `names` in it.
fn fields_with(text: &str, names: &[String]) -> BTreeSet<Field> {
    fn visit(value: &Value, field: &Field, names: &[String], found: &mut BTreeSet<Field>) {
        let children: Vec<(String, &Value)> = match value {
            Value::Object(entries) => entries.iter().map(|(key, v)| (key.clone(), v)).collect(),
            Value::Array(list) => {
                list.iter().enumerate().map(|(i, v)| (i.to_string(), v)).collect()
            }
            _ => Vec::new(),
        };
        if value.as_str().is_some_and(|text| names.iter().any(|name| text.contains(name))) {
            found.insert(field.clone());
        }
        for (step, child) in children {
            let path = [&field.path[..], &[step]].concat();
            visit(child, &Field { path, ..field.clone() }, names, found);
        }
    }
    let mut found = BTreeSet::new();
    for object in objects(text).iter().filter(|object| !is_source(object)) {
        let (kind, name) = (object["kind"].as_str().unwrap().into(), name_of(object).into());
        visit(object, &Field { kind, name, path: Vec::new() }, names, &mut found);
    }
    found
}

fn is_source(object: &Value) -> bool {
    object["kind"] == "Secret" || object["kind"] == "ConfigMap"
}

fn rewritten_by_kapp(case: &str) -> BTreeSet<Field> {
    fields_with(&file(case, "expected.yaml"), &["-ver-".to_owned()])
}

/// A bare Pod can follow a new name only if kapp replaces it.
fn with_replaced_pod(input: &str) -> String {
    let replaced = "annotations: {kapp.k14s.io/update-strategy: always-replace}";
    input.replace("{name: bare,", &format!("{{name: bare, {replaced},"))
}

fn rewritten_by_us(input: &str) -> BTreeSet<Field> {
    let output = settled(HASH, &with_replaced_pod(input));
    let sources = objects(&output).into_iter().filter(is_source);
    let renamed = sources.filter(|source| source["metadata"]["annotations"][BASE_NAME].is_string());
    fields_with(&output, &renamed.map(|source| name_of(&source).to_owned()).collect::<Vec<_>>())
}

#[test]
fn hash_rewrites_all_that_kapp_did_and_what_it_missed() {
    for ((case, input), missed) in CASES.into_iter().zip([0, 3, 10, 2, 0]) {
        let (theirs, ours) = (rewritten_by_kapp(case), rewritten_by_us(&file(case, input)));
        assert!(!theirs.is_empty());
        assert_eq!(Vec::from_iter(theirs.difference(&ours)), [] as [&Field; 0], "{case}");
        assert_eq!(ours.len() - theirs.len(), missed, "{case}: {:#?}", ours.difference(&theirs));
    }
}

/// The kind and the path, with `*` for any index, of each rule that `strategy: kapp` writes.
fn generated_rules(input: &str) -> BTreeSet<(String, String)> {
    let output = objects(&settled(KAPP, &with_replaced_pod(input)));
    let mut found = BTreeSet::new();
    for config_map in &output[objects(input).len()..] {
        let config = documents(config_map["data"]["config.yml"].as_str().unwrap()).remove(0);
        for rule in config["templateRules"].as_array().unwrap() {
            for reference in rule["affectedResources"]["objectReferences"].as_array().unwrap() {
                let kind = &reference["resourceMatchers"][0]["apiGroupKindMatcher"]["kind"];
                let steps =
                    reference["path"].as_array().unwrap().iter().chain([&reference["nameKey"]]);
                let steps: Vec<_> = steps.map(|step| step.as_str().unwrap_or("*")).collect();
                found.insert((kind.as_str().unwrap().to_owned(), steps.join(" ")));
            }
        }
    }
    found
}

#[test]
fn the_kapp_strategy_writes_rules_for_exactly_what_kapp_missed() {
    for (case, input) in CASES {
        let input = file(case, input);
        let (theirs, ours) = (rewritten_by_kapp(case), rewritten_by_us(&input));
        let missed = ours.difference(&theirs).map(|Field { kind, path, .. }| {
            let steps =
                path.iter().map(|step| if step.parse::<usize>().is_ok() { "*" } else { step });
            (kind.clone(), steps.collect::<Vec<_>>().join(" "))
        });
        let mut expected: BTreeSet<_> = missed.collect();
        if case == "kapp-04-custom-rules" {
            // The case's own Config has this rule too, and kapp minds no repeat.
            let path = "metadata annotations ext.packaging.carvel.dev/ytt-paths-from-secret-name.0";
            expected.insert(("PackageInstall".to_owned(), path.to_owned()));
        }
        assert_eq!(generated_rules(&input), expected, "{case}");
    }
}

#[test]
fn a_consumer_in_another_namespace_is_not_repointed() {
    let case = "kapp-06-cross-namespace";
    let input = file(case, "input.yaml");
    assert_eq!(rewritten_by_kapp(case).len(), 1);
    let output = run_with(HASH, &input).quiet();
    assert_suffixed(&first_name(&output), "cfg");
    assert_eq!(objects(&output)[1..], objects(&input)[1..]);

    let ran = run_with(KAPP, &input);
    assert_eq!(ran.codes(), ["not-versioned"]);
    assert_eq!(ran.ok(), input);
}
