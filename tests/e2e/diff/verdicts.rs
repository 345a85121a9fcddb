//! The verdicts in `tests/cases/apply/edits.yaml` are those of a real control plane.
//! `tests/cli/diff/verdicts.rs` holds `diff` to them.
//!
//! Each edit gets its own copy of its object, so that one apply tries them all.

use std::collections::{BTreeMap, BTreeSet};

use crate::cluster::Cluster;
use crate::support::edits::{self, Edit, Verdict};
use crate::support::{Value, json, objects};

const EXPANDABLE_CLASS: &str = "{apiVersion: storage.k8s.io/v1, kind: StorageClass, \
    metadata: {name: expandable}, provisioner: example.com/a, allowVolumeExpansion: true}";

#[test]
fn the_recorded_verdicts_are_those_of_the_api_server() {
    let (cluster, edits) = (Cluster::start(), edits::all());
    cluster.apply(&format!("---\n{EXPANDABLE_CLASS}"));
    let mut wrong = Vec::new();
    for (way, (prefix, apply)) in
        [("client", "apply"), ("server", "apply --server-side")].iter().enumerate()
    {
        for (edit, found) in edits.iter().zip(observe(&cluster, &edits, prefix, apply)) {
            // An edit that the server ignores is quiet, but unlike `Same` it asks for a change.
            let recorded = edit.verdicts[way];
            if found != recorded && (found, recorded) != (Verdict::Same, Verdict::Quiet) {
                wrong.push(format!("{}: {found:?} under {apply}", edit.description));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn observe(cluster: &Cluster, edits: &[Edit], prefix: &str, apply: &str) -> Vec<Verdict> {
    let old = edits::stream(edits, prefix, |edit| &edit.old);
    let new = edits::stream(edits, prefix, |edit| &edit.new);
    let apply = format!("{apply} -o name -f -");
    cluster.kubectl(&apply, &old).ok();
    bind_claims(cluster, &old);
    cluster.kubectl("wait --for condition=established crd --all", "").ok();

    let before = settled(cluster, &old);
    let taken = cluster.kubectl(&apply, &new).stdout;
    let taken: BTreeSet<usize> =
        taken.lines().map(|line| edits::index_in(line.split('/').nth(1).unwrap())).collect();
    let after = settled(cluster, &old);
    let verdict = |index| match (&before[&index], &after[&index]) {
        _ if !taken.contains(&index) => Verdict::Refused,
        (before, after) if content(before) == content(after) => Verdict::Same,
        (before, after) if replaces_pods(before, after) => Verdict::Rolls,
        _ => Verdict::Quiet,
    };
    (0..edits.len()).map(verdict).collect()
}

/// Stands in for the controller of volumes.
fn bind_claims(cluster: &Cluster, manifests: &str) {
    let claims = objects(manifests).into_iter().filter(|it| it["kind"] == "PersistentVolumeClaim");
    let bound = claims.map(|mut claim| {
        claim["status"] =
            json!({"phase": "Bound", "capacity": claim["spec"]["resources"]["requests"]});
        format!("{claim}\n")
    });
    let apply = "apply --server-side --subresource status --field-manager volumes -f -";
    cluster.kubectl(apply, &bound.collect::<String>()).ok();
}

/// The live objects by the index of their edit, once the Deployment controller has seen them.
fn settled(cluster: &Cluster, manifests: &str) -> BTreeMap<usize, Value> {
    cluster.replica_set_owners();
    let live = objects(&cluster.kubectl("get -o json -f -", manifests).ok());
    live.into_iter()
        .map(|it| (edits::index_in(it["metadata"]["name"].as_str().unwrap()), it))
        .collect()
}

fn content(object: &Value) -> Value {
    let mut content = object.clone();
    content["metadata"] = object["metadata"]["labels"].clone();
    content["status"] = Value::Null;
    content
}

/// Only the Deployment controller runs. The others are judged by the fields that they act on.
fn replaces_pods(before: &Value, after: &Value) -> bool {
    let changed = |pointer: &str| before.pointer(pointer) != after.pointer(pointer);
    let (spec, strategy) = (&after["spec"], &after["spec"]["updateStrategy"]);
    match after["kind"].as_str().unwrap() {
        _ if strategy["type"] == "OnDelete" => false,
        "Deployment" => changed("/metadata/annotations/deployment.kubernetes.io~1revision"),
        "DaemonSet" => changed("/metadata/annotations/deprecated.daemonset.template.generation"),
        "StatefulSet" => {
            let is_held =
                strategy["rollingUpdate"]["partition"].as_u64() >= spec["replicas"].as_u64();
            changed("/spec/ordinals/start") || changed("/spec/template") && !is_held
        }
        "Pod" => changed("/spec/containers/0/image"),
        _ => false,
    }
}
