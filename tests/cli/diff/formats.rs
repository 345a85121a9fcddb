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
fn the_namespace_setting_is_as_good_as_stating_it() {
    let new = with(OLD, &[("{name: agent}", "{name: agent, namespace: shop}")]);
    assert_eq!(diff(OLD, &new, &["namespace=shop"]).quiet(), "No workload will roll\n");
}

#[test]
fn exit_code_fails_on_what_will_or_may_roll_and_on_a_refusal() {
    let old =
        format!("{OLD}---\n{{apiVersion: a.io/v1, kind: A, metadata: {{name: a}}, spec: one}}");
    let status = |edit| diff(&old, &with(&old, &[edit]), &["--exit-code"]).status;
    assert_eq!(status(("web:1.0", "web:1.1")), 1);
    assert_eq!(status(("migrate:1.0", "migrate:1.1")), 1);
    assert_eq!(status(("spec: one", "spec: two")), 1);
    assert_eq!(status(("report:1.0", "report:1.1")), 0);
    assert_eq!(status(("replicas: 2", "replicas: 3")), 0);
    assert_eq!(status(("{name: agent}", "{name: other}")), 0);
}

#[test]
fn an_error_is_exit_2_and_names_its_input() {
    let nested = with(OLD, &[("correct-horse-battery", "[horse]")]);
    let mut errors = String::new();
    for broken in ["", "a: [", "404: Not Found", &nested] {
        for ran in [diff(broken, OLD, &[]), diff(OLD, broken, &["--exit-code"])] {
            assert_eq!((ran.status, &*ran.stdout), (2, ""));
            errors += &ran.stderr;
        }
    }
    assert_snapshot!(errors);
    let absent = run(&["diff", "absent.yaml", "-"], OLD);
    assert_eq!((absent.status, absent.codes()), (2, vec!["io-error"]));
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
fn no_line_is_a_command_to_a_ci_runner() {
    let widget = r#"{apiVersion: a.io/v1, kind: "::error::", metadata: {name: "x ##[error]\n::stop-commands::"}, spec: {"::a": one}}"#;
    let directory = Directory::with(&[
        ("old/::a <b>/render", &format!("cat <<'.'\n{widget}\n.")),
        ("new/::a <b>/render", &format!("cat <<'.'\n{}\n.", widget.replace("one", "two"))),
        ("new/##[b]/render", r"printf '::error::x\n ##[error]\033[2J\n</details>' >&2; false"),
    ]);
    for format in FORMATS {
        let line =
            format!("krm-annotate diff old new --targets '*' --render 'sh render' -o {format}");
        let report = directory.sh(&line).stdout;
        assert!(report.contains("stop-commands") && report.contains("[2J"), "{report}");
        assert!(!report.contains("##[") && !report.contains('\x1b'), "{report}");
        assert!(!report.lines().any(|line| line.trim_start().starts_with("::")), "{report}");
    }
}

/// DaemonSets with `{}` in `image` replaced by their number.
fn agents(count: usize, image: &str) -> String {
    let agent = OLD.rsplit("---\n").next().unwrap().replace("agent:1.0", image);
    let agent = agent.replacen("{name: agent}", "{name: agent-{}}", 1);
    Vec::from_iter((0..count).map(|number| agent.replace("{}", &number.to_string()))).join("---\n")
}

#[test]
fn the_same_causes_are_said_once() {
    let (old, new) = (agents(60, "agent:1"), agents(60, "agent:2"));
    assert_snapshot!("crowd_text", diff(&old, &new, &[]).quiet());
    assert_snapshot!("crowd_markdown", diff(&old, &new, &["-o", "markdown"]).quiet());
}

#[test]
fn markdown_fits_in_a_comment_and_counts_the_rest() {
    let (old, new) = (agents(1000, "agent:1"), agents(1000, "agent:2.{}"));
    let markdown = diff(&old, &new, &["-o", "markdown"]).quiet();
    assert!((59_000..=60_000).contains(&markdown.len()));
    let left_out = 1000 - markdown.matches("DaemonSet").count();
    assert!(markdown.starts_with("### 1000 workloads will roll\n"));
    assert!(markdown.ends_with(&format!("- and {left_out} more\n")));
}

#[test]
fn a_refusal_is_not_cut_from_a_comment_on_many_targets() {
    let directory = Directory::with(&[
        ("old/last.yaml", OLD),
        ("new/last.yaml", &with(OLD, &[("migrate:1.0", "migrate:2")])),
    ]);
    for target in 0..300 {
        directory.write(format!("old/{target}.yaml"), &agents(3, "agent:1"));
        directory.write(format!("new/{target}.yaml"), &agents(3, &format!("agent:{target}.{{}}")));
    }
    let markdown = directory.sh("krm-annotate diff old new --targets '*' -o markdown").quiet();
    assert!(markdown.len() <= 60_000 && markdown.contains("`Job migrate`"));
    assert_eq!(markdown.matches("<details>").count(), markdown.matches("</details>").count());
    assert_snapshot!(markdown.lines().last().unwrap(), @"Left out for length: more changes in 156 targets.");
}
