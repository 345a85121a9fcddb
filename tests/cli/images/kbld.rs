//! Pinning against kbld's recorded output. Each case's `about.txt` says how it was made.

use super::*;
use crate::support::{read, repository, run_with, settled};

fn case(file: &str) -> String {
    read(repository(&format!("tests/cases/carvel/kbld-{file}")))
}

fn spec(name: &str, locks: &[&str], pin: bool) -> String {
    let locks: Vec<String> = locks.iter().map(|file| case(&format!("{name}/{file}"))).collect();
    json!({"images": {"locks": locks, "pin": pin}}).to_string()
}

fn pinned(name: &str, locks: &[&str]) -> String {
    settled(&spec(name, locks, true), &case(&format!("{name}/input.yaml")))
}

/// The objects without our tags, and with kbld's annotation as data.
fn comparable(text: &str) -> Vec<Value> {
    let mut objects = objects(text);
    for object in &mut objects {
        let history = history_of(object);
        for pointer in ["/metadata", "/spec/template/metadata"] {
            let Some(Value::Object(metadata)) = object.pointer_mut(pointer) else { continue };
            let annotations = metadata.entry("annotations").or_insert(json!({}));
            let is_other = |key: &str| key != HISTORY && !key.starts_with(PREFIX);
            annotations.as_object_mut().unwrap().retain(|key, _| is_other(key));
        }
        object["history"] = history;
    }
    objects
}

#[test]
fn the_output_equals_kblds_as_data() {
    for (name, locks) in [
        ("01-images-lock", &["images.yml"][..]),
        ("02-sort-dedupe", &["images.yml"]),
        ("03-origin-types", &["images.yml"]),
        ("05-normalisation", &["images.yml"]),
        ("06-config-overrides", &["lock.yaml"]),
        ("07-default-search", &["images.yml"]),
        ("08-search-rules", &["images.yml", "config.yaml"]),
    ] {
        let expected = case(&format!("{name}/expected.yaml"));
        assert_eq!(comparable(&pinned(name, locks)), comparable(&expected), "{name}");
    }
}

#[test]
fn unlike_with_kbld_pods_get_the_tag() {
    let deployment = &objects(&pinned("01-images-lock", &["images.yml"]))[0];
    assert_eq!(tags_on(&deployment["spec"]["template"]), "web=registry.example/shop/web:1.4.2");
    assert_eq!(
        tags(&pinned("02-sort-dedupe", &["images.yml"])),
        "c0=alpha:1 c1=zulu:stable c2=alpha:1 c3=zulu:2 c4=bare:1"
    );
    // An override by repository says nothing of tags, and kbld read `1.10` as a number.
    assert_eq!(tags(&pinned("06-config-overrides", &["lock.yaml"])), "c0=web:1");
    assert!(tags(&pinned("03-origin-types", &["images.yml"])).contains(":1.10"));
}

#[test]
fn unlike_with_kbld_digests_are_looked_up_backwards_and_dropped_tags_are_recorded() {
    let output = pinned("04-already-digested", &["images.yml"]);
    let (ours, kblds) =
        (comparable(&output), comparable(&case("04-already-digested/expected.yaml")));
    assert_eq!(ours[0]["spec"], kblds[0]["spec"]);
    assert_eq!(ours[1]["spec"], kblds[1]["spec"]);
    assert_eq!(ours[2], kblds[2]);
    assert_eq!(tags(&output), "c1=docker.io/acme/x:1.0 c2=web:1");
    assert_history(
        &output,
        "[{url: index.docker.io/acme/x@b, origins: [resolved: {tag: '1.0', url: 'docker.io/acme/x:1.0'}]},
          {url: registry.example/web@c, origins: [resolved: {tag: '1', url: 'web:1'}]}]",
    );
}

#[test]
fn unlike_with_kbld_no_history_is_no_annotation() {
    let input = pod(&["registry.example/other@d"]);
    assert_eq!(settled(&pinning(&lock(&[("web:1", "r.io/web@a")])), &input), input);
}

#[test]
fn unlike_with_kbld_history_survives_a_run_on_kblds_output() {
    for (name, lock) in [
        ("01-images-lock", "images.yml"),
        ("02-sort-dedupe", "images.yml"),
        ("03-origin-types", "images.yml"),
        ("06-config-overrides", "lock.yaml"),
        ("08-search-rules", "images.yml"),
        ("09-live-resolve", "expected-images.yml"),
    ] {
        let input = case(&format!("{name}/expected.yaml"));
        let history = |text| annotation(&objects(text).pop().unwrap(), HISTORY).map(str::to_owned);
        let (looked_up, repinned) = (
            settled(&spec(name, &[lock], false), &input),
            settled(&spec(name, &[lock], true), &input),
        );
        assert_eq!(history(&looked_up), history(&input), "{name}");
        assert_eq!(history(&repinned), history(&input), "{name}");
    }
}

#[test]
fn a_lock_from_a_registry_lookup_gives_the_same_references() {
    let output = pinned("09-live-resolve", &["expected-images.yml"]);
    let expected = objects(&case("09-live-resolve/expected.yaml"));
    assert_eq!(objects(&output)[0]["spec"], expected[0]["spec"]);
    let web = "127.0.0.1:15000/demo/web";
    assert_eq!(tags(&output), format!("c0={web}:1.10 c1={web}:latest c2={web}:multi"));
}

#[test]
fn an_entry_without_an_id_fails_only_when_pinning() {
    let input = case("10-lock-without-id/input.yaml");
    let run = |pin| run_with(&spec("10-lock-without-id", &["images.yml"], pin), &input);
    assert_eq!(run(true).codes(), ["invalid-lock"]);
    assert_eq!(run(false).ok(), input);
}
