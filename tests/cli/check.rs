//! `krm-annotate check` and `check: true`. `tests/e2e/diff` runs them under kustomize and kpt.

use insta::assert_snapshot;

use crate::support::{
    Directory, config, documents, edited, json, objects, read, repository, resource_list, run,
    run_with,
};

const SHOP: &str = include_str!("../../examples/quickstart/shop.yaml");
const PASSED: &str = "All annotations are present and current.\n";

fn rendered() -> String {
    run(&[], SHOP).ok()
}

/// All that a failed check prints.
fn failure(settings: &[&str], stdin: &str) -> String {
    let checked = run(&[&["check"], settings].concat(), stdin);
    assert_eq!(checked.status, 1, "{checked:?}");
    checked.stdout + &checked.stderr
}

#[test]
fn what_the_function_wrote_passes_in_any_form() {
    assert_eq!(run(&["check"], &rendered()).quiet(), PASSED);
    assert_eq!(run(&["check"], &resource_list(&rendered(), "")).quiet(), PASSED);
    let as_json: Vec<String> = documents(&rendered()).iter().rev().map(|o| o.to_string()).collect();
    assert_eq!(run(&["check"], &as_json.join("\n---\n")).quiet(), PASSED);
}

#[test]
fn missing_annotations_are_listed() {
    assert_snapshot!(failure(&[], SHOP));
}

#[test]
fn only_the_consumers_of_a_changed_key_are_outdated() {
    assert_snapshot!(failure(&[], &edited(&rendered(), "currency: EUR", "currency: USD")));
}

#[test]
fn an_annotation_that_no_longer_applies_is_left_over() {
    let renamed = edited(&rendered(), "  name: settings\n", "  name: a\n");
    let printed = failure(&[], &edited(&renamed, "  name: db\n", "  name: b\n"));
    assert_eq!(
        printed.lines().filter(|line| line.ends_with(": left over")).count(),
        2,
        "{printed}"
    );
}

#[test]
fn no_secret_value_is_shown() {
    let printed = failure(&[], &edited(&rendered(), "correct-horse", "tr0ub4dor"));
    assert_eq!(printed.lines().filter(|line| line.ends_with(": outdated")).count(), 2);
    for value in ["horse", "tr0ub4dor", "dHIwdWI0ZG9y", "v1:"] {
        assert!(!printed.contains(value), "{printed}");
    }
}

#[test]
fn each_configured_transformer_is_checked() {
    for (setting, key) in [
        ("set.annotations.example.com/team=payments", "example.com/team"),
        ("ownership.owner=shop", "krm-annotate.dev/owner"),
        ("buildChecksum=true", "krm-annotate.dev/build-checksum"),
    ] {
        assert!(failure(&[setting], SHOP).contains(&format!("[\"{key}\"]: missing\n")));
        assert_eq!(run(&["check", setting], &run(&[setting], SHOP).ok()).quiet(), PASSED);
    }
}

#[test]
fn what_was_not_compared_is_not_called_current() {
    let changed = edited(&run(&["buildChecksum=true"], SHOP).ok(), "EUR", "USD");
    let checked = run(&["check", "buildChecksum=true", "allow=not-compared"], &changed);
    assert_snapshot!(checked.quiet(), @"
    All annotations are present, and those that could be compared are current.
    Not compared on 4 objects: the build checksum differs, as it does when kustomize edits objects after the last function
    ");

    let from_chart =
        format!("# Source: shop/templates/a.yaml\n{}", SHOP.split("---").next().unwrap());
    let at = |r#ref| ["origin.repo=example.com/shop", r#ref];
    let rendered = edited(&run(&at("origin.ref=v1"), &from_chart).ok(), "# Source", "# From");
    let check = |r#ref| run(&[&["check"], &at(r#ref)[..]].concat(), &rendered).quiet();
    assert_eq!(check("origin.ref=v1"), PASSED);
    assert_snapshot!(check("origin.ref=v2"), @"
    All annotations are present, and those that could be compared are current.
    Not compared on 1 object: the origin has another ref, which may be that of a remote base or of an earlier build
    ");
}

#[test]
fn json_has_each_difference() {
    let passed = run(&["check", "-o", "json"], &rendered()).quiet();
    assert_eq!(documents(&passed), [json!({"differences": [], "notCompared": []})]);
    let directory = Directory::with(&[("shop.yaml", &edited(&rendered(), "EUR", "USD"))]);
    let failed = directory.sh("krm-annotate check -o json -f shop.yaml");
    assert_eq!((failed.status, failed.codes()), (1, vec!["check-failed"]));
    assert_snapshot!(failed.stdout);
}

#[test]
fn a_strict_failure_is_not_called_a_pass() {
    let moved = edited(SHOP, "  name: db\n", "  name: other\n");
    let checked = run(&["check", "strict=true"], &run(&[], &moved).ok());
    assert_eq!((checked.codes()[0], &*checked.stdout), ("missing-source", ""));
}

#[test]
fn as_a_function_it_passes_items_through() {
    let ready_config = read(repository("function-config/check.yaml"));
    let current = run(&[], &resource_list(&rendered(), &ready_config)).quiet();
    assert_eq!(objects(&current), objects(&rendered()));

    let failed = run(&[], &resource_list(SHOP, &config("{check: true, configChecksum: {}}")));
    assert_eq!(objects(&failed.stdout), objects(SHOP));
    let results = documents(&failed.stdout).remove(0)["results"].take();
    assert_eq!(results.as_array().unwrap().len(), 2);
    assert_eq!(results[1]["resourceRef"]["name"], "worker");
    assert_eq!((failed.status, failed.codes()), (1, vec!["missing"; 2]));

    assert_eq!(run_with("{check: true}", &rendered()).quiet(), rendered());
    assert_eq!(run_with("{check: true}", SHOP).stdout, "");
}

#[test]
fn unreadable_input_gets_the_errors_of_the_function() {
    for input in ["", "a: ["] {
        assert_eq!(failure(&[], input).trim_end(), run(&[], input).error());
    }
}
