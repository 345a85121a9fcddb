//! What `diff` reads and prints, and its exit status.

use insta::assert_snapshot;

use super::{OLD, diff, rendered, with};
use crate::support::{Directory, documents, json, resource_list, run};

const FORMATS: [&str; 3] = ["text", "json", "markdown"];

/// A render with something for each section.
fn new_render() -> String {
    rendered(&with(
        OLD,
        &[
            ("correct-horse-battery", "tr0ub4dor-and-three"),
            ("first-comment", "second-comment"),
            ("first-token", "second-token"),
            ("worker:1.0", "worker:1.1"),
            ("report:1.0", "report:1.1"),
            ("migrate:1.0", "migrate:1.1"),
            ("{name: agent}", "{name: collector, namespace: system}"),
        ],
    ))
}

#[test]
fn each_format_has_its_snapshot_and_shows_no_secret_value() {
    let values = ["horse", "tr0ub4dor", "Y29ycmVjdC1ob3Jz", "dHIwdWI0ZG9y", "-comment", "-token"];
    for format in FORMATS {
        let output = diff(&rendered(OLD), &new_render(), &["-o", format]).quiet();
        assert!(!values.iter().any(|value| output.contains(value)), "{output}");
        assert_snapshot!(format, output);
    }
}

#[test]
fn no_change_is_said_in_each_format() {
    let report = |format| diff(OLD, OLD, &["-o", format]).quiet();
    assert_eq!(report("text"), "No workload will roll\n");
    assert_eq!(report("markdown"), "### No workload will roll\n");
    assert_eq!(documents(&report("json")), [json!({"rollouts": []})]);
}

#[test]
fn either_side_may_be_stdin_or_a_resource_list() {
    let (old, new) = (rendered(OLD), new_render());
    let list = resource_list(&new, "");
    let directory = Directory::with(&[("old", &old), ("new", &new), ("list", &list)]);
    let expected = diff(&old, &new, &[]).quiet();
    for arguments in ["- new <old", "old - <new", "old list", "<(cat old) <(cat list)"] {
        assert_eq!(directory.sh(&format!("krm-annotate diff {arguments}")).quiet(), expected);
    }
    assert_eq!(run(&["diff", "-", "-"], &old).status, 2);
}

#[test]
fn the_namespace_setting_pairs_objects_that_state_none() {
    let new = with(OLD, &[("{name: agent}", "{name: agent, namespace: shop}")]);
    assert!(diff(OLD, &new, &[]).quiet().contains("Removed"));
    assert_eq!(diff(OLD, &new, &["namespace=shop"]).quiet(), "No workload will roll\n");
}

#[test]
fn exit_code_fails_on_rollouts_alone() {
    let status = |edit| diff(OLD, &with(OLD, &[edit]), &["--exit-code"]).status;
    assert_eq!(status(("web:1.0", "web:1.1")), 1);
    assert_eq!(status(("report:1.0", "report:1.1")), 0);
    assert_eq!(status(("{name: agent}", "{name: other}")), 0);
}

#[test]
fn an_error_names_its_input() {
    for broken in ["", "a: ["] {
        let expected = run(&[], broken).error();
        assert_eq!(diff(broken, OLD, &[]).error(), expected.replace("stdin", "old.yaml"));
        assert_eq!(diff(OLD, broken, &[]).error(), expected.replace("stdin", "new.yaml"));
    }
    assert!(run(&["diff", "absent.yaml", "-"], OLD).error().contains("absent.yaml: cannot read"));
    let nested = diff(OLD, &with(OLD, &[("correct-horse-battery", "[horse]")]), &[]);
    assert_eq!(nested.stdout, "");
    assert_eq!(
        nested.error(),
        "error: NEW: Secret db at stringData.password: expected a string but found a list; quote the value [invalid-field]"
    );
}

#[test]
fn names_cannot_leave_their_code_spans() {
    let name = r#""`` ` [link](//e) @team <img src=x> | \\\n# title\r\e[31m\u202e""#;
    let old = with(OLD, &[("  name: web\n", &format!("  name: {name}\n"))]);
    let keys = format!("'': x, {name}: x, currency");
    let new = with(&old, &[("currency", &keys), ("shop/web:1.0", name), ("TOKEN", name)]);
    let markdown = diff(&rendered(&old), &rendered(&new), &["-o", "markdown"]).quiet();
    for line in markdown.lines().skip(2) {
        let outside: String = line.split('`').step_by(2).collect();
        assert!(line.matches('`').count() % 2 == 0 && !line.contains("``"), "{line}");
        assert!(outside.chars().all(|next| next.is_alphabetic() || " -".contains(next)), "{line}");
    }
    assert_snapshot!("hostile", markdown);
}

#[test]
fn markdown_fits_in_a_comment() {
    let daemon_set = OLD.rsplit("---\n").next().unwrap();
    let copy = |number| daemon_set.replace("{name: agent}", &format!("{{name: agent-{number}}}"));
    let old = (0..1000).map(copy).collect::<Vec<_>>().join("---\n");
    let markdown = diff(&old, &old.replace(":1.0", ":1.1"), &["-o", "markdown"]).quiet();
    assert!(markdown.len() < 65_536);
    let left_out = 1000 - markdown.matches("DaemonSet").count();
    assert!(markdown.starts_with("### 1000 workloads will roll\n"));
    assert!(markdown.ends_with(&format!("- and {left_out} more\n")));
}
