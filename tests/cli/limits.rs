//! Input past a limit is refused, and a failed write is never a success.

use crate::support::*;

const SERVICE: &str = "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n";

#[test]
fn nesting_is_limited_in_every_style_and_through_aliases() {
    let flow = |depth| format!("{SERVICE}spec: {}{}\n", "[".repeat(depth), "]".repeat(depth));
    assert!(
        run(&["buildChecksum=true", "images.pin=true"], &flow(249))
            .quiet()
            .contains("build-checksum")
    );
    let chain: String =
        (0..300).map(|level| format!("k{}: &a{} [*a{level}]\n", level + 1, level + 1)).collect();
    for input in [
        flow(250),
        flow(100_000),
        format!("{}x\n", "- ".repeat(100_000)),
        format!("{}1{}", "{\"a\":".repeat(100_000), "}".repeat(100_000)),
        format!("k0: &a0 x\n{chain}"),
    ] {
        let ran = run(&[], &input);
        assert_eq!(ran.codes(), ["invalid-syntax"]);
        insta::allow_duplicates! {
            insta::assert_snapshot!(ran.error().rsplit(": ").next().unwrap(), @"nesting is over the limit of 250 levels; flatten the document [invalid-syntax]");
        }
    }
}

#[test]
fn alias_bombs_and_cycles_are_refused() {
    let levels =
        (0..30).map(|level| format!("k{0}: &a{0} [*a{level}, *a{level}, *a{level}]\n", level + 1));
    let bomb = format!("k0: &a0 [x]\n{}", levels.collect::<String>());
    insta::assert_snapshot!(run(&[], &bomb).error(), @"error: stdin: line 12: aliases expand past the limit of 400834 values for input of this size; use fewer [invalid-syntax]");
    let long_text = format!("a: &a {}\nb: [{}]\n", "x".repeat(100_000), "*a, ".repeat(1000));
    insta::assert_snapshot!(run(&[], &long_text).error(), @"error: stdin: line 2: aliases expand past the limit of 64 MiB; use fewer [invalid-syntax]");
    insta::assert_snapshot!(run(&[], "a: &a [*a]\n").error(), @"error: stdin: line 1: an alias is inside the value that it names; remove the cycle [invalid-syntax]");
}

#[test]
fn aliases_may_add_values_only_in_line_with_the_input() {
    let lists = |levels| {
        let list = |level| {
            let members = format!("*a{level}, ").repeat(10);
            format!("- &a{} {{kind: List, items: [{members}]}}\n", level + 1)
        };
        let first = "- &a0 {apiVersion: v1, kind: A, metadata: {name: c}}";
        format!("kind: List\nitems:\n{first}\n{}", (0..levels).map(list).collect::<String>())
    };
    run(&[], &lists(3)).quiet();
    assert_eq!(run(&[], &lists(5)).codes(), ["invalid-syntax"]);

    // Documents that are parsed in parallel share the one limit.
    let document = format!("a: &a [{}]\nb: [{}]\n---\n", "x, ".repeat(100), "*a, ".repeat(100));
    run(&[], &format!("{}{SERVICE}", document.repeat(10))).quiet();
    assert_eq!(run(&[], &document.repeat(200)).codes(), ["invalid-syntax"]);
}

#[test]
fn annotations_may_take_just_what_the_api_server_allows() {
    let with = |bytes| {
        format!(
            "{SERVICE}  annotations:\n    config.kubernetes.io/path: a.yaml\n    a: {}\n",
            "x".repeat(bytes)
        )
    };
    run(&["set.annotations.k=v"], &with(262_141)).quiet();
    let error = run(&["set.annotations.k=v"], &with(262_142)).error();
    insta::assert_snapshot!(error, @"error: Service web in a.yaml at metadata.annotations: the annotations would take 262145 bytes, over the limit of 262144; shorten or remove some [annotations-too-large]");
}

#[test]
fn annotations_count_with_what_their_aliases_stand_for() {
    let aliases: String = (0..30).map(|key| format!("    k{key}: *text\n")).collect();
    let input = format!("spec: &text {}\n{SERVICE}  annotations:\n{aliases}", "x".repeat(10_000));
    assert_eq!(run(&["set.annotations.k=v"], &input).codes(), ["annotations-too-large"]);
}

#[cfg(target_os = "linux")]
#[test]
fn oversized_input_is_refused_within_a_memory_cap() {
    let directory = Directory::with(&[]);
    let error = directory
        .sh("truncate -s 513M big.yaml; ulimit -d 100000; krm-annotate < big.yaml")
        .error();
    insta::assert_snapshot!("too_large", error);
    let endless = directory.sh("ulimit -d 100000; krm-annotate < <(yes 2>/dev/null)");
    assert_eq!((endless.status, endless.codes()), (1, vec!["io-error"]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_or_a_closed_pipe_is_an_error() {
    let directory = Directory::with(&[
        ("small.yaml", SERVICE),
        ("large.yaml", &format!("{SERVICE}---\n").repeat(20_000)),
    ]);
    for line in [
        "< small.yaml",
        "explain < small.yaml",
        "check < small.yaml",
        "diff small.yaml small.yaml",
        "schema",
        "completions bash",
        "--help",
    ] {
        let ran = directory.sh(&format!("krm-annotate {line} > /dev/full"));
        assert!(ran.status != 0 && !ran.stderr.contains("panicked"), "{line}: {ran:?}");
    }
    assert_eq!(directory.sh("krm-annotate < large.yaml | true").codes(), ["io-error"]);
    assert_eq!(directory.sh("krm-annotate < small.yaml 1< small.yaml").codes(), ["io-error"]);
    assert_eq!(directory.sh("krm-annotate nope=1 < small.yaml 2> /dev/full").status, 1);
}
