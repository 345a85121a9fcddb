//! Codes, and `allow`.

use crate::support::{documents, resource_list, run, run_with};

/// Two Secrets that each get a warning.
const INPUT: &str = "\
apiVersion: v1
kind: Secret
metadata: {name: a, labels: {team: shop}}
data: {key: not base64}
---
apiVersion: v1
kind: Secret
metadata: {name: b}
data: {key: not base64}
";

#[test]
fn a_code_ends_the_line_and_is_a_tag_in_the_results() {
    let ran = run(&["buildChecksum=true"], &resource_list(INPUT, ""));
    insta::assert_snapshot!(ran.stderr.lines().next().unwrap(), @"warning: Secret a at data.key: the value is not base64, so the API server will refuse it; encode it [not-base64]");
    assert_eq!(documents(&ran.ok())[0]["results"][0]["tags"]["code"], "not-base64");
}

#[test]
fn an_allowed_warning_is_silent_and_passes_strict() {
    let strict = run(&["buildChecksum=true", "strict=true"], INPUT);
    assert_eq!((strict.status, strict.codes()), (1, vec!["not-base64"; 2]));
    run(&["buildChecksum=true", "strict=true", "allow=tag-unknown,not-base64"], INPUT).quiet();
}

#[test]
fn include_allows_a_code_for_some_objects() {
    for selector in ["{name: a}", "{labelSelector: team=shop}"] {
        let spec = format!(
            "{{buildChecksum: true, allow: [{{code: not-base64, include: [{selector}]}}]}}"
        );
        let ran = run_with(&spec, &resource_list(INPUT, ""));
        assert_eq!(ran.codes(), ["not-base64"]);
        assert_eq!(documents(&ran.ok())[0]["results"][0]["resourceRef"]["name"], "b");
    }
}

#[test]
fn only_known_warnings_and_notes_can_be_allowed() {
    insta::assert_snapshot!(run(&["allow=not-base46"], INPUT).error(), @"error: config: allow[0]: code: unknown value `not-base46`; did you mean `not-base64`? [invalid-config]");
    insta::assert_snapshot!(run(&["allow=invalid-field"], INPUT).error(), @"error: config: allow: `invalid-field` is an error; fix its cause instead [invalid-config]");
}
