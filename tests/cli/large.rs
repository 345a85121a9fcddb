//! Large input, which is parsed in parallel and searched through indexes.

use crate::support::*;

const SERVICE: &str = "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n";
const ANNOTATED: &str = "  annotations:\n    k: v\n";
const MANY: usize = 70_000;

fn set(input: &str) -> String {
    run(&["set.annotations.k=v"], input).quiet()
}

#[test]
fn keys_are_found_after_a_value_with_many_nodes() {
    let spec = format!("spec: [{}]\n", "a,".repeat(MANY));
    assert!(set(&format!("{spec}{SERVICE}")) == format!("{spec}{SERVICE}{ANNOTATED}"));
}

#[test]
fn an_alias_reaches_an_anchor_after_many_nodes() {
    let head = format!("spec: [{}]\ntype: &kind Service\n", "a,".repeat(MANY));
    let input = head + &edited(SERVICE, "kind: Service", "kind: *kind");
    let output = run(&["set.annotations.k=v", "set.include.kind=Service"], &input).quiet();
    assert!(output == input + ANNOTATED);
}

#[test]
fn escaped_keys_are_read_after_many_escaped_strings() {
    let object = |annotations: &str| {
        let metadata = format!(r#""metad\u0061ta":{{"name":"web"{annotations}}}"#);
        let spec = r#""\n","#.repeat(MANY);
        format!(r#"{{"spec":[{spec}0],"apiVersion":"v1","kind":"Service",{metadata}}}"#)
    };
    assert!(set(&object("")) == object(r#","annotations":{"k":"v"}"#));
}

#[test]
fn each_of_many_objects_is_edited_once() {
    let stream = |annotations: &str| vec![[SERVICE, annotations].concat(); 10_000].join("---\n");
    assert!(set(&stream("")) == stream(ANNOTATED));

    let list = |annotations: &str| {
        let item =
            format!("- {}", [SERVICE, annotations].concat().trim_end().replace('\n', "\n  "));
        format!("apiVersion: v1\nkind: List\nitems:\n{}", vec![item; 10_000].join("\n"))
    };
    assert!(set(&list("")) == list(ANNOTATED));
}

#[test]
fn a_long_mapping_is_read_like_a_short_one() {
    let filler: String = (0..100).map(|key| format!("    f{key}: x\n")).collect();
    for (entries, is_current) in [
        ("    k: v\n", true),
        ("    k: old\n    k: v\n", true),
        ("    k: v\n    'k': old\n", false),
        ("    k: old\n    <<: {k: v}\n", true),
        ("    <<: [{k: v}, {k: old}]\n", true),
        ("    <<: {k: v}\n    k: old\n", false),
        ("    j: v\n    l: v\n", false),
    ] {
        let input = format!("{SERVICE}  annotations:\n{filler}{entries}");
        assert_eq!(set(&input) == input, is_current, "{entries}");
    }
}

#[test]
fn each_element_of_a_long_list_is_edited() {
    let pod = |annotations: &str| {
        let members = format!("  - {{metadata: {{name: a{annotations}}}}}\n").repeat(100);
        format!("{SERVICE}{ANNOTATED}spec:\n  members:\n{members}")
    };
    let output = run(&["set.annotations.k=v", "set.paths=spec.members[].metadata"], &pod(""));
    assert_eq!(output.quiet(), pod(", annotations: {k: v}"));
}
