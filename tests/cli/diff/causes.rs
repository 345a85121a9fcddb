//! Why a workload rolls, and which config changes roll nothing.

use insta::assert_snapshot;

use super::{OLD, findings, findings_after, rendered, with};
use crate::support::{documents, run};

const SETTINGS: &str = "metadata: {name: settings}";
const TOKEN: &str = "        - {name: TOKEN, value: first-token}\n";

#[test]
fn form_and_order_are_no_change() {
    let old = rendered(OLD);
    let as_json: Vec<String> = documents(&old).iter().rev().map(ToString::to_string).collect();
    assert_eq!(findings(&old, &as_json.join("\n---\n")), [""; 0]);
    let encoded = "data: {password: Y29ycmVjdC1ob3JzZS1iYXR0ZXJ5}\nstringData: {";
    assert_eq!(
        findings_after(&[("stringData: {password: correct-horse-battery, ", encoded)]),
        [""; 0]
    );
}

#[test]
fn a_key_rolls_those_that_consume_it() {
    assert_eq!(
        findings_after(&[("currency: EUR", "region: eu"), ("level: info", "level: debug")]),
        [
            "rollouts web: key currency of ConfigMap settings was removed \
             | key log-level of ConfigMap settings changed \
             | key region of ConfigMap settings was added",
            "rollouts worker: key log-level of ConfigMap settings changed",
        ]
    );
}

#[test]
fn many_keys_are_counted() {
    let keys: String = (10..21).map(|number| format!("k{number}: v, ")).collect();
    let found = findings_after(&[("currency: EUR", &format!("{keys}currency: EUR"))]);
    let end = "key k19 of ConfigMap settings was added | 1 more key of ConfigMap settings changed";
    assert!(found[0].ends_with(end), "{found:?}");
}

#[test]
fn a_source_that_comes_or_goes_is_a_cause() {
    let without = rendered(&with(OLD, &[("metadata: {name: db}", "metadata: {name: other}")]));
    assert_eq!(
        findings(&rendered(OLD), &without),
        [
            "rollouts web: Secret db was removed | Secret db is still required, so something else must make it",
            "other other: it was added"
        ]
    );
    assert_eq!(
        findings(&without, &rendered(OLD)),
        ["rollouts web: Secret db was added", "other other: it was removed"]
    );
}

#[test]
fn list_elements_go_by_their_names() {
    let env = "rollouts web: spec.template.spec.containers[web].env";
    assert_eq!(findings_after(&[("first-token", "x")]), [format!("{env}[TOKEN].value changed")]);
    assert_eq!(findings_after(&[(TOKEN, "")]), [format!("{env}[TOKEN] was removed")]);
    let first = format!("env:\n{TOKEN}");
    assert_eq!(
        findings_after(&[(TOKEN, ""), ("env:\n", &first)]),
        [format!("{env} changed order")]
    );
    assert_eq!(
        findings_after(&[
            ("- name: web\n", "- {name: proxy, image: envoy}\n      - name: web\n"),
            ("web:1.0", "web:1.1"),
        ]),
        ["rollouts web: spec.template.spec.containers[proxy] was added \
          | image of container web changed from shop/web:1.0 to shop/web:1.1"]
    );
}

#[test]
fn the_annotation_of_a_tag_gives_way_to_its_image() {
    let pinned = |tag: &str| format!("web:{tag}@sha256:{}", tag.repeat(64));
    let render = |tag| rendered(&with(OLD, &[("web:1.0", &pinned(tag))]));
    let (old, new) = (pinned("1"), pinned("2"));
    assert_eq!(
        findings(&render("1"), &render("2")),
        [format!("rollouts web: image of container web changed from shop/{old} to shop/{new}")]
    );
}

#[test]
fn a_checksum_that_changes_alone_is_named() {
    let found = findings(OLD, &rendered(OLD));
    assert_eq!(found[0], "rollouts web: its config checksum was added");
    let found = findings(&rendered(OLD), &rendered(OLD).replace("v1:", "v1:0"));
    assert!(found[0].starts_with("rollouts web: its config checksum changed, but no key"));
}

#[test]
fn a_versioned_source_rolls_every_reader() {
    let old = with(
        OLD,
        &[(
            SETTINGS,
            "metadata: {name: settings, annotations: {krm-annotate.dev/versioned: 'true'}}",
        )],
    );
    let new = with(&old, &[("EUR", "USD")]);
    let versioned = |strategy: &str| {
        let render = |text| run(&[&format!("versioned.strategy={strategy}")], text).ok();
        findings(&render(&old), &render(&new))
    };
    let key = "rollouts web: key currency of ConfigMap settings changed";
    let by_hash = versioned("hash");
    assert_eq!(by_hash.len(), 2, "{by_hash:?}");
    assert!(by_hash[0].starts_with(&format!("{key} | versioned ConfigMap settings-")));
    assert!(by_hash[1].starts_with("rollouts worker: versioned ConfigMap settings-"));
    assert_eq!(by_hash[1].matches(" | ").count(), 0);

    let by_kapp = "kapp will make a new version of ConfigMap settings";
    assert_eq!(
        versioned("kapp"),
        [format!("{key} | {by_kapp}"), format!("rollouts worker: {by_kapp}")]
    );
}

#[test]
fn two_versions_side_by_side_are_not_taken_for_each_other() {
    let both = "[{configMapRef: {name: v-bbbbbbbbbb}}, {configMapRef: {name: v-cccccccccc}}]";
    let old = with(OLD, &[("[{configMapRef: {name: settings}}]", both)]);
    assert_eq!(
        findings(&old, &with(&old, &[("replicas: 2", "replicas: 3")])),
        ["scaled web: replicas changed from 2 to 3"]
    );
}

#[test]
fn config_that_rolls_nothing_is_flagged_with_the_reason() {
    assert_eq!(
        findings(OLD, &with(OLD, &[("EUR", "USD")])),
        ["noRollout web: key currency of ConfigMap settings changed \
          | its pod template is the same; render both sides with configChecksum"]
    );
    assert_eq!(
        findings_after(&[("main.json: one", "main.json: two")]),
        ["noRollout web: key main.json of ConfigMap dashboards changed \
          | ConfigMap dashboards: it is listed in krm-annotate.dev/ignore-sources"]
    );
}

#[test]
fn a_key_that_nobody_reads_is_flagged_beside_one_that_rolls() {
    assert_eq!(
        findings_after(&[("correct-horse", "other"), ("first-comment", "other")]),
        [
            "rollouts web: key password of Secret db changed",
            "noRollout db: key comment of Secret db changed | no workload in the render consumes this",
        ]
    );
}

#[test]
fn a_key_that_an_added_workload_reads_is_not_flagged() {
    let found = findings_after(&[
        ("first-comment", "other"),
        ("{name: agent}", "{name: reader}"),
        ("agent:1.0\"", "agent:1.0\", envFrom: [{secretRef: {name: db}}]"),
    ]);
    assert_eq!(
        found,
        ["added reader: ", "removed agent: ", "other db: key comment of Secret db changed"]
    );
}

#[test]
fn a_stand_in_speaks_for_its_secret() {
    let external = "apiVersion: external-secrets.io/v1\nkind: ExternalSecret\nmetadata: {name: db}\n\
                    spec: {dataFrom: [{extract: {key: first}}]}";
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n\
                  stringData: {password: correct-horse-battery, comment: first-comment}";
    let old = with(OLD, &[(secret, external)]);
    let new = with(&old, &[("key: first", "key: second")]);
    assert_eq!(
        findings(&rendered(&old), &rendered(&new)),
        ["rollouts web: what Secret db is made from changed \
          | new pods may start before Secret db is updated; versioned prevents that"]
    );
}

/// The findings for a Deployment with this `pod` spec, once `edit` is made to its ConfigMap `c`.
fn findings_for_pod(annotations: &str, pod: &str, edit: (&str, &str)) -> String {
    let old = format!(
        "{{apiVersion: v1, kind: ConfigMap, metadata: {{name: c}}, data: {{a: one, b: one}}}}\n---\n\
         {{apiVersion: apps/v1, kind: Deployment, metadata: {{name: web, annotations: {{{annotations}}}}}, \
           spec: {{template: {{spec: {{{pod}}}}}}}}}"
    );
    findings(&rendered(&old), &rendered(&with(&old, &[edit]))).join("\n")
}

#[test]
fn each_key_that_does_not_count_has_its_reason() {
    let volume = "volumes: [{name: v, configMap: {name: c}}]";
    let by_path = "containers: [{name: web, volumeMounts: [{name: v, mountPath: /a, subPath: a}]}]";
    let after = |edit| findings_for_pod("", &format!("{volume}, {by_path}"), edit);
    assert_snapshot!(after(("b: one", "b: two")), @"noRestart web: key b of ConfigMap c changed | no subPath mounts that");
    assert_snapshot!(after(("a: one, b: one", "a: two, b: two")), @"rollouts web: key a of ConfigMap c changed");
    assert_snapshot!(after(("a: one, ", "")), @"rollouts web: key a of ConfigMap c was removed | its config checksum was removed");

    let sidecar = "containers: [{name: r, image: configmap-reload, volumeMounts: [{name: v, mountPath: /c}]}]";
    assert_snapshot!(findings_for_pod("", &format!("{volume}, {sidecar}"), ("one", "two")), @"noRestart web: key a of ConfigMap c changed | ConfigMap c: a sidecar reloads it");
}

#[test]
fn a_hook_for_install_alone_has_depends_on_as_its_fix() {
    let hook = "metadata: {name: db, annotations: {helm.sh/hook: pre-install}}";
    let old = with(OLD, &[("metadata: {name: db}", hook)]);
    let new = with(&old, &[("correct-horse", "other")]);
    assert_snapshot!(findings(&rendered(&old), &rendered(&new)).join("\n"), @"noRollout web: key password of Secret db changed | Secret db: it is a hook that Helm does not apply on upgrade; Argo CD and kubectl do, so with those list it in krm-annotate.dev/depends-on");
}

#[test]
fn a_source_that_is_marked_to_be_ignored_is_still_told() {
    let marked = "metadata: {name: db, annotations: {krm-annotate.dev/ignore: 'true'}}";
    let old = with(OLD, &[("metadata: {name: db}", marked)]);
    let new = with(&old, &[("correct-horse", "other")]);
    assert_snapshot!(findings(&rendered(&old), &rendered(&new)).join("\n"), @"noRollout web: key password of Secret db changed | Secret db: it is annotated krm-annotate.dev/ignore");
}

#[test]
fn reloader_may_restart_a_workload_for_a_key_that_it_does_not_read() {
    let pod = "containers: [{name: web, env: [{name: A, valueFrom: {configMapKeyRef: {name: c, key: a}}}]}]";
    let after = |edit| findings_for_pod("reloader.stakater.com/auto: 'true'", pod, edit);
    assert_snapshot!(after(("b: one", "b: two")), @"mayRoll web: key b of ConfigMap c changed | ConfigMap c: Reloader is asked to restart the pods at any change to it");
    assert_snapshot!(after(("a: one", "a: two")), @"rollouts web: key a of ConfigMap c changed");
}
