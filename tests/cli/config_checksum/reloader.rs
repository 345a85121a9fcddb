//! Reloader's annotations.

use super::consumption::keys_that_count;
use super::{ENV_FROM, source, web};
use crate::support::*;

const RELOAD: &str = "configmap.reloader.stakater.com/reload";
const EXCLUDE: &str = "configmaps.exclude.reloader.stakater.com/reload";
const ONE_KEY: &str =
    "{containers: [{name: c, env: [{name: E, valueFrom: {configMapKeyRef: {name: a, key: x}}}]}]}";

fn annotated(own: &str, on_pod: &str, pod_spec: &str) -> String {
    let workload = web(&format!("annotations: {{{own}}}"), pod_spec);
    edited(
        &workload,
        "    spec:",
        &format!("    metadata: {{annotations: {{{on_pod}}}}}\n    spec:"),
    )
}

#[test]
fn a_reload_list_holds_patterns_for_whole_names() {
    for (list, expected) in [
        ("a", "xyz"),
        ("other, a", "xyz"),
        (".*", "xyz"),
        ("ab?", "xyz"),
        ("b|a", "xyz"),
        ("[a-c]", "xyz"),
        ("(, a", "xyz"),
        ("ab", "x"),
        ("a.+", "x"),
        ("A", "x"),
        ("", "x"),
    ] {
        let workload = annotated(&format!("{RELOAD}: '{list}'"), "", ONE_KEY);
        assert_eq!(keys_that_count(&["strict=true"], "", &workload), expected, "{list}");
    }
}

#[test]
fn the_template_speaks_only_where_the_workload_is_silent_and_excludes_nothing() {
    let (reload, exclude) = (&*format!("{RELOAD}: a"), &*format!("{EXCLUDE}: 'other, a'"));
    for (own, on_pod, expected) in [
        ("", reload, "xyz"),
        ("secret.reloader.stakater.com/reload: db", reload, "xyz"),
        ("reloader.stakater.com/auto: 'false'", reload, "x"),
        ("secret.reloader.stakater.com/reload: a", "", "x"),
        (exclude, reload, ""),
        ("", exclude, "x"),
        (&format!("{EXCLUDE}: '.*'"), "", "x"),
    ] {
        assert_eq!(
            keys_that_count(&[], "", &annotated(own, on_pod, ONE_KEY)),
            expected,
            "{own} / {on_pod}"
        );
    }
}

#[test]
fn an_ignored_source_does_not_count() {
    let workload = annotated(&format!("{RELOAD}: a"), "", ENV_FROM);
    assert_eq!(keys_that_count(&[], "reloader.stakater.com/ignore: 'true'", &workload), "");
    assert_eq!(keys_that_count(&[], "reloader.stakater.com/ignore: 'false'", &workload), "xyz");
}

#[test]
fn a_source_that_counts_whole_gains_no_slot() {
    let of = |own: &str, pod| {
        checksum(
            &run(
                &[],
                &(source("ConfigMap", "a", "data: {x: one, z: two}") + &annotated(own, "", pod)),
            )
            .quiet(),
            "web",
        )
        .unwrap()
    };
    let mounted = "{volumes: [{name: v, configMap: {name: a}}], containers: [{name: c, volumeMounts: [{name: v}]}]}";
    let reload = &format!("{RELOAD}: a");
    assert_eq!(of(reload, ENV_FROM), of("", ENV_FROM));
    assert_eq!(of(reload, &mounted.replace("{name: v}", "{name: v, subPath: x}")), of("", mounted));
}

#[test]
fn a_pattern_stays_in_its_namespace_and_sees_through_a_hash_suffix() {
    let has_checksum = |name: &str, namespace| {
        let workload = web(
            &format!("namespace: {namespace}, annotations: {{{RELOAD}: 'app.*, flags'}}"),
            "{}",
        );
        checksum(
            &run(&[], &(source("ConfigMap", name, "data: {x: one}") + &workload)).quiet(),
            "web",
        )
        .is_some()
    };
    assert!(has_checksum("app-one, namespace: shop", "shop"));
    assert!(has_checksum("app-one, namespace: shop", "''"));
    assert!(has_checksum("flags-gh2kmbcdtf", "shop"));
    assert!(!has_checksum("app-one, namespace: other", "shop"));
    assert!(!has_checksum("my-app", "shop"));
}
