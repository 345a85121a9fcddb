//! A stream is cut into objects, and read, as kubectl does it.

use crate::support::*;

const SET: &[&str] = &["set.annotations.k=v"];
const ANNOTATED: &str = "  annotations:\n    k: v\n";
const CONSUMER: &str = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  template:\n    \
    spec: {containers: [{name: c, image: a, envFrom: [{configMapRef: {name: c}}]}]}\n---\n\
    apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata:\n  k: ";

fn service(name: &str) -> String {
    format!("apiVersion: v1\nkind: Service\nmetadata:\n  name: {name}\n")
}

/// The checksum in the output, which must end as the input does.
fn checksum_of(input: &str) -> String {
    let output = run(&[], input).quiet();
    assert_eq!(run(&[], &output).quiet(), output);
    assert_eq!(output.rsplit_once("data:").unwrap().1, input.rsplit_once("data:").unwrap().1);
    checksum(&output, "web").unwrap()
}

/// Each value is what kubectl 1.34 reads.
#[test]
fn a_block_scalar_that_ends_a_stream_has_its_line_break() {
    for (written, value) in [
        ("|\n    t", "t\n"),
        (">\n    t\n    u", "t u\n"),
        ("|\r\n    t\r\n    u", "t\nu\n"),
        ("|-\n    t", "t"),
        ("|+\n    t\n  ", "t\n\n"),
        ("|\n    t\n    ", "t\n"),
        ("|\n    t\n      ", "t\n  \n"),
        ("|2\n     t", " t\n"),
        ("|+", ""),
        ("!!binary |\n    dA==", "t"),
    ] {
        let quoted = checksum_of(&format!("{CONSUMER}{value:?}"));
        assert_eq!(checksum_of(&format!("{CONSUMER}{written}")), quoted, "{written:?}");
    }
}

#[test]
fn a_block_scalar_that_ends_a_file_has_its_line_break_and_one_that_ends_the_config_has_none() {
    let config = config("\n  configChecksum: {}\n  set:\n  - annotations:\n      k: |\n        v");
    let directory = Directory::with(&[
        ("in.yaml", &format!("{CONSUMER}|\n    t")),
        ("config", config.trim_end()),
    ]);
    let output = directory.sh("krm-annotate -f in.yaml --config config").quiet();
    assert_eq!(checksum(&output, "web").unwrap(), checksum_of(&format!("{CONSUMER}\"t\\n\"")));
    assert_eq!(annotation(&objects(&output)[0], "k"), Some("v"));
}

#[test]
fn a_block_scalar_that_ends_a_resource_list_has_none() {
    let list = resource_list(&format!("{CONSUMER}|\n    t"), "");
    assert_eq!(checksum_of(list.trim_end()), checksum_of(&format!("{CONSUMER}t")));
}

#[test]
fn a_comment_or_any_blank_space_may_touch_a_separator() {
    for separator in
        ["---#x", "---#", "---#x: y", "---#x\r", "---\u{a0}", "--- \u{a0}#x", "---\t#x"]
    {
        let stream = |annotations: &str| {
            ["a", "b"].map(|name| service(name) + annotations).join(&format!("{separator}\n"))
        };
        assert_eq!(run(SET, &stream("")).quiet(), stream(ANNOTATED), "{separator:?}");
        let large = |annotations| format!("{}---\n", stream(annotations)).repeat(1000);
        assert!(run(SET, &large("")).quiet() == large(ANNOTATED), "{separator:?}");
    }
    assert_eq!(run(SET, &(service("a") + "---x\n" + &service("b"))).codes(), ["invalid-syntax"]);
}

#[test]
fn a_bare_tag_on_nothing_is_null_and_on_a_merge_key_merges() {
    for null in ["! ''", "! \"\"", "!"] {
        let input = format!("{}  annotations: {null}\n", service("a"));
        assert_eq!(run(SET, &input).quiet(), service("a") + ANNOTATED);
        assert_eq!(
            checksum_of(&format!("{CONSUMER}{null}")),
            checksum_of(&format!("{CONSUMER}''"))
        );
    }
    let merged = service("a") + "  annotations: {! <<: {k: v}}\n";
    assert_eq!(run(SET, &merged).quiet(), merged);
}

#[test]
fn objects_with_nothing_between_them_are_refused() {
    let list = |name| format!("apiVersion: v1\nitems:\n- metadata: {{name: {name}}}\nkind: List\n");
    let sorted =
        |name| format!("apiVersion: v1\ndata: {{}}\nkind: Secret\nmetadata: {{name: {name}}}\n");
    for joined in [
        service("a") + &service("b"),
        service("a") + "  namespace: one\n" + &service("a") + "  namespace: two\n",
        service("a") + &sorted("a"),
        sorted("a") + &sorted("b"),
        list("a") + &list("b"),
        list("a") + &service("b"),
        service("a") + &list("b"),
        service("a") + "kind: Kustomization\nresources: []\n",
        service("a") + "...\n" + &service("b"),
        resource_list(&(service("a") + &service("b")), ""),
        resource_list(&service("a"), "").repeat(2),
    ] {
        let ran = run(SET, &joined);
        assert_eq!((ran.status, ran.codes()), (1, vec!["missing-separator"]), "{joined}");
    }
    insta::assert_snapshot!(run(SET, &(service("a") + &service("b"))).error(), @"error: line 5: a second object starts here, and would hide the first; put the missing `---` between them, or in a list the missing `-` [missing-separator]");
}

#[test]
fn each_command_refuses_joined_objects() {
    let directory = Directory::with(&[
        ("good", &(service("a") + "  uid: u\n  resourceVersion: '1'\n")),
        ("bad", &(service("a") + &service("b"))),
    ]);
    for line in [
        "-f bad",
        "check < bad",
        "explain < bad",
        "diff good bad",
        "diff bad good",
        "stale ownership.owner=a --live good < bad",
        "stale ownership.owner=a --live bad < good",
    ] {
        let ran = directory.sh(&format!("krm-annotate {line}"));
        assert_eq!((ran.codes(), &*ran.stdout), (vec!["missing-separator"], ""), "{line}");
    }
}

#[test]
fn repeated_keys_that_hide_no_object_are_read_as_the_last() {
    for repeated in [
        "apiVersion: v0\n",
        "apiVersion: v0\nkind: Other\n",
        "spec: {a: 1}\nspec: {a: 2}\n",
        "metadata: {name: old, labels: {a: b, a: c}}\n",
        "kind: Service\nmetadata: {labels: {a: b}}\n",
        &service("a"),
        &(service("b") + ANNOTATED + "...\n---\n"),
    ] {
        let input = format!("{repeated}{}", service("a"));
        assert_eq!(run(SET, &input).quiet(), input + ANNOTATED);
    }
}

#[test]
fn members_of_a_typed_list_lose_only_one_list_from_its_kind() {
    let list = "apiVersion: a.io/v1\nkind: AccessListList\nitems:\n- metadata: {name: a}\n";
    let output = run(&["set.annotations.k=v", "set.include.kind=AccessList"], list).quiet();
    assert_eq!(output, edited(list, "a}", "a, annotations: {k: v}}"));
}

#[test]
fn a_rename_does_not_make_two_objects_of_repeated_metadata() {
    let twice = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n".repeat(2);
    let renamed = run(&["versioned.include.name=*"], &twice).quiet();
    assert_ne!(renamed, twice);
    assert_eq!(run(&["versioned.include.name=*"], &renamed).quiet(), renamed);
}
