//! Each way of calling the program, on the objects of public charts.

use std::ffi::OsString;
use std::path::Path;

use krm_annotate::{Config, Environment};
use serde_json::{Value, json};

use crate::inputs::{Inputs, write};
use crate::measure::{Job, milliseconds, milliseconds_of};

/// Each row's name, its arguments, and the file for its stdin.
const ROWS: &[(&str, &str, &str)] = &[
    ("The function, on stdin", "", "build"),
    ("The same with unknown kinds", "", "unknown"),
    ("`-f`, a file for each object", "-f old", "build"),
    ("`-i`, where no file changes", "-i -f old", "build"),
    ("`-i`, where all change", "-i -f scratch set.annotations.run={counter}", "build"),
    ("`check`", "check", "annotated"),
    ("`explain`", "explain", "build"),
    ("`explain -o json`", "explain -o json", "build"),
    ("`explain`, unknown kinds", "explain", "unknown"),
    ("`diff`, every image changed", "diff annotated changed", "build"),
    ("`diff`, a target for each chart", "diff old new --targets *", "build"),
    ("`stale`", "stale --live live ownership.owner=shop", "annotated"),
    ("`trace`, three revisions each", "trace", "live"),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    ROWS.iter().map(|(name, ..)| *name).chain(["The library's `annotate`, in process"])
}

/// The time for each of [`names`], on a build of about `bytes`.
pub fn times(inputs: &Inputs, bytes: usize) -> Vec<f64> {
    let directory = tempfile::tempdir_in(&inputs.directory).unwrap();
    let directory = directory.path();
    prepare(directory, inputs.chart_objects(bytes));
    let jobs =
        ROWS.iter().map(|(_, arguments, stdin)| Job::ours(arguments, &directory.join(stdin)));
    let mut times = milliseconds(&Vec::from_iter(jobs));

    let text = std::fs::read_to_string(directory.join("build")).unwrap();
    let config = Config::default().set("secretKey.env", "KEY").within(&WithKey);
    times.push(milliseconds_of(|| drop(krm_annotate::annotate(&*text, &config).unwrap())));
    times
}

struct WithKey;

impl Environment for WithKey {
    fn variable(&self, _: &str) -> Option<OsString> {
        Some("not a secret".into())
    }
}

fn prepare(directory: &Path, objects: Vec<Value>) {
    let stream = |objects: &[Value]| -> String {
        objects.iter().map(|it| format!("---\n{}", serde_yaml::to_string(it).unwrap())).collect()
    };
    write(&directory.join("build"), &stream(&objects));
    let unknown = objects.into_iter().map(|mut object| {
        if object["spec"].is_object() {
            object["apiVersion"] = "example.com/v1".into();
        }
        object
    });
    write(&directory.join("unknown"), &stream(&Vec::from_iter(unknown)));

    let owned = "images=true configChecksum=true ownership.owner=shop";
    let annotated = Job::ours(owned, &directory.join("build")).output();
    let annotated = std::fs::read_to_string(annotated).unwrap();
    let changed = |text: &str| text.replace(" image: ", " image: other-");
    write(&directory.join("annotated"), &annotated);
    write(&directory.join("changed"), &changed(&annotated));

    let mut live = Vec::new();
    for (number, text) in annotated.split("\n---\n").enumerate() {
        let object: Value = serde_yaml::from_str(text).unwrap();
        let chart = object["metadata"]["namespace"].as_str().unwrap();
        for (side, text) in [("old", text), ("scratch", text), ("new", &changed(text))] {
            write(&directory.join(format!("{side}/{chart}/{number}.yaml")), &format!("{text}\n"));
        }
        live.extend(in_cluster(object, number));
    }
    write(&directory.join("live"), &stream(&live));
}

/// The object as a cluster has it, with the ReplicaSets of a Deployment.
fn in_cluster(mut object: Value, number: usize) -> Vec<Value> {
    object["metadata"]["uid"] = format!("uid-{number}").into();
    let revision = |revision: usize| {
        let (metadata, mut spec) = (&object["metadata"], object["spec"].clone());
        spec["template"]["spec"]["containers"][0]["image"] = format!("app:{revision}").into();
        let owner = json!({
            "apiVersion": "apps/v1", "kind": "Deployment", "controller": true,
            "name": metadata["name"], "uid": metadata["uid"],
        });
        let metadata = json!({
            "name": format!("set-{number}-{revision}"),
            "namespace": metadata["namespace"],
            "uid": format!("uid-{number}-{revision}"),
            "creationTimestamp": format!("2026-01-0{revision}T00:00:00Z"),
            "annotations": {"deployment.kubernetes.io/revision": revision.to_string()},
            "ownerReferences": [owner],
        });
        json!({"apiVersion": "apps/v1", "kind": "ReplicaSet", "metadata": metadata, "spec": spec})
    };
    let revisions = (1..=3).filter(|_| object["kind"] == "Deployment").map(revision);
    revisions.chain([object.clone()]).collect()
}
