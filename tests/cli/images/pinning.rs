//! `pin: true` on its own output, as kpt runs it, while the lock changes.

use super::*;
use crate::support::{edited, run_with, settled};

#[test]
fn a_moved_tag_is_followed_as_if_pinned_afresh() {
    for lock in [lock, bare_lock] {
        let input = pod(&["web:stable", "web:1"]);
        let before = lock(&[("web:1", "r.io/web@a"), ("web:stable", "r.io/web@a")]);
        let after = lock(&[("web:1", "r.io/web@a"), ("web:stable", "r.io/web@b")]);
        let output = settled(&pinning(&after), &settled(&pinning(&before), &input));
        assert_images(&output, &["r.io/web@b", "r.io/web@a"]);
        assert_eq!(tags(&output), "c0=web:stable c1=web:1");
    }
    let input = pod(&["web"]);
    let (before, after) = (lock(&[("web", "r.io/web@a")]), lock(&[("web", "r.io/web@b")]));
    let output = settled(&pinning(&after), &settled(&pinning(&before), &input));
    assert_eq!(output, settled(&pinning(&after), &input));
}

#[test]
fn a_tag_without_origins_does_not_follow_another_tag_of_its_digest() {
    let with_stable_at = |image| {
        let bare = bare_lock(&[("web:1", "r.io/web@a")]);
        json!({"images": {"pin": true, "locks": [bare, lock(&[("web:stable", image)])]}})
            .to_string()
    };
    let output = settled(&with_stable_at("r.io/web@a"), &pod(&["web:1", "web:stable"]));
    assert_images(&settled(&with_stable_at("r.io/web@b"), &output), &["r.io/web@a", "r.io/web@b"]);
}

#[test]
fn an_entry_put_in_front_overrides_an_earlier_pin() {
    let output = settled(&pinning(&lock(&[("web:1", "r.io/web@a")])), &pod(&["web:1"]));
    let layered = lock(&[("web:1", "r.io/web@b"), ("web:1", "r.io/web@a")]);
    assert_images(&settled(&pinning(&layered), &output), &["r.io/web@b"]);
}

#[test]
fn a_digest_that_the_author_chose_never_follows_the_lock() {
    let (before, after) = (lock(&[("web:1", "r.io/web@a")]), lock(&[("web:1", "r.io/web@b")]));
    for image in ["r.io/web@a", "r.io/web:1@a"] {
        let output = settled(&pinning(&after), &settled(&pinning(&before), &pod(&[image])));
        assert_images(&output, &["r.io/web@a"]);
        assert!(tags(&output).ends_with("web:1"));
    }
}

#[test]
fn relocation_is_followed_and_adds_to_the_history() {
    let at = |image| pinning(&lock(&[("web:1", image), ("web:stable", image)]));
    let output =
        settled(&at("m.io/all@a"), &settled(&at("r.io/web@a"), &pod(&["web:stable", "web:1"])));
    assert_images(&output, &["m.io/all@a", "m.io/all@a"]);
    assert_eq!(tags(&output), "c0=web:stable c1=web:1");
    let places = "preresolved: {url: r.io/web@a}, preresolved: {url: m.io/all@a}";
    assert_history(
        &output,
        &format!(
            "[{{url: m.io/all@a, origins: [resolved: {{tag: stable, url: 'web:stable'}}, {places}]}},
              {{url: m.io/all@a, origins: [resolved: {{tag: '1', url: 'web:1'}}, {places}]}}]"
        ),
    );
}

#[test]
fn a_tag_that_the_author_writes_anew_outranks_the_written_one() {
    let spec = pinning(&lock(&[("web:1", "r.io/web@a"), ("web:stable", "r.io/web@a")]));
    let output = settled(&spec, &pod(&["web:1"]));
    let changed = edited(&output, &full("image: r.io/web@a"), "image: web:stable");
    assert_eq!(settled(&spec, &changed), settled(&spec, &pod(&["web:stable"])));
}

#[test]
fn an_override_by_repository_replaces_any_tag_and_claims_none() {
    let to = |image| {
        pinning(&kbld_config(&format!(
            "overrides: [{{imageRepo: r.io/db, newImage: {image}, preresolved: true}}]"
        )))
    };
    let output = settled(&to("r.io/db@a"), &pod(&["r.io/db:15", "r.io/db:16@a", "r.io/dbx:1"]));
    assert_images(&output, &["r.io/db@a", "r.io/db@a", "r.io/dbx:1"]);
    assert!(!tags(&output).contains(":15") && tags(&output).contains("c1=r.io/db:16"));
    let moved = settled(&to("r.io/db@b"), &output);
    assert_images(&moved, &["r.io/db@b", "r.io/db@b", "r.io/dbx:1"]);
    assert_eq!(tags(&moved), "");
}

#[test]
fn a_result_is_not_matched_again() {
    let spec = pinning(&bare_lock(&[("web:1", "r.io/web@a"), ("r.io/web@a", "r.io/web@b")]));
    assert_images(&settled(&spec, &pod(&["web:1"])), &["r.io/web@a"]);
}

#[test]
fn images_that_the_locks_do_not_pin_stay_with_a_warning() {
    let needs_registry = kbld_config("overrides: [{image: 'web:1', newImage: 'web:2'}]");
    let ran = run_with(&pinning(&needs_registry), &pod(&["web:1"]));
    assert_eq!(ran.codes(), ["not-locked"]);
    assert_eq!(ran.ok(), pod(&["web:1"]));

    let output = settled(&pinning(&lock(&[("web:1", "r.io/web@a")])), &pod(&["web:1"]));
    let ran = run_with(&pinning(&lock(&[("web:2", "r.io/web@b")])), &output);
    assert_eq!(ran.codes(), ["no-longer-locked"]);
    assert_eq!(ran.ok(), output);
}

#[test]
fn images_outside_containers_follow_too() {
    let input = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: p\nspec:\n  volumes:\n  - image:\n      reference: web:1\n";
    let at = |image| pinning(&lock(&[("web:1", image)]));
    let output = settled(&at("r.io/web@b"), &settled(&at("r.io/web@a"), input));
    assert_eq!(objects(&output)[0]["spec"]["volumes"][0]["image"]["reference"], full("r.io/web@b"));
}

fn with_rules(rules: &str) -> String {
    let locks = [lock(&[("web:1", "r.io/web@a")]), kbld_config(rules)];
    json!({"images": {"pin": true, "locks": locks}}).to_string()
}

#[test]
fn embedded_text_keeps_its_layout() {
    let data = json!({"a.yaml": "z:   1 # why\nrun: 'web:1'\n", "a.json": "{ \"z\": 1,  \"run\": \"web:1\" }", "b.yaml": "run: other\n", "tool": "web:1"});
    let input = format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: c\ndata: {data}\n");
    let inside = "{searchRules: [keyMatcher: {name: run}]}";
    let spec = with_rules(&format!(
        "keys: [tool], searchRules: [{{keyMatcher: {{name: a.json}}, updateStrategy: {{json: {inside}}}}}, \
         {{keyMatcher: {{name: a.yaml}}, updateStrategy: {{yaml: {inside}}}}}, \
         {{keyMatcher: {{name: b.yaml}}, updateStrategy: {{yaml: {inside}}}}}]"
    ));
    let expected =
        data.to_string().replace("web:1", &full("r.io/web@a")).replace("z:  ", "---\\nz:  ");
    assert_eq!(objects(&settled(&spec, &input))[0]["data"].to_string(), expected);
}

#[test]
fn a_rule_on_values_does_not_take_our_tags_for_images() {
    let output =
        settled(&with_rules("searchRules: [valueMatcher: {image: 'web:1'}]"), &pod(&["web:1"]));
    assert_eq!(tags(&output), "c0=web:1");
    let changed = edited(&output, &full("image: r.io/web@a"), "image: db:1");
    assert_eq!(
        settled(&with_rules("searchRules: [valueMatcher: {image: 'web:1'}]"), &changed),
        pod(&["db:1"])
    );
}

#[test]
fn a_container_that_a_rule_spares_still_shows_its_tag() {
    let spec = with_rules("searchRules: [{keyMatcher: {name: image}, updateStrategy: {none: {}}}]");
    let output = settled(&spec, &pod(&["web:1", "db:2@b"]));
    assert_images(&output, &["web:1", "db:2@b"]);
    assert_eq!(tags(&output), "c1=db:2");
}

#[test]
fn a_secret_is_pinned_and_its_values_stay_out_of_annotations() {
    let secret = |image| {
        format!(
            "apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\nstringData:\n  image: {}\n",
            full(image)
        )
    };
    let spec = pinning(&lock(&[("web:1", "r.io/web@a"), ("r.io/web@a", "r.io/web@b")]));
    assert_eq!(settled(&spec, &secret("web:1")), secret("r.io/web@a"));
    assert_eq!(run_with(&spec, &secret("r.io/x:1@c")).quiet(), secret("r.io/x@c"));
}

#[test]
fn values_of_an_object_that_stands_in_for_a_secret_stay_out_of_annotations() {
    let stand_in = |image| {
        let head = "apiVersion: isindir.github.com/v1alpha3\nkind: SopsSecret\nmetadata: {name: s}";
        let entry = format!("{{name: x, stringData: {{image: '{}'}}}}", full(image));
        format!("{head}\nspec:\n  secretTemplates: [{entry}]\n")
    };
    let spec = pinning(&lock(&[("web:1", "r.io/web@a")]));
    assert_eq!(settled(&spec, &stand_in("web:1")), stand_in("r.io/web@a"));
    assert_eq!(settled(&spec, &stand_in("r.io/x:1@c")), stand_in("r.io/x@c"));
}

#[test]
fn pinning_settles_among_all_transformers() {
    let data = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: c\ndata:\n  image: web:1\n";
    let input = format!(
        "# Source: shop/templates/p.yaml\n{}    envFrom: [configMapRef: {{name: c}}]\n---\n{data}",
        pod(&["web:1"])
    );
    let spec = json!({
        "remove": [{"keys": ["example.com/*"]}],
        "set": [{"annotations": {"team": "shop"}, "podTemplates": true}],
        "origin": {"repo": "https://example.com/shop.git", "ref": "v1"},
        "images": {"pin": true, "locks": [lock(&[("web:1", "r.io/web@a")])]},
        "versioned": {"include": [{"kind": "ConfigMap"}]},
        "configChecksum": {},
        "ownership": {"owner": "shop"},
        "buildChecksum": {},
    });
    let output = settled(&spec.to_string(), &input);
    assert_eq!(tags(&output), "c0=web:1");
    assert_eq!(objects(&output)[1]["data"]["image"], full("r.io/web@a"));
}

#[test]
fn credentials_in_a_locks_git_remote_are_not_copied() {
    let mut lock = bare_lock(&[("web", "r.io/web@a")]);
    let origins = json!([{"git": {"remoteURL": "https://u:SEKRET@h/x.git", "sha": "abc"}}]);
    lock["images"][0]["annotations"]["kbld.carvel.dev/origins"] = origins.to_string().into();
    for (spec, image) in [(pinning(&lock), "web"), (looking(&lock), "r.io/web@a")] {
        let output = settled(&spec, &pod(&[image]));
        assert!(!output.contains("SEKRET"), "{output}");
        let history = history_of(&objects(&output)[0]);
        assert_eq!(history[0]["origins"][0]["git"]["remoteURL"], "https://h/x.git");
    }
}
