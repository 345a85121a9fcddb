//! The command line as people type it: mistakes, help on settings, and colours.

use insta::assert_snapshot;

use crate::support::{Directory, run};

const SHOP: &str = include_str!("../../examples/quickstart/shop.yaml");

/// What each command line says, which must be one line on stderr and a failure.
fn answers(lines: &[&str]) -> String {
    let (settings, _) = SHOP.split_once("---\n").unwrap();
    let directory = Directory::with(&[("shop.yaml", SHOP), ("app/settings.yaml", settings)]);
    let answer = |line: &&str| {
        let ran = directory.sh(&format!("krm-annotate {line} < shop.yaml"));
        assert_eq!((ran.stderr.lines().count(), &*ran.stdout), (1, ""), "{line}: {ran:?}");
        format!("$ {line}\n{} {}", ran.status, ran.stderr)
    };
    lines.iter().map(answer).collect()
}

#[test]
fn each_mistake_gets_one_line_with_the_fix() {
    assert_snapshot!(answers(&[
        "explian",
        "trace deploy/web",
        "diff shop.yaml",
        "dif a b",
        "apply",
        "origin",
        "shop.yaml",
        "app/settings.yaml",
        "--config shop.yaml",
        "app",
        "absent.yaml",
        "check shop.yaml",
        "strict=true shop.yaml",
        "=true",
        "--confg a",
        "-f",
        "-i",
        "stale",
        "explain -o yaml",
        "check -o jsno",
        "check -i",
        "help orign",
    ]));
}

#[test]
fn a_wrong_config_is_refused_alike_by_every_command() {
    let mistakes = [
        "set=true",
        "remove=true",
        "remove.keys=",
        "ownership=true",
        "imagez=true",
        "namespace='a/b c'",
        "-n Shop",
        "images.include.labelSelector.matchExpressions.{key=a,operator=NotIn}",
    ];
    let expected = answers(&mistakes);
    assert_snapshot!(expected);
    let messages = |answers: &str| {
        Vec::from_iter(answers.lines().skip(1).step_by(2).map(|line| line[2..].to_owned()))
    };
    for command in [
        "check",
        "explain",
        "diff shop.yaml shop.yaml",
        "stale --live <(echo '{kind: List, items: []}')",
    ] {
        let lines = mistakes.map(|mistake| format!("{command} {mistake}"));
        let found = answers(&lines.each_ref().map(String::as_str));
        assert_eq!(messages(&found), messages(&expected), "{command}");
    }
}

#[test]
fn options_may_come_before_the_command() {
    let directory = Directory::with(&[("check/shop.yaml", SHOP)]);
    let expected =
        directory.sh("krm-annotate explain -f check -n diff -o json strict=true").quiet();
    assert_eq!(
        directory.sh("krm-annotate -f check -n diff strict=true explain -o json").quiet(),
        expected
    );
}

#[test]
fn each_setting_and_command_has_its_help() {
    assert_snapshot!(run(&["help", "origin"], "").quiet());
    let schema = krm_annotate::json_schema();
    let all = run(&["help", "config"], "").quiet();
    for (name, setting) in schema["properties"]["spec"]["properties"].as_object().unwrap() {
        let description = setting["description"].as_str().unwrap();
        let is_command = name == "check";
        assert!(is_command || run(&["help", name], "").quiet().starts_with(description), "{name}");
        assert!(all.contains(description), "{name}");
    }
    assert_eq!(run(&["origin", "--help"], "").quiet(), run(&["help", "origin"], "").quiet());
    assert_eq!(run(&["help"], "").quiet(), run(&["--help"], "").quiet());
    assert_eq!(run(&["help", "check"], "").quiet(), run(&["check", "--help"], "").quiet());
}

#[test]
fn color_overrides_the_environment() {
    let directory = Directory::with(&[("shop.yaml", SHOP)]);
    for (line, is_coloured) in [
        ("krm-annotate COMMAND", false),
        ("NO_COLOR=1 krm-annotate COMMAND --color always", true),
        ("krm-annotate --color=always COMMAND", true),
        ("CLICOLOR_FORCE=1 krm-annotate COMMAND", true),
        ("CLICOLOR_FORCE=1 krm-annotate COMMAND --color never", false),
    ] {
        for command in ["explain -f shop.yaml", "check -f shop.yaml", "-f absent"] {
            let ran = directory.sh(&line.replace("COMMAND", command));
            assert_eq!(
                (ran.stdout + &ran.stderr).contains('\u{1b}'),
                is_coloured,
                "{line}: {command}"
            );
        }
    }
    assert_eq!(run(&["--color", "always"], SHOP).quiet(), run(&[], SHOP).quiet());
}
