//! What a person at a terminal sees.

use crate::support::{Directory, read, repository};

fn at_terminal(line: &str) -> (i32, String) {
    let directory =
        Directory::with(&[("shop.yaml", &read(repository("examples/quickstart/shop.yaml")))]);
    let ran = directory.sh(&format!("TERM=xterm script -qec 'krm-annotate {line}' /dev/null"));
    (ran.status, ran.stdout)
}

#[test]
fn nothing_waits_for_typed_manifests_and_each_mistake_is_one_line() {
    for (line, status) in
        [("", 2), ("explain", 2), ("check strict=true", 2), ("explian", 2), ("shop.yaml", 1)]
    {
        let (found, shown) = at_terminal(line);
        assert_eq!((found, shown.lines().count()), (status, 1), "{line}: {shown}");
    }
}

#[test]
fn reports_have_colours_unless_told_otherwise() {
    assert!(at_terminal("explain -f shop.yaml").1.contains('\u{1b}'));
    assert!(!at_terminal("explain -f shop.yaml --color never").1.contains('\u{1b}'));
}
