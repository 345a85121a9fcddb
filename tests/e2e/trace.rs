//! `trace` on what a real API server and its controllers make of several rollouts.

use crate::cluster::{Cluster, wait_until};
use crate::support::*;

const DUMP: &str = "get deploy,sts,ds,rs,controllerrevisions,pods,cm,secrets -o json";
const KINDS: [&str; 3] = ["DaemonSet", "Deployment", "StatefulSet"];
const SETTINGS: [&str; 6] = [
    "images=true",
    "configChecksum.record=true",
    "ownership.owner=shop",
    "origin.repo=https://example.com/shop.git",
    "origin.ref=v1",
    "secretKey.env=PATH",
];

/// A workload of each kind. The render states no namespace.
fn shop(version: u8, mode: &str, password: &str) -> String {
    let image = format!("example.com/web:1.{version}@sha256:{}", version.to_string().repeat(64));
    let workload = |kind| {
        format!(
            "---\napiVersion: apps/v1\nkind: {kind}\nmetadata: {{name: web}}\nspec:\n  selector: {{matchLabels: {{app: {kind}}}}}\n  \
             template:\n    metadata: {{labels: {{app: {kind}}}}}\n    spec:\n      containers:\n      - name: web\n        image: {image}\n        \
             envFrom: [{{configMapRef: {{name: settings}}}}, {{secretRef: {{name: db}}}}]\n"
        )
    };
    format!(
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: settings}}\ndata: {{mode: {mode}}}\n---\n\
         apiVersion: v1\nkind: Secret\nmetadata: {{name: db}}\nstringData: {{password: {password}}}\n{}",
        KINDS.map(workload).concat()
    )
}

fn wait_for_revisions(cluster: &Cluster, count: usize) {
    wait_until("each workload has its revision", || {
        cluster.get("rs,controllerrevisions").len() == 3 * count
    });
}

/// The report's workloads, by kind.
fn trace(cluster: &Cluster, dump: &str, arguments: &[&str]) -> Vec<Value> {
    let dump = cluster.kubectl(dump, "").ok();
    let report = run(&[&["trace", "-o", "json"], arguments].concat(), &dump).quiet();
    let text = run(&[&["trace"], arguments].concat(), &dump).quiet();
    for secret in ["hunter", "aHVudGVy"] {
        assert!(!report.contains(secret) && !text.contains(secret));
    }
    let mut workloads = documents(&report)[0]["workloads"].as_array().unwrap().clone();
    workloads.sort_by_key(|workload| workload["kind"].to_string());
    workloads
}

fn states(workloads: &[Value]) -> Vec<&str> {
    workloads.iter().map(|workload| workload["config"].as_str().unwrap()).collect()
}

#[test]
fn it_gives_each_version_origin_and_cause() {
    let cluster = Cluster::with_all_workloads();
    let renders = [
        shop(1, "slow", "hunter1"),
        shop(2, "slow", "hunter1"),
        shop(2, "fast", "hunter1"),
        shop(2, "fast", "hunter2"),
    ];
    for (count, render) in (1..).zip(&renders) {
        cluster.apply(&run(&SETTINGS, render).ok());
        wait_for_revisions(&cluster, count);
    }
    cluster.kubectl("rollout restart deploy/web sts/web ds/web", "").ok();
    wait_for_revisions(&cluster, 5);
    // A new origin is copied to the ReplicaSet that is there, and is the cause of nothing.
    cluster.apply(
        &run(
            &SETTINGS.map(|it| if it == "origin.ref=v1" { "origin.ref=v2" } else { it }),
            &renders[3],
        )
        .ok(),
    );
    cluster.replica_set_owners();

    let workloads = trace(&cluster, DUMP, &SETTINGS);
    assert_eq!(Vec::from_iter(workloads.iter().map(|it| &it["kind"])), KINDS);
    let image = |version: u8| {
        format!("example.com/web:1.{version}@sha256:{}", version.to_string().repeat(64))
    };
    for workload in &workloads {
        assert_eq!(
            workload["images"][0],
            json!({"container": "web", "image": image(2), "version": "1.2"})
        );
        assert_eq!(
            workload["origin"],
            json!({"repo": "https://example.com/shop.git", "ref": "v2", "path": null})
        );
        assert_eq!(workload["owner"], "shop");
        let history = workload["history"].as_array().unwrap();
        assert!(history.iter().all(|entry| entry["time"].is_string()));
        let causes = Vec::from_iter(history.iter().map(|it| json!([it["revision"], it["causes"]])));
        let new_image = format!("image of container web changed from {} to {}", image(1), image(2));
        let expected = json!([
            [5, ["it was restarted with kubectl rollout restart"]],
            [4, ["Secret db changed"]],
            [3, ["ConfigMap settings changed"]],
            [2, [new_image]],
            [1, []],
        ]);
        assert_eq!(Value::from(causes), expected, "{}", workload["kind"]);
    }
    // No pod ever gets ready here, so the StatefulSet's is still the first. There is no node for the DaemonSet's.
    assert_eq!([states(&workloads)[0], states(&workloads)[2]], ["current", "outdated"]);
    assert_eq!(
        workloads[2]["images"][1],
        json!({"container": "web", "image": image(1), "version": "1.1", "old": true})
    );
    assert_eq!(trace(&cluster, DUMP, &["--for", "pod/web-0"]).len(), 1);
}

#[test]
fn it_finds_pods_that_run_older_config_than_is_live() {
    let cluster = Cluster::with_all_workloads();
    cluster.apply(&run(&[], &shop(1, "slow", "hunter1")).ok());
    wait_until("the pods are there", || cluster.get("pods").len() == 2);
    wait_for_revisions(&cluster, 1);
    assert_eq!(states(&trace(&cluster, DUMP, &[])), ["current"; 3]);
    assert_eq!(states(&trace(&cluster, DUMP, &["secretKey.env=PATH"])), ["unknown"; 3]);
    assert_eq!(states(&trace(&cluster, &DUMP.replace(",secrets", ""), &[])), ["unknown"; 3]);

    cluster.kubectl(r#"patch configmap settings -p {"data":{"mode":"edited"}}"#, "").ok();
    let workloads = trace(&cluster, DUMP, &[]);
    assert_eq!(states(&workloads), ["outdated"; 3]);
    assert_eq!(workloads[1]["reason"], "ConfigMap settings changed after the render");

    // Times are in whole seconds.
    std::thread::sleep(std::time::Duration::from_secs(2));
    cluster.kubectl("delete pods -l app=Deployment", "").ok();
    wait_until("the pod is made anew", || cluster.get("pods").len() == 2);
    assert_eq!(states(&trace(&cluster, DUMP, &[]))[1..], ["unknown", "outdated"]);
    assert_eq!(
        states(&trace(&cluster, &format!("{DUMP} --show-managed-fields"), &[]))[1..],
        ["current", "outdated"]
    );
}
