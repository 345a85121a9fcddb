//! A dropped object is not listed while something that stays needs it.

use insta::assert_snapshot;

use super::{NOTHING, annotated, build, ours, owned_by, plain, stale, with};
use crate::support::*;

const LISTED: &str = "Secret prod/old\n";

fn pod_spec() -> Value {
    json!({
        "serviceAccountName": "old",
        "containers": [{"name": "a", "envFrom": [{"secretRef": {"name": "old"}}]}],
        "volumes": [{"name": "a", "persistentVolumeClaim": {"claimName": "old"}}],
    })
}

fn using_old(workload: Value) -> Value {
    with(workload, &["spec", "template", "spec"], pod_spec())
}

fn controlled(object: Value) -> Value {
    with(object, &["metadata", "ownerReferences"], json!([{"name": "web", "controller": true}]))
}

fn pod(phase: &str) -> Value {
    let pod = with(controlled(plain("v1 Pod prod/web-a")), &["spec"], pod_spec());
    with(pod, &["status", "phase"], json!(phase))
}

#[test]
fn a_build_that_is_not_applied_yet_frees_nothing() {
    let web = ours("apps/v1 Deployment prod/web");
    let mut live =
        ["v1 Secret prod/old", "v1 ServiceAccount prod/old", "v1 PersistentVolumeClaim prod/old"]
            .map(ours)
            .to_vec();
    let build = [web.clone()];
    assert_eq!(stale(&["--all"], &build, &live).quiet().lines().count(), 3);
    live.push(using_old(web));
    let ran = stale(&["--all"], &build, &live);
    assert_snapshot!(ran.stderr);
    assert_eq!(ran.ok(), NOTHING);
}

#[test]
fn the_build_counts_as_a_user() {
    let build = [using_old(ours("apps/v1 Deployment prod/web"))];
    assert_eq!(stale(&[], &build, &[ours("v1 Secret prod/old")]).ok(), NOTHING);
}

#[test]
fn only_what_stays_and_can_run_counts_as_a_user() {
    let deployment = || plain("apps/v1 Deployment prod/other");
    let set = || using_old(controlled(plain("apps/v1 ReplicaSet prod/web-1")));
    let job = |condition| {
        let status =
            json!({"startTime": "2025-01-01T00:00:00Z", "conditions": [{"type": condition}]});
        with(using_old(controlled(plain("batch/v1 Job prod/nightly-1"))), &["status"], status)
    };
    for (user, expected) in [
        (using_old(owned_by("billing", "apps/v1 Deployment prod/other")), NOTHING),
        (using_old(controlled(deployment())), NOTHING),
        (using_old(plain("apps/v1 ReplicaSet prod/bare")), NOTHING),
        (pod("Running"), NOTHING),
        (pod("Pending"), NOTHING),
        (pod("Unknown"), NOTHING),
        (pod("Succeeded"), LISTED),
        (pod("Failed"), LISTED),
        (with(set(), &["status", "conditions"], json!([{"type": "ReplicaFailure"}])), NOTHING),
        (job("Suspended"), NOTHING),
        (job("Complete"), LISTED),
        (set(), LISTED),
        (using_old(plain("apps/v1 Deployment dev/other")), LISTED),
        (annotated(deployment(), "krm-annotate.dev/ignore-sources", "Secret/old"), LISTED),
        (using_old(ours("apps/v1 Deployment prod/old")), "Deployment prod/old\nSecret prod/old\n"),
    ] {
        let live = [ours("v1 Secret prod/old"), user];
        assert_eq!(stale(&[], &build(), &live).ok(), expected, "{live:?}");
    }
}

#[test]
fn what_a_needed_object_needs_stays_too() {
    let account =
        with(ours("v1 ServiceAccount prod/old"), &["imagePullSecrets"], json!([{"name": "pull"}]));
    let sealed = ours("bitnami.com/v1alpha1 SealedSecret prod/old");
    let live = [ours("v1 Secret prod/pull"), account, sealed, pod("Running")];
    assert_eq!(stale(&[], &build(), &live[..3]).quiet().lines().count(), 3);
    assert_eq!(stale(&[], &build(), &live).ok(), NOTHING);
}

#[test]
fn all_spares_namespaces_definitions_and_roles_that_are_in_use() {
    let crd = ours("apiextensions.k8s.io/v1 CustomResourceDefinition widgets.example.com");
    let crd = with(crd, &["spec"], json!({"group": "example.com", "names": {"kind": "Widget"}}));
    let binding = plain("rbac.authorization.k8s.io/v1 RoleBinding dev/read");
    let binding = with(binding, &["roleRef"], json!({"kind": "ClusterRole", "name": "read"}));
    for (dropped, user) in [
        (ours("v1 Namespace staging"), ours("v1 Service staging/web")),
        (crd, plain("example.com/v1 Widget dev/a")),
        (ours("rbac.authorization.k8s.io/v1 ClusterRole read"), binding),
    ] {
        let live = [dropped, plain("v1 ServiceAccount staging/default"), user];
        assert_ne!(stale(&["--all"], &build(), &live[..2]).quiet(), NOTHING);
        assert_eq!(stale(&["--all"], &build(), &live).ok(), NOTHING);
    }
}

/// An object with its name for a uid, and these owners.
fn owned(object: Value, owners: &[&str]) -> Value {
    let uid = object["metadata"]["name"].clone();
    let owners = Vec::from_iter(owners.iter().map(|uid| json!({"uid": uid, "controller": true})));
    with(with(object, &["metadata", "uid"], uid), &["metadata", "ownerReferences"], json!(owners))
}

#[test]
fn the_pods_of_a_dropped_workload_count_only_if_it_stays() {
    let mut live = vec![
        ours("v1 Secret prod/old"),
        owned(ours("apps/v1 Deployment prod/api"), &[]),
        owned(plain("apps/v1 ReplicaSet prod/api-1"), &["api"]),
        owned(pod("Running"), &["api-1"]),
    ];
    assert_eq!(stale(&[], &build(), &live).quiet(), "Deployment prod/api\nSecret prod/old\n");
    let target = json!({"kind": "Deployment", "name": "api"});
    let scaler = plain("autoscaling/v2 HorizontalPodAutoscaler prod/api");
    live.push(with(scaler, &["spec", "scaleTargetRef"], target));
    let ran = stale(&[], &build(), &live);
    assert_eq!(ran.stdout, NOTHING);
    assert_snapshot!(ran.stderr);
}

#[test]
fn an_owner_stays_for_the_sake_of_what_kubernetes_would_delete_with_it() {
    let database = owned(ours("example.com/v1 Database prod/db"), &[]);
    let mut warnings = String::new();
    for dependent in
        ["v1 Secret prod/old", "v1 Service prod/web", "v1 PersistentVolumeClaim prod/data"]
    {
        // Joined dumps can have an object twice.
        let live = |owners| {
            [database.clone(), database.clone(), owned(plain(dependent), owners), pod("Running")]
        };
        let ran = stale(&[], &build(), &live(&["db"]));
        assert_eq!(ran.stdout, NOTHING);
        warnings += &ran.stderr;
        assert_eq!(stale(&[], &build(), &live(&["db", "other"])).quiet(), "Database prod/db\n");
    }
    assert_snapshot!(warnings);
    let live = [database, owned(plain("v1 PersistentVolumeClaim prod/data"), &["db"])];
    assert_eq!(stale(&["--all"], &build(), &live).quiet(), "Database prod/db\n");
}
