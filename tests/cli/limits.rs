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
        assert!(run(&[], &input).error().contains("nesting is over the limit of 250 levels"));
    }
}

#[test]
fn alias_bombs_and_cycles_are_refused() {
    let levels =
        (0..30).map(|level| format!("k{0}: &a{0} [*a{level}, *a{level}, *a{level}]\n", level + 1));
    let bomb = format!("k0: &a0 [x]\n{}", levels.collect::<String>());
    assert!(run(&[], &bomb).error().contains("aliases expand past the limit of 64 MiB"));
    assert!(
        run(&[], "a: &a [*a]\n")
            .error()
            .contains("line 1: an alias is inside the value that it names")
    );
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
    assert!(
        error.contains(
            "Service web in a.yaml at metadata.annotations: the annotations would take 262145 bytes"
        ),
        "{error}"
    );
}

#[test]
fn annotations_count_with_what_their_aliases_stand_for() {
    let aliases: String = (0..30).map(|key| format!("    k{key}: *text\n")).collect();
    let input = format!("spec: &text {}\n{SERVICE}  annotations:\n{aliases}", "x".repeat(10_000));
    let error = run(&["set.annotations.k=v"], &input).error();
    assert!(error.contains("the annotations would take 300082 bytes"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn oversized_input_is_refused_within_a_memory_cap() {
    let directory = Directory::with(&[]);
    let error = directory
        .sh("truncate -s 513M big.yaml; ulimit -d 100000; krm-annotate < big.yaml")
        .error();
    assert!(error.contains("over the limit of 512 MiB"), "{error}");
    let error = directory.sh("ulimit -d 100000; krm-annotate < <(yes 2>/dev/null)").error();
    assert!(error.contains("out of memory"), "{error}");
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
    assert!(
        directory
            .sh("krm-annotate < large.yaml | true")
            .error()
            .contains("cannot write the output")
    );
    assert!(
        directory
            .sh("krm-annotate < small.yaml 1< small.yaml")
            .error()
            .contains("cannot write the output")
    );
    assert_eq!(directory.sh("krm-annotate nope=1 < small.yaml 2> /dev/full").status, 1);
}
