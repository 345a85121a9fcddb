//! Reviewing a branch of Helm charts.

use crate::support::{Directory, Value, json};

const TEMPLATE: &str = "\
{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: {{ randAlpha 9 }} } }
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      containers: [{name: web, image: 'web:1', envFrom: [{secretRef: {name: db}}]}]
";

#[test]
fn added_deleted_broken_and_random_charts_are_told_apart() {
    let directory = Directory::with(&[]);
    for name in ["broken", "bumped", "deleted"] {
        let chart = format!("{{apiVersion: v2, name: {name}, version: 1.0.0}}");
        directory.write(format!("charts/{name}/Chart.yaml"), &chart);
        directory.write(format!("charts/{name}/templates/all.yaml"), TEMPLATE);
    }
    let commit = "git -c user.name=t -c user.email=t@example.com commit -qm start";
    directory
        .sh(&format!("git init -qb main; git add .; {commit}; mv charts/{{deleted,added}}"))
        .ok();
    directory.edit("charts/bumped/templates/all.yaml", "web:1", "web:2");
    directory.edit("charts/broken/templates/all.yaml", "randAlpha", "noSuchFunction");

    let ran = directory.sh("krm-annotate diff --base main --targets 'charts/*' -o json \
         --render 'helm template --dependency-update . | krm-annotate'");
    assert_eq!((ran.status, ran.codes()), (2, vec!["render-failed"]));
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let only = |section: &str, field: &str| match report[section].as_array().map(Vec::as_slice) {
        Some([entry]) => json!([entry["target"], entry[field]]),
        _ => panic!("{section} in {report}"),
    };
    let image = "image of container web changed from web:1 to web:2";
    assert_eq!(only("rollouts", "causes"), json!(["charts/bumped", [image]]));
    assert_eq!(only("unstable", "keys"), json!(["charts/bumped", ["password"]]));
    assert_eq!(only("added", "name"), json!(["charts/added", "web"]));
    assert_eq!(only("removed", "name"), json!(["charts/deleted", "web"]));
    let failure = only("failed", "stderr");
    assert!(
        failure[0] == "charts/broken" && failure[1].as_str().unwrap().contains("noSuchFunction")
    );
}
