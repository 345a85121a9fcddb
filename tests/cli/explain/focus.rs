//! `--for`, and consumers without pods.

use crate::support::*;

const OTHERS: &str = "---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: edge}
spec: {tls: [{secretName: db}]}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: w}
spec: {auth: {passwordSecretRef: {name: db, key: password}}, imagePullSecrets: [{name: pull}]}
";

fn input() -> String {
    read(repository("examples/quickstart/shop.yaml")) + OTHERS
}

fn report(arguments: &[&str]) -> Value {
    documents(&run(&[&["explain", "-o", "json"], arguments].concat(), &input()).quiet()).remove(0)
}

/// Each object that is shown, with its sources.
fn shown(focus: &str) -> String {
    let report = report(&["--for", focus]);
    let name = |it: &Value| it["name"].as_str().unwrap().to_owned();
    let objects =
        ["workloads", "consumers"].into_iter().flat_map(|key| report[key].as_array().unwrap());
    let line = |it: &Value| {
        format!(
            "{}: {}",
            name(it),
            Vec::from_iter(it["sources"].as_array().unwrap().iter().map(name)).join(" ")
        )
    };
    Vec::from_iter(objects.map(line)).join(", ")
}

#[test]
fn for_a_source_it_shows_who_uses_it() {
    assert_eq!(shown("Secret/db"), "web: db, worker: db, edge: db, w: db");
    assert_eq!(shown("cm/set*"), "web: settings, worker: settings");
    assert_eq!(shown("secrets/pull"), "w: pull");
    assert_eq!(
        run(&["explain", "--for", "Secret/other"], &input()).quiet(),
        "Nothing in the input is or uses Secret/other.\n"
    );
    assert_eq!(run(&["explain", "--for", "db"], &input()).status, 2);
}

#[test]
fn for_a_workload_or_its_pod_it_shows_what_feeds_it() {
    for focus in
        ["Deployment/worker", "deployment.apps/worker", "deploy/wo*", "Pod/worker-7d9f8b6c5-x2k4p"]
    {
        assert_eq!(shown(focus), "worker: settings db", "{focus}");
    }
}

#[test]
fn a_consumer_says_which_references_are_known() {
    let consumers = report(&[])["consumers"].take();
    let source = |name, keys: &[&str], resolved, reference, ignored: Option<&str>| json!({"kind": "Secret", "name": name, "keys": keys, "resolved": resolved, "reference": reference, "ignored": ignored});
    let edge = json!({"kind": "Ingress", "namespace": null, "name": "edge", "sources": [source("db", &["password"], true, "known", None)]});
    assert_eq!(consumers[0], edge);
    let recognised = [
        source("db", &["password"], true, "recognised", Some("no rule describes the field")),
        source("pull", &[], false, "recognised", Some("the pods do not read it")),
    ];
    assert_eq!(consumers[1]["sources"], json!(recognised));
}
