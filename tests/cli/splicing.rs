//! The exact bytes of edits, in each style.

use crate::support::{documents, oracle, run};

const HEAD: &str = "apiVersion: v1\nkind: Service\n";

/// `before` and `after` are the text after a Service's `kind`.
#[track_caller]
fn assert_edit(argument: &str, before: &str, after: &str) {
    for text in [before, after] {
        assert_eq!(run(&[argument], &format!("{HEAD}{text}")).quiet(), format!("{HEAD}{after}"));
    }
}

#[track_caller]
fn assert_set(before: &str, after: &str) {
    assert_edit("set.annotations.k=v", before, after);
}

#[test]
fn missing_null_and_empty_annotations_are_filled_in() {
    assert_set(
        "metadata:\n    name: a # c\n\nspec: {}\n",
        "metadata:\n    name: a # c\n    annotations:\n        k: v\n\nspec: {}\n",
    );
    assert_set(
        "metadata:\n  annotations: # c\n  name: a\n",
        "metadata:\n  annotations: # c\n    k: v\n  name: a\n",
    );
    assert_set(
        "metadata:\n  annotations: ~ # c\n  name: a\n",
        "metadata:\n  annotations: # c\n    k: v\n  name: a\n",
    );
    assert_set(
        "metadata:\n  name: a\n  annotations: {}\n",
        "metadata:\n  name: a\n  annotations: {k: v}\n",
    );
    assert_set("metadata: {name: a}\n", "metadata: {name: a, annotations: {k: v}}\n");
    assert_set("metadata:\r\n  name: a", "metadata:\r\n  name: a\r\n  annotations:\r\n    k: v");
}

#[test]
fn a_replaced_value_keeps_its_quotes_and_comment() {
    let with = |value: &str| {
        format!("metadata:\n  name: a\n  annotations:\n    k: {value} # kpt-set: ${{k}}\n")
    };
    for (old, new) in [("old", "v"), ("'old'", "'v'"), ("\"old\"", "\"v\""), ("!!int 3", "v")] {
        assert_set(&with(old), &with(new));
    }
    assert_edit("set.annotations.k=3", &with("3"), &with("\"3\""));
}

/// Lookups first compare a key's length and last byte.
#[test]
fn keys_that_look_alike_are_told_apart() {
    let with = |entries: &str| format!("metadata: {{name: a, annotations: {{{entries}}}}}\n");
    for (before, after) in [("bk: v", "bk: v, ak: v"), ("ak: old, bk: v", "ak: v, bk: v")] {
        assert_edit("set.annotations.ak=v", &with(before), &with(after));
    }
}

#[test]
fn a_block_scalar_at_the_very_end_keeps_its_value() {
    assert_set(
        "metadata:\n  name: a\n  annotations:\n    z: |\n      text",
        "metadata:\n  name: a\n  annotations:\n    k: v\n    z: |\n      text",
    );
}

#[test]
fn lines_of_text_are_a_literal_unless_that_would_swallow_a_comment() {
    let before = "metadata:\n  name: a\n  annotations:\n    a: b\n";
    assert_edit(
        "set.annotations.k=one\ntwo\n",
        before,
        &format!("{before}    k: |\n      one\n      two\n"),
    );
    let with = |value: &str| format!("{before}    k: {value}\n      # deep\n");
    assert_edit("set.annotations.k=one\ntwo\n", &with("old"), &with("\"one\\ntwo\\n\""));
}

#[test]
fn a_comment_stays_with_the_value_that_it_is_indented_under() {
    let labels = "metadata:\n  name: a\n  labels:\n    a: b\n\n    # c: d\n";
    assert_set(
        &format!("{labels}# spec:\n"),
        &format!("{labels}  annotations:\n    k: v\n# spec:\n"),
    );
}

#[test]
fn an_edit_to_an_anchor_or_an_alias_stays_in_its_place() {
    assert_set(
        "metadata:\n  name: a\n  annotations: &a\n    x: z\nspec:\n  selector: *a # c\n",
        "metadata:\n  name: a\n  annotations: &a\n    x: z\n    k: v\nspec:\n  selector: # c\n    x: z\n",
    );
    assert_set(
        "metadata:\n  name: a\n  labels: &l {x: z}\n  annotations: *l\n",
        "metadata:\n  name: a\n  labels: &l {x: z}\n  annotations:\n    x: z\n    k: v\n",
    );
}

#[test]
fn a_merged_key_is_overridden_or_its_merge_dissolved() {
    let head = "metadata:\n  name: a\n  labels: &l {k: old, x: z}\n  annotations:\n";
    assert_set(&format!("{head}    <<: *l\n"), &format!("{head}    <<: *l\n    k: v\n"));
    // kubectl lets a later merge win, and kustomize does not. After the merge, both agree.
    assert_set(&format!("{head}    k: v\n    <<: *l\n"), &format!("{head}    <<: *l\n    k: v\n"));
    assert_edit(
        "remove.keys=k",
        &format!("{head}    <<: *l\n    own: b\n"),
        &format!("{head}    own: b\n    x: z\n"),
    );
}

#[test]
fn removing_takes_every_repeat_and_keeps_comments() {
    let remove = |before: &str, after: &str| {
        assert_edit(
            "remove.keys=k",
            &format!("metadata:\n  name: a\n{before}"),
            &format!("metadata:\n  name: a\n{after}"),
        )
    };
    remove(
        "  annotations:\n    k: 1\n    # about x\n    x: z\n    k: 2\n",
        "  annotations:\n    # about x\n    x: z\n",
    );
    remove("  annotations:\n    k: |\n      text\n\nspec: {}\n", "\nspec: {}\n");
    remove("  annotations: # why\n    k: v\n", "  annotations: {} # why\n");
    remove("  annotations: {k: v, x: z}\n", "  annotations: {x: z}\n");
    remove("  annotations: {x: z, k: v}\n", "  annotations: {x: z}\n");
}

#[test]
fn json_stays_json_in_its_own_layout() {
    let compact = r#"{"apiVersion":"v1","kind":"Service","metadata":{"name":"a"}}"#;
    let edited = compact.replace(r#""a"}"#, r#""a","annotations":{"k":"v"}}"#);
    assert_eq!(
        run(&["set.annotations.k=v"], &format!("{compact}{compact}\n")).quiet(),
        format!("{edited}{edited}\n")
    );
    let indented = |text: &str| {
        format!("{:#}\n", documents(text)[0]).replace("  ", "\t").replace('\n', "\r\n")
    };
    assert_eq!(run(&["set.annotations.k=v"], &indented(compact)).quiet(), indented(&edited));
}

#[test]
fn what_yaml_1_1_would_misread_is_quoted() {
    for value in [
        "yes",
        "n",
        "1.10",
        "0644",
        "1234e56",
        "12e4567",
        "2024-01-02",
        "12:30",
        "~",
        "<<",
        "=",
        "",
    ] {
        let after = format!("metadata:\n  name: a\n  annotations:\n    \"on\": \"{value}\"\n");
        assert_edit(&format!("set.annotations.on={value}"), "metadata:\n  name: a\n", &after);
    }
}

#[test]
fn what_go_yaml_writes_is_read_as_it_reads_it() {
    let checksum = |data: &str| {
        let input = format!(
            "apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: &name c}}\ndata:\n{data}---\napiVersion: apps/v1\nkind: Deployment\n\
             metadata: {{name: web}}\nspec: {{template: {{spec: {{volumes: [{{configMap: {{name: c}}}}]}}}}}}\n"
        );
        let output = run(&[], &input).quiet();
        assert!(output.contains(data));
        crate::support::checksum(output.split_once("---\n").unwrap().1, "web").unwrap()
    };
    assert_eq!(checksum("  k: 'a\u{2028}    b'\n"), checksum("  k: \"a\\Lb\"\n"));
    assert_eq!(
        checksum("  k: |\n    a\n\u{2029}    b\u{2028}  z: c\n"),
        checksum("  k: \"a\\n\\Pb\\L\"\n  z: c\n")
    );
    assert_eq!(checksum("  k: \"a\u{85}b\"\n"), checksum("  k: a b\n"));
    assert_eq!(checksum("  *name: 'a *name: b'\n"), checksum("  c: \"a \\x2aname: b\"\n"));
    assert_eq!(checksum("  k: !!binary aGk=\n"), checksum("  k: hi\n"));
}

#[test]
fn json_may_have_what_yaml_may_not() {
    let long = "k".repeat(2000);
    let input = format!(
        r#"{{"apiVersion":"v1","kind":"Service","{long}":"{}\ud83d\ude00","metadata":{{"name":"a"}}}}"#,
        '\u{7f}'
    );
    assert_eq!(
        run(&["set.annotations.k=v"], &input).quiet(),
        input.replace(r#""a"}"#, r#""a","annotations":{"k":"v"}}"#)
    );
}

#[test]
fn findings_of_the_fuzzer_stay_fixed() {
    // Each text with many sequences of edits.
    for text in [
        "only: \"a\n  b\"\n",
        "m:\n  a: b\nm:\n  c: d\n",
        "~: ~\n",
        "a: 1\n \t\nb: 2\n",
        "a: b\n...\n",
        "\u{c} {}",
        "{}\n {}\n",
        "? a\n:b:\n",
        "{a: , b: c}",
        "{\"a\":{1.2.3}}",
        "{\na,---\nb: c}",
        "{\"a\":1,b:,c: d}",
        "<<:\n  k: |\n    x",
        "{\"a\":#c\n,\"b\":#d\n}",
        "a: &x {b: 1, c: 2}\nd:\n-   *x\n",
        "a: >\n b\r\n\u{feff}---\nc: |+\n d\n---\n\u{feff}e: f\n",
        "a: #---\n\u{feff}",
    ] {
        oracle::check_tree(text);
        for seed in 0..500_u32 {
            let choices = [
                seed.wrapping_mul(0x9e37_79b9),
                seed.wrapping_mul(0x85eb_ca6b),
                seed.wrapping_mul(0xc2b2_ae35),
            ]
            .map(u32::to_be_bytes)
            .concat();
            oracle::check_splice(text, &mut oracle::Tape(choices.iter()));
        }
    }
}

#[test]
fn files_from_windows_can_be_joined() {
    let (before, after) =
        ("metadata:\r\n  name: a\r\n", "metadata:\r\n  name: a\r\n  annotations:\r\n    k: v\r\n");
    for joint in ["---\r\n\u{feff}", "\u{feff}---\r\n"] {
        assert_set(&[before, joint, HEAD, before].concat(), &[after, joint, HEAD, after].concat());
    }
}

#[test]
fn a_joined_file_may_follow_a_block_scalar() {
    let before = "metadata:\n  name: a\n  annotations:\n    note: |\n      text\n";
    let after = [before, "    k: v\n"].concat();
    for joint in ["---\n\u{feff}", "\u{feff}---\n", "\u{feff}---\n\u{feff}"] {
        assert_set(
            &[before, joint, HEAD, before].concat(),
            &[&after, joint, HEAD, &after].concat(),
        );
    }
}
