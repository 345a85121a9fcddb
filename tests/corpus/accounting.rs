//! Whatever field of a public object is edited, `diff` has the object in its report.

use std::collections::BTreeSet;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::support::{Directory, Value, corpus, json, objects, read};

/// Each edits one field of every object at once.
const ROUNDS: usize = 6;
/// An edit to these makes another object.
const IDENTITY: [&str; 5] =
    ["/apiVersion", "/kind", "/metadata", "/metadata/name", "/metadata/namespace"];

/// The JSON pointer of everything inside `value`.
fn pointers(value: &Value, at: &str, found: &mut Vec<String>) {
    let keys = value
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, inner)| (key.replace('~', "~0").replace('/', "~1"), inner));
    let indexes = value
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(index, inner)| (index.to_string(), inner));
    for (step, inner) in keys.chain(indexes) {
        found.push(format!("{at}/{step}"));
        pointers(inner, &format!("{at}/{step}"), found);
    }
}

/// Changes, extends or removes some field, and says which.
fn edit(object: &mut Value, random: &mut TestRng) -> String {
    let mut all = Vec::new();
    pointers(object, "", &mut all);
    all.retain(|pointer| !IDENTITY.contains(&pointer.as_str()));
    all.push("/metadata".into());
    let pointer = all.swap_remove(random.next_u32() as usize % all.len());
    let removes = random.next_u32().is_multiple_of(3) && pointer != "/metadata";
    match object.pointer_mut(&pointer).unwrap() {
        Value::Object(fields) if removes && !fields.is_empty() => {
            _ = fields.shift_remove(&fields.keys().next().unwrap().clone())
        }
        Value::Array(elements) if removes && !elements.is_empty() => _ = elements.pop(),
        Value::Object(fields) => _ = fields.insert("added".into(), json!("YWRk")),
        Value::Array(elements) => {
            elements.push(elements.first().cloned().unwrap_or(json!("added")))
        }
        Value::String(text) => text.insert_str(0, "YWRk"),
        Value::Bool(flag) => *flag = !*flag,
        other => *other = json!(other.as_i64().unwrap_or_default() + 1),
    }
    pointer
}

/// The named objects of a file, each once, with no name shared by two.
fn distinct_objects(text: &str) -> Vec<Value> {
    let mut all = objects(text);
    let mut seen = BTreeSet::new();
    all.retain(|object| {
        let api_version = object["apiVersion"].as_str().unwrap_or("kpt.dev");
        let is_for_tools = ["kpt.dev", "kustomize.config", "k14s.io/v1alpha1", "imgpkg"];
        !is_for_tools.iter().any(|group| api_version.contains(group))
            && !object["metadata"].to_string().contains("local-config")
            && object["kind"].is_string()
            && object["metadata"]["name"].is_string()
            && seen.insert(label(object))
    });
    all
}

fn label(object: &Value) -> String {
    format!("{} {}", object["kind"].as_str().unwrap(), object["metadata"]["name"].as_str().unwrap())
}

/// The object of each entry, and each two words in a row of its causes.
fn labels_in(report: &Value) -> BTreeSet<(String, String)> {
    let mut labels = BTreeSet::new();
    for entry in report.as_object().unwrap().values().flat_map(|all| all.as_array().unwrap()) {
        let text = |key: &str| entry[key].as_str().unwrap_or_else(|| panic!("{entry}")).to_owned();
        labels.insert((text("target"), format!("{} {}", text("kind"), text("name"))));
        for cause in entry["causes"].as_array().unwrap() {
            let words = Vec::from_iter(cause.as_str().unwrap().split(' '));
            labels.extend(words.windows(2).map(|pair| (text("target"), pair.join(" "))));
        }
    }
    labels
}

#[test]
fn every_edited_object_is_in_the_report() {
    let files =
        ["manifests", "charts"].map(|name| walkdir::WalkDir::new(corpus(name)).sort_by_file_name());
    let paths = files.into_iter().flatten().map(|entry| entry.unwrap().into_path());
    let texts = paths.filter(|path| path.extension().is_some_and(|end| end == "yaml")).map(read);
    let mut builds = Vec::from_iter(texts.map(|text| distinct_objects(&text)));
    builds.retain(|objects| !objects.is_empty());

    let directory = Directory::with(&[]);
    let write = |side: &str, index: usize, objects: &[Value]| {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
        directory.write(format!("{side}/{index}.json"), &list.to_string());
    };
    builds.iter().enumerate().for_each(|(index, objects)| write("old", index, objects));
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut checked = 0;
    for _ in 0..ROUNDS {
        let mut edited = Vec::new();
        for (index, mut objects) in builds.iter().cloned().enumerate() {
            // Some stay as they are, or a source would always have a changed reader.
            for object in &mut objects {
                if !random.next_u32().is_multiple_of(4) {
                    let pointer = edit(object, &mut random);
                    edited.push(((format!("{index}.json"), label(object)), pointer));
                }
            }
            write("new", index, &objects);
        }
        let report = directory.sh("krm-annotate diff old new --targets '*' -o json");
        let mut report: Value = serde_json::from_str(&report.stdout).unwrap();
        // An edit can make an object invalid, and that is told too.
        let failed = report.as_object_mut().unwrap().remove("failed").unwrap_or(json!([]));
        let failed = Vec::from_iter(failed.as_array().unwrap().iter().map(|it| &it["target"]));
        edited.retain(|((target, _), _)| !failed.contains(&&json!(target)));
        let labels = labels_in(&report);
        checked += edited.len();
        edited.retain(|(label, _)| !labels.contains(label));
        assert_eq!(edited, []);
    }
    println!("{checked} edits of {} objects", builds.concat().len());
    assert!(checked > ROUNDS * builds.concat().len() / 2);
}
