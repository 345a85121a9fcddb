//! `krm-annotate diff`. What the API server does is checked against one in `tests/e2e/diff`.

mod causes;
mod formats;
mod objects;
mod review;
mod unstable;
mod verdicts;

use crate::support::{
    BINARY, Directory, Ran, Value, command, edited, execute, read, repository, run,
};

const OLD: &str = include_str!("old.yaml");

/// The text with each of these replacements made once.
fn with(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| edited(&text, old, new))
}

fn rendered(text: &str) -> String {
    run(&[], text).ok()
}

fn diff(old: &str, new: &str, arguments: &[&str]) -> Ran {
    let directory = Directory::with(&[("old.yaml", old), ("new.yaml", new)]);
    let mut diff = command(BINARY);
    diff.args(["diff", "old.yaml", "new.yaml"]).args(arguments).current_dir(directory.path());
    execute(&mut diff, "")
}

fn findings(old: &str, new: &str) -> Vec<String> {
    lines_of(&diff(old, new, &["-o", "json"]).quiet())
}

/// Each finding of a report in JSON as `target section name: cause | cause`.
fn lines_of(report: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(report).unwrap();
    let mut lines = Vec::new();
    for (section, findings) in report.as_object().unwrap() {
        for finding in findings.as_array().unwrap() {
            let details = finding.get("keys").unwrap_or(&finding["causes"]).clone();
            let details: Vec<String> =
                serde_json::from_value(details).unwrap_or_else(|_| panic!("{finding}"));
            let target = finding["target"].as_str().filter(|target| *target != ".");
            let place = Vec::from_iter(target.into_iter().chain([&**section])).join(" ");
            let name = finding["name"].as_str().unwrap();
            lines.push(format!("{place} {name}: {}", details.join(" | ")));
        }
    }
    lines
}

/// The findings for these edits of [`OLD`], with both sides rendered.
fn findings_after(edits: &[(&str, &str)]) -> Vec<String> {
    findings(&rendered(OLD), &rendered(&with(OLD, edits)))
}

#[test]
fn the_key_and_the_locks_need_not_be_at_hand() {
    let shop = read(repository("examples/quickstart/shop.yaml"));
    let arguments = ["secretKey.env=UNSET", "images.locks=absent.yaml"];
    assert_eq!(diff(&shop, &shop, &arguments).quiet(), "No workload will roll\n");
}
