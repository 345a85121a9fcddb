//! Which section a change goes to, for each way of rolling out.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{diff, findings, rendered, with};
use crate::support::edits::{self, Edit, Verdict};
use crate::support::{Directory, Value, config, json, objects, read, repository};

const TEMPLATE: &str = "template: {spec: {containers: [{name: app, image: 'app:1', envFrom: [{secretRef: {name: db}}]}]}}";
const CLONE_SET: &str = "apps.kruise.io/v1alpha1 CloneSet";
const NEW_IMAGE: (&str, &str) = ("app:1", "app:2");
const NEW_CONFIG: (&str, &str) = ("password: first", "password: second");

/// A Secret, and an object named `app` with this `apiVersion` and `kind`.
fn manifests(kind: &str, spec: &str) -> String {
    let (api_version, kind) = kind.split_once(' ').unwrap();
    format!(
        "{{apiVersion: v1, kind: Secret, metadata: {{name: db}}, stringData: {{password: first}}}}\n---\n\
         {{apiVersion: {api_version}, kind: {kind}, metadata: {{name: app}}, spec: {{{}}}}}\n",
        spec.replace("TEMPLATE", TEMPLATE)
    )
}

/// The one finding must be in `section`, and end with `reason`.
#[track_caller]
fn assert_finding(old: &str, edit: (&str, &str), section: &str, reason: &str) {
    let found = findings(old, &with(old, &[edit]));
    let is_expected = |line: &String| line.starts_with(section) && line.ends_with(reason);
    assert!(found.len() == 1 && is_expected(&found[0]), "{found:?} for:\n{old}");
}

#[test]
fn a_new_image_rolls() {
    for (kind, spec) in [
        ("apps/v1 DaemonSet", "TEMPLATE"),
        (
            "apps/v1 StatefulSet",
            "replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}, TEMPLATE",
        ),
        (CLONE_SET, "replicas: 3, updateStrategy: {partition: 50%}, TEMPLATE"),
        ("argoproj.io/v1alpha1 Rollout", "TEMPLATE"),
        ("serving.knative.dev/v1 Service", "TEMPLATE"),
        ("apps.openshift.io/v1 DeploymentConfig", "TEMPLATE"),
        ("monitoring.coreos.com/v1 Prometheus", "image: 'app:1'"),
        ("v1 Pod", "containers: [{name: app, image: 'app:1'}]"),
    ] {
        assert_finding(&manifests(kind, spec), NEW_IMAGE, "rollouts", "from app:1 to app:2");
    }
}

#[test]
fn a_new_image_that_restarts_nothing_has_its_reason() {
    for (kind, spec, reason) in [
        ("batch/v1 CronJob", "jobTemplate: {spec: {TEMPLATE}}", "start later get the change"),
        ("apps/v1 ReplicaSet", "TEMPLATE", "start later get the change"),
        ("apps/v1 Deployment", "paused: true, TEMPLATE", "it is paused"),
        ("apps/v1 DaemonSet", "updateStrategy: {type: OnDelete}, TEMPLATE", "is OnDelete"),
        (
            "apps/v1 StatefulSet",
            "replicas: 3, updateStrategy: {rollingUpdate: {partition: 3}}, TEMPLATE",
            "holds back every replica",
        ),
        (
            "apps/v1 StatefulSet",
            "updateStrategy: {rollingUpdate: {partition: 1}}, TEMPLATE",
            "holds back every replica",
        ),
        ("apps.openshift.io/v1 DeploymentConfig", "triggers: [], TEMPLATE", "ConfigChange trigger"),
        (CLONE_SET, "replicas: 3, updateStrategy: {paused: true}, TEMPLATE", "it is paused"),
        (CLONE_SET, "updateStrategy: {rollingUpdate: {paused: true}}, TEMPLATE", "it is paused"),
        (CLONE_SET, "replicas: 3, updateStrategy: {partition: 3}, TEMPLATE", "every replica"),
        (CLONE_SET, "replicas: 3, updateStrategy: {partition: 100%}, TEMPLATE", "every replica"),
        (CLONE_SET, "updateStrategy: {partition: 1}, TEMPLATE", "every replica"),
    ] {
        assert_finding(&manifests(kind, spec), NEW_IMAGE, "noRestart", reason);
    }
}

#[test]
fn a_rollout_that_was_held_back_may_go_on() {
    let partition = "replicas: 5, updateStrategy: {rollingUpdate: {partition: 3}}, TEMPLATE";
    let sections = |kind, spec, edit| {
        let old = manifests(kind, spec);
        let found = findings(&old, &with(&old, &[edit]));
        Vec::from_iter(found.iter().flat_map(|line| line.split(' ').next())).join(" ")
    };
    for (kind, spec, edit, expected) in [
        ("apps/v1 Deployment", "paused: true, TEMPLATE", ("paused: true, ", ""), "mayRoll"),
        (
            "apps/v1 Deployment",
            "paused: true, TEMPLATE",
            ("true", "true, minReadySeconds: 1"),
            "other",
        ),
        (
            "apps/v1 DaemonSet",
            "updateStrategy: {type: OnDelete}, TEMPLATE",
            ("OnDelete", "RollingUpdate"),
            "mayRoll",
        ),
        ("apps/v1 StatefulSet", partition, ("partition: 3", "partition: 1"), "mayRoll"),
        ("apps/v1 StatefulSet", partition, ("partition: 3", "partition: 4"), "other"),
        ("apps/v1 StatefulSet", partition, ("replicas: 5", "replicas: 6"), "scaled"),
        (
            CLONE_SET,
            "replicas: 5, updateStrategy: {partition: 3}, TEMPLATE",
            ("partition: 3", ""),
            "mayRoll",
        ),
    ] {
        assert_eq!(sections(kind, spec, edit), expected, "{kind} {edit:?}");
    }
}

#[test]
fn new_config_alone_is_never_passed_over() {
    for (kind, spec, section, reason) in [
        ("batch/v1 Job", "TEMPLATE", "noRollout", "a Job does not run again"),
        ("batch/v1 CronJob", "jobTemplate: {spec: {TEMPLATE}}", "noRestart", "get the change"),
        (
            "monitoring.coreos.com/v1 Prometheus",
            "image: p, secrets: [db]",
            "noRestart",
            "by itself",
        ),
        ("v1 Pod", "volumes: [{secret: {secretName: db}}]", "noRollout", "is not restarted"),
        (
            "networking.k8s.io/v1 Ingress",
            "tls: [{secretName: db}]",
            "noRollout db",
            "spec.tls[0].secretName",
        ),
    ] {
        assert_finding(&manifests(kind, spec), NEW_CONFIG, section, reason);
    }
}

#[test]
fn config_behind_on_delete_is_flagged() {
    let old = manifests("apps/v1 DaemonSet", "updateStrategy: {type: OnDelete}, TEMPLATE");
    let found = findings(&old, &with(&old, &[NEW_IMAGE, NEW_CONFIG]));
    assert_eq!(
        found[0],
        "noRollout app: key password of Secret db changed | its pods are not replaced"
    );
    assert!(found[1].starts_with("noRestart app: image"), "{found:?}");
}

#[test]
fn a_package_install_rolls_when_its_spec_changes() {
    let old = manifests(
        "packaging.carvel.dev/v1alpha1 PackageInstall",
        "values: [{secretRef: {name: db}}]",
    );
    assert_finding(&old, NEW_CONFIG, "noRollout", "turn on versioned");
    let new = with(&old, &[NEW_CONFIG]).replace("name: db", "name: db-bbbbbbbbbb");
    assert_eq!(
        findings(&old, &new),
        [
            "rollouts app: key password of Secret db changed | versioned Secret db is now db-bbbbbbbbbb"
        ]
    );
}

#[test]
fn a_custom_resource_gets_no_defaults() {
    let spelled_out = ("spec: {containers", "spec: {dnsPolicy: ClusterFirst, containers");
    let rollout = manifests("argoproj.io/v1alpha1 Rollout", "TEMPLATE");
    assert_finding(&rollout, spelled_out, "rollouts", "spec.template.spec.dnsPolicy was added");
    let deployment = manifests("apps/v1 Deployment", "TEMPLATE");
    assert_finding(&deployment, spelled_out, "other", "which the server stores the same");
}

#[test]
fn knative_needs_a_new_revision_name() {
    let service = manifests("serving.knative.dev/v1 Service", "TEMPLATE");
    let named = with(&service, &[("template: {", "template: {metadata: {name: app-v1}, ")]);
    assert_finding(&named, NEW_IMAGE, "refused", "a new template name for any change");
    assert_finding(&named, ("app-v1", "app-v2"), "rollouts", "metadata.name changed");
}

#[test]
fn nothing_is_refused_that_the_deployer_makes_anew() {
    let job = manifests("batch/v1 Job", "TEMPLATE");
    assert_finding(&job, NEW_IMAGE, "refused", "its pod template is immutable");
    let hook =
        with(&job, &[("{name: app}", "{name: app, annotations: {helm.sh/hook: pre-upgrade}}")]);
    assert_finding(&hook, NEW_IMAGE, "noRestart", "the deployer makes it anew");
}

/// What the report says will happen under client-side and under server-side apply, for each edit
/// that it does not take to be quiet.
fn foretold(old: &str, new: &str) -> BTreeMap<usize, [Verdict; 2]> {
    let report: Value = serde_json::from_str(&diff(old, new, &["-o", "json"]).ok()).unwrap();
    let mut verdicts = BTreeMap::new();
    for (section, verdict) in [("rollouts", Verdict::Rolls), ("refused", Verdict::Refused)] {
        for finding in report[section].as_array().into_iter().flatten() {
            let index = edits::index_in(
                finding["namespace"]
                    .as_str()
                    .filter(|it| it.starts_with("edit"))
                    .or(finding["name"].as_str())
                    .unwrap(),
            );
            let slots = verdicts.entry(index).or_insert([Verdict::Quiet; 2]);
            for (slot, other_way) in
                slots.iter_mut().zip(["only with server-side", "only with client-side"])
            {
                if !finding["causes"].to_string().contains(other_way) {
                    *slot = verdict;
                }
            }
        }
    }
    verdicts
}

#[track_caller]
fn assert_agreement(edits: &[Edit], old: &str, new: &str) {
    let foretold = foretold(old, new);
    let wrong = edits.iter().enumerate().filter_map(|(index, edit)| {
        let found = foretold.get(&index).copied().unwrap_or([Verdict::Quiet; 2]);
        let expected =
            edit.verdicts.map(|it| if it == Verdict::Same { Verdict::Quiet } else { it });
        (found != expected).then(|| format!("{}: {found:?}, not {expected:?}", edit.description))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn it_agrees_with_the_api_server_on_each_rule() {
    let mut edits = edits::all();
    let backwards =
        edits.iter().filter(|edit| edit.verdicts[0] == Verdict::Same).map(|edit| Edit {
            description: format!("backwards, {}", edit.description),
            old: edit.new.clone(),
            new: edit.old.clone(),
            verdicts: edit.verdicts,
        });
    edits.extend(backwards.collect::<Vec<_>>());
    assert!(edits.len() > 400);
    let old = edits::stream(&edits, "edit", |edit| &edit.old);
    assert_agreement(&edits, &old, &edits::stream(&edits, "edit", |edit| &edit.new));
}

/// With every field made immutable, any difference at all would be a refusal.
#[test]
fn what_the_api_server_stores_alike_differs_in_no_field() {
    let mut edits = edits::all();
    edits.retain(|edit| edit.verdicts[0] == Verdict::Same);
    let old = edits::stream(&edits, "edit", |edit| &edit.old);
    let new = edits::stream(&edits, "edit", |edit| &edit.new);
    let rule = |object: Value| {
        let group = object["apiVersion"].as_str().unwrap().rsplit_once('/').unwrap_or_default().0;
        json!({"group": group, "kind": object["kind"], "immutable": ["*"]})
    };
    let rules = json!({"rules": Vec::from_iter(objects(&old).into_iter().map(rule))}).to_string();
    assert_eq!(refused_under(&rules, &old, &new), Value::Null);
    assert_ne!(
        refused_under(&rules, &old, &new.replace("minReplicas: 1", "minReplicas: 2")),
        Value::Null
    );
}

fn refused_under(spec: &str, old: &str, new: &str) -> Value {
    let directory = Directory::with(&[("config", &config(spec)), ("old", old), ("new", new)]);
    let report = directory.sh("krm-annotate diff old new --config config -o json").ok();
    serde_json::from_str::<Value>(&report).unwrap()["refused"].clone()
}

/// `verdicts.jsonl` was recorded on a Kubernetes 1.34.3 control plane with its controllers. Where
/// no pod could show the verdict, it is model-labelled.
#[test]
fn it_agrees_with_the_recorded_verdicts() {
    let documents = |objects: &Value| {
        let objects = objects.as_array().unwrap();
        let document = |mut object: Value| {
            // Objects that refer to each other keep their names.
            let field = if objects.len() > 1 { "namespace" } else { "name" };
            object["metadata"][field] = "NAME".into();
            format!("---\n{object}\n")
        };
        objects.iter().cloned().map(document).collect()
    };
    let edit = |line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let verdict = |field: &str| Verdict::deserialize(&case[field]).ok();
        let client_side = verdict("verdict").unwrap();
        Edit {
            description: case["name"].to_string(),
            old: documents(&case["old"]),
            new: documents(&case["new"]),
            verdicts: [client_side, verdict("serverSide").unwrap_or(client_side)],
        }
    };
    let lines = read(repository("tests/cases/apply/verdicts.jsonl"));
    let edits: Vec<Edit> = lines.lines().map(edit).collect();
    assert_eq!(edits.len(), 256);
    let old = rendered(&edits::stream(&edits, "edit", |edit| &edit.old));
    assert_agreement(&edits, &old, &rendered(&edits::stream(&edits, "edit", |edit| &edit.new)));
}

const RECREATE: (&str, &str) = ("spec: {template", "spec: {strategy: {type: Recreate}, template");

#[test]
fn a_verdict_for_one_kind_of_apply_says_so() {
    let old = manifests("apps/v1 Deployment", "TEMPLATE");
    insta::assert_snapshot!(findings(&old, &with(&old, &[NEW_IMAGE, RECREATE])).join("\n"), @"
    rollouts app: image of container app changed from app:1 to app:2 | it rolls only with client-side apply
    refused app: image of container app changed from app:1 to app:2 | spec.strategy.rollingUpdate must be removed for the type Recreate, even where it is a default (only with server-side apply)
    ");
}

#[test]
fn an_edit_that_apply_ignores_is_named() {
    let new = manifests("apps/v1 Deployment", "TEMPLATE");
    let old = with(&new, &[("{containers", "{serviceAccountName: admin, containers")]);
    insta::assert_snapshot!(findings(&old, &new).join("\n"), @"noRestart app: spec.template.spec.serviceAccountName was removed, but the API server restores it from the deprecated serviceAccount; set it to default");
    insta::assert_snapshot!(findings(&old, &with(&new, &[NEW_IMAGE])).join("\n"), @"rollouts app: image of container app changed from app:1 to app:2 | spec.template.spec.serviceAccountName was removed, but the API server restores it from the deprecated serviceAccount; set it to default");
}

#[test]
fn a_rule_makes_fields_of_any_kind_immutable() {
    let spec =
        "{rules: [{group: example.com, kind: Disk, immutable: ['spec.{zone,parts[].size}']}]}";
    let old = manifests("example.com/v1 Disk", "zone: a, parts: [{name: boot, size: 1}]");
    let refused = |edit| refused_under(spec, &old, &with(&old, &[edit]))[0]["causes"].clone();
    assert_eq!(refused(("zone: a", "zone: b")), json!(["spec.zone is immutable"]));
    assert_eq!(refused(("size: 1", "size: 2")), json!(["spec.parts[boot].size is immutable"]));
    assert_eq!(refused(("parts: [", "parts: [{name: swap, size: 2}, ")), Value::Null);
}
