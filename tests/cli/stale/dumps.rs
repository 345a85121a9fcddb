//! A dump that is cut short or malformed is an error, never a shorter list.

use super::{build, list, ours, plain, stale_in, with};
use crate::support::*;

/// Runs the example's build against `dump`.
fn against(dump: &str) -> Ran {
    stale_in(&["ownership.owner=shop"], &read(repository("examples/stale/shop.yaml")), dump)
}

/// The example's dump is what kubectl printed.
fn yaml_dump() -> String {
    read(repository("examples/stale/live.yaml"))
}

#[test]
fn a_cut_is_an_error_unless_it_loses_no_object() {
    let yaml = yaml_dump();
    let json = serde_json::to_string_pretty(&documents(&yaml)[0]).unwrap();
    let whole = against(&yaml).quiet();
    assert_eq!(whole.lines().count(), 2);
    for (dump, complete) in [(&yaml, yaml.rfind("\nmetadata:").unwrap()), (&json, json.len())] {
        let lines = dump.match_indices('\n').map(|(at, _)| at + 1);
        let bytes = (0..dump.len()).step_by(97).chain(dump.len() - 60..=dump.len());
        for cut in lines.chain(bytes) {
            let ran = against(&dump[..cut]);
            if ran.status == 0 {
                assert!(cut >= complete && ran.stdout == whole, "cut at {cut}: {}", ran.stdout);
            } else {
                assert_eq!((ran.status, &*ran.stdout), (1, ""), "cut at {cut}");
            }
        }
    }
}

#[test]
fn what_kubectl_would_not_print_is_refused() {
    let old = ours("v1 Secret prod/old");
    let page =
        json!({"apiVersion": "v1", "kind": "List", "items": [], "metadata": {"continue": "a"}});
    let dumps = [
        "# Nothing.\n".to_owned(),
        "error: You must be logged in to the server\n".to_owned(),
        "NAME   READY\nweb    1/1\n".to_owned(),
        old.to_string(),
        "apiVersion: v1\nkind: List\n".to_owned(),
        list(&[json!("web")]),
        list(&[json!({"kind": "Secret"})]),
        list(&[old, plain("v1 Secret other")]),
        page.to_string(),
        yaml_dump().repeat(2),
    ];
    let errors = dumps.map(|dump| {
        let ran = against(&dump);
        assert_eq!(ran.stdout, "");
        ran.error()
    });
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn a_stream_of_manifests_can_stand_for_a_dump() {
    let stream = format!("{}\n---\n{}\n", ours("v1 Secret prod/a"), ours("v1 Secret prod/b"));
    let listed = stale_in(&[], &list(&build()), &stream).quiet();
    assert_eq!(listed, "Secret prod/a\nSecret prod/b\n");
}

#[test]
fn several_lists_typed_lists_and_single_objects_are_dumps() {
    let member = json!({"metadata": ours("v1 Secret prod/b")["metadata"]});
    let dump = [
        list(&[ours("v1 Secret prod/a")]),
        json!({"kind": "SecretList", "apiVersion": "v1", "items": [member]}).to_string(),
        with(ours("v1 Secret prod/c"), &["metadata", "uid"], json!("1")).to_string(),
    ];
    let listed = stale_in(&[], &list(&build()), &dump.join("\n---\n")).quiet();
    assert_eq!(listed, "Secret prod/a\nSecret prod/b\nSecret prod/c\n");
}
