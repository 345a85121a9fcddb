//! `configChecksum`: what moves it, and who gets it.

mod consumption;
mod reloader;
mod resolution;
mod secrets;

use crate::support::*;

const ENV_FROM: &str = "{containers: [{name: c, envFrom: [{configMapRef: {name: a}}]}]}";

/// A source, whose `name` may go on with more metadata.
fn source(kind: &str, name: &str, payload: &str) -> String {
    format!("apiVersion: v1\nkind: {kind}\nmetadata: {{name: {name}}}\n{payload}\n---\n")
}

/// The Deployment `web`, with more metadata and this pod spec.
fn web(metadata: &str, pod_spec: &str) -> String {
    format!(
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: web, {metadata}}}\nspec:\n  template:\n    spec: {pod_spec}\n"
    )
}

#[track_caller]
fn checksum_of(sources: &str, pod_spec: &str) -> Option<String> {
    checksum(&run(&[], &(sources.to_owned() + &web("", pod_spec))).quiet(), "web")
}

#[test]
fn only_consumed_keys_count() {
    for pod_spec in [
        "{initContainers: [{name: c, env: [{name: X, valueFrom: {configMapKeyRef: {name: a, key: used}}}]}]}",
        "{volumes: [{name: v, configMap: {name: a, items: [{key: used, path: p}]}}]}",
        "{volumes: [{name: v, projected: {sources: [{configMap: {name: a, items: [{key: used, path: p}]}}]}}]}",
    ] {
        let with = |data| checksum_of(&source("ConfigMap", "a", data), pod_spec).unwrap();
        assert_eq!(with("data: {used: a, other: a}"), with("data: {other: b, more: c, used: a}"));
        assert_ne!(with("data: {used: a}"), with("data: {used: b}"));
        assert_ne!(with("data: {used: ''}"), with("data: {}"));
    }
}

#[test]
fn meaning_counts_and_spelling_does_not() {
    let with = |name, payload| checksum_of(&source("ConfigMap", name, payload), ENV_FROM).unwrap();
    let plain = with("a", "data: {k: \"hi\\n\", e: ''}");
    assert_eq!(
        plain,
        with(
            "a, labels: {version: '2'}, annotations: {x: z}",
            "immutable: true\ndata:\n  e:\n  k: |\n    hi"
        )
    );
    assert_eq!(plain, with("a", "binaryData: {k: aGkK}\ndata: {e: ~}"));
    assert_ne!(with("a", "data: {ab: c}"), with("a", "data: {a: bc}"));
    assert_eq!(
        Some(plain),
        checksum_of(
            &source("ConfigMap", "b", "data: {k: \"hi\\n\", e: ''}"),
            &ENV_FROM.replace("name: a", "name: b")
        )
    );
}

#[test]
fn swapped_contents_and_an_appearing_source_count() {
    let pod_spec = "{volumes: [{name: x, configMap: {name: a}}, {name: z, configMap: {name: b, optional: true}}]}";
    let with =
        |a, b| checksum_of(&(source("ConfigMap", "a", a) + &source("ConfigMap", "b", b)), pod_spec);
    assert_ne!(with("data: {k: one}", "data: {k: two}"), with("data: {k: two}", "data: {k: one}"));
    assert_ne!(
        with("data: {k: one}", ""),
        checksum_of(&source("ConfigMap", "a", "data: {k: one}"), pod_spec)
    );
}

#[test]
fn what_pods_do_not_consume_gives_no_checksum() {
    let data = "data: {k: dg==}";
    assert_eq!(checksum_of(&source("Secret", "a", data), "{imagePullSecrets: [{name: a}]}"), None);
    assert_eq!(checksum_of(&source("Secret", "a", data), ENV_FROM), None);
    for mark in ["config.kubernetes.io/local-config", "krm-annotate.dev/ignore"] {
        assert_eq!(
            checksum_of(
                &source("ConfigMap", &format!("a, annotations: {{{mark}: 'true'}}"), data),
                ENV_FROM
            ),
            None
        );
    }
}

#[test]
fn sources_can_be_added_and_ignored() {
    let sources = source("ConfigMap", "a, labels: {live: 'yes'}", "data: {k: v}")
        + &source("ConfigMap", "extra-bdg947hgcc", "data: {k: v}");
    let with = |spec, annotations: &str, pod_spec| {
        checksum(
            &settled(
                spec,
                &(sources.clone() + &web(&format!("annotations: {{{annotations}}}"), pod_spec)),
            ),
            "web",
        )
    };
    assert!(
        with("{}", "krm-annotate.dev/depends-on: 'Secret/absent, ConfigMap/extra'", "{}").is_some()
    );
    assert_eq!(with("{}", "krm-annotate.dev/ignore-sources: ConfigMap/a", ENV_FROM), None);
    assert_eq!(
        with("{configChecksum: {ignoreSources: [{labelSelector: live}]}}", "", ENV_FROM),
        None
    );
    assert!(
        with("{configChecksum: {ignoreSources: [{kind: Secret, name: a}]}}", "", ENV_FROM)
            .is_some()
    );
    assert_eq!(with("{configChecksum: {exclude: [{name: web}]}}", "", ENV_FROM), None);
    assert!(with("{configChecksum: {exclude: [{kind: ConfigMap}]}}", "", ENV_FROM).is_some());
}

#[test]
fn a_checksum_is_refreshed_and_dropped() {
    let input = source("ConfigMap", "a", "data: {k: old}") + &web("", ENV_FROM);
    let first = settled("{}", &input);
    assert_eq!(
        settled("{}", &edited(&first, "k: old", "k: new")),
        settled("{}", &edited(&input, "k: old", "k: new"))
    );
    assert_eq!(checksum(&settled("{}", first.split_once("---\n").unwrap().1), "web"), None);
}

#[test]
fn each_kind_gets_it_where_its_pods_do_or_not_at_all() {
    let template = format!("{{spec: {ENV_FROM}}}");
    let cases = [
        ("v1 Pod", ENV_FROM.to_owned(), Some("")),
        ("apps/v1 StatefulSet", format!("{{template: {template}}}"), Some("/spec/template")),
        (
            "batch/v1 CronJob",
            format!("{{jobTemplate: {{spec: {{template: {template}}}}}}}"),
            Some("/spec/jobTemplate/spec/template"),
        ),
        (
            "example.com/v1 Worker",
            format!("{{template: {{metadata: {{}}, spec: {ENV_FROM}}}}}"),
            Some("/spec/template"),
        ),
        (
            "serving.knative.dev/v1 Service",
            format!("{{template: {template}}}"),
            Some("/spec/template"),
        ),
        ("argoproj.io/v1alpha1 Rollout", "{workloadRef: {name: web}}".to_owned(), None),
        ("batch/v1 Job", format!("{{template: {template}}}"), None),
        ("keda.sh/v1alpha1 ScaledJob", format!("{{jobTargetRef: {{template: {template}}}}}"), None),
        ("monitoring.coreos.com/v1 Prometheus", "{configMaps: [a]}".to_owned(), None),
        (
            "argoproj.io/v1alpha1 Workflow",
            format!("{{templates: [{{containerSet: {ENV_FROM}}}]}}"),
            None,
        ),
    ];
    for (kind, spec, place) in cases {
        let (api_version, kind) = kind.split_once(' ').unwrap();
        let input = source("ConfigMap", "a", "")
            + &format!(
                "apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: x}}\nspec: {spec}\n"
            );
        let output = run(&[], &input).quiet();
        match place {
            Some(place) => assert!(
                annotation(objects(&output)[1].pointer(place).unwrap(), CHECKSUM).is_some(),
                "{kind}"
            ),
            None => assert_eq!(output, input),
        }
    }
}

#[test]
fn a_named_knative_template_is_skipped_with_a_warning() {
    let service = format!(
        "apiVersion: serving.knative.dev/v1\nkind: Service\nmetadata: {{name: x}}\nspec: {{template: {{metadata: {{name: x-1}}, spec: {ENV_FROM}}}}}\n"
    );
    let input = source("ConfigMap", "a", "") + &service;
    let ran = run(&[], &input);
    insta::assert_snapshot!(ran.stderr);
    assert_eq!(ran.ok(), input);
}

#[test]
fn rules_teach_new_templates_and_references() {
    let rules = "{rules: [{group: example.com, kind: Worker, podTemplates: [spec.pods], configMaps: [spec.settings]}]}";
    let worker = "apiVersion: example.com/v1\nkind: Worker\nmetadata: {name: x}\nspec: {settings: a, pods: {spec: {}}}\n";
    let with = |data| {
        annotation(&objects(&settled(rules, &(source("ConfigMap", "a", data) + worker)))[1]["spec"]["pods"], CHECKSUM).unwrap().to_owned()
    };
    assert_ne!(with("data: {k: a}"), with("data: {k: b}"));

    // A rule that repeats a built-in one changes no checksum.
    let input = source("ConfigMap", "a", "") + &web("", ENV_FROM);
    assert_eq!(
        settled(
            "{rules: [{group: apps, kind: Deployment, podTemplates: [spec.template]}]}",
            &input
        ),
        settled("{}", &input)
    );
}
