//! Input that is large enough to leave the compact forms of the tree, and to be spliced in rounds.

use crate::support::*;

const SERVICE: &str = "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n";
const ANNOTATED: &str = "  annotations:\n    k: v\n";
/// More than 16 bits can count.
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
