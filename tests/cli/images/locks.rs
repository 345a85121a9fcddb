//! How locks arrive, and what they say without `pin`.

use super::*;
use crate::support::{Directory, config, edited, resource_list, run, run_with, settled};

const IN_CONFIG_MAP: &str = "{images: {locks: [{configMap: lock}]}}";

fn web_lock() -> Value {
    lock(&[("web:1", "r.io/web@a")])
}

fn config_map(lock: &str) -> String {
    let metadata =
        json!({"name": "lock", "annotations": {"config.kubernetes.io/local-config": "true"}});
    let object = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"images.yml": lock}});
    format!("---\n{object}\n")
}

#[test]
fn each_form_of_delivery_gives_the_same_result() {
    let input = pod(&["r.io/web@a"]);
    let text = serde_yaml::to_string(&web_lock()).unwrap();
    let expected = settled(&looking(&web_lock()), &input);
    assert_eq!(tags(&expected), "c0=web:1");
    assert_history(
        &expected,
        "[{url: r.io/web@a, origins: [resolved: {tag: '1', url: 'web:1'}, preresolved: {url: r.io/web@a}]}]",
    );

    assert_eq!(settled(&looking(&json!(text)), &input), expected);
    let directory = Directory::with(&[(".imgpkg/images.yml", &text), ("pod.yaml", &input)]);
    let from_file = directory.sh("krm-annotate images.locks=.imgpkg/images.yml < pod.yaml");
    assert_eq!(from_file.quiet(), expected);
    for (spec, document) in [("{}", format!("---\n{text}")), (IN_CONFIG_MAP, config_map(&text))] {
        assert_eq!(settled(spec, &format!("{input}{document}")), format!("{expected}{document}"));
    }
}

#[test]
fn a_relocated_image_shows_its_original_reference() {
    for (locked, running) in [
        ("r.io/web@a", "mirror.io:5000/bundle@a"),
        ("mirror.io:5000/bundle@a", "mirror.io:5000/bundle@a"),
        ("mirror.io:5000/bundle@a", "r.io/web@a"),
    ] {
        for lock in [lock, bare_lock] {
            let output = settled(&looking(&lock(&[("r.io/web:1", locked)])), &pod(&[running]));
            assert_eq!(tags(&output), "c0=r.io/web:1");
            assert_images(&output, &[running]);
        }
    }
}

#[test]
fn a_pushed_tag_keeps_the_repository_that_it_was_pushed_to() {
    let lock = kbld_config(
        "overrides: [{image: web, newImage: mirror.io/all@a, preresolved: true, \
         origins: [tagged: {tags: [v7]}, preresolved: {url: r.io/web@a}]}]",
    );
    assert_eq!(tags(&settled(&looking(&lock), &pod(&["mirror.io/all@a"]))), "c0=r.io/web:v7");
}

#[test]
fn without_pin_no_reference_changes_and_a_lock_without_origins_writes_no_history() {
    let output = settled(&looking(&bare_lock(&[("web:1", "web@a")])), &pod(&["web:1", "web@a"]));
    assert_images(&output, &["web:1", "web@a"]);
    assert_eq!(tags(&output), "c1=web:1");
    assert_history(&output, "null");
}

#[test]
fn the_reference_outranks_the_lock_and_the_lock_the_history() {
    let history = "[{url: r.io/web@a, origins: [resolved: {url: 'web:old'}]}]";
    let input = annotated(&pod(&["r.io/web:own@a", "r.io/web@a"]), HISTORY, history);
    assert_eq!(tags(&settled(&looking(&web_lock()), &input)), "c0=r.io/web:own c1=web:1");
}

#[test]
fn among_several_tags_of_one_digest_the_written_one_stays() {
    let spec = looking(&lock(&[("web:stable", "r.io/web@a"), ("web:1", "r.io/web@a")]));
    let with = |tag| annotated(&pod(&["r.io/web@a"]), "image.krm-annotate.dev/c0", tag);
    assert_eq!(tags(&settled(&spec, &with("web:1"))), "c0=web:1");
    assert_eq!(tags(&settled(&spec, &with("web:0"))), "c0=web:stable");
}

#[test]
fn history_is_kept_for_as_long_as_the_object_mentions_the_image() {
    let history = "[{url: r.io/gone@c, origins: [local: {path: /c}]}, \
        {url: r.io/tool@b, origins: [local: {path: /b}]}, {url: r.io/web@a, origins: [local: {path: /a}]}]";
    let input = annotated(&pod(&["r.io/web@a"]), HISTORY, history)
        + &full("    args: [--tool=r.io/tool@b]\n");
    assert_history(
        &settled(&looking(&web_lock()), &input),
        "[{url: r.io/tool@b, origins: [local: {path: /b}]},
          {url: r.io/web@a, origins: [local: {path: /a}, resolved: {tag: '1', url: 'web:1'}, preresolved: {url: r.io/web@a}]}]",
    );
    let changed = edited(
        &settled(&looking(&web_lock()), &pod(&["r.io/web@a"])),
        &full("image: r.io/web@a"),
        "image: web:2",
    );
    assert_eq!(settled(&looking(&web_lock()), &changed), pod(&["web:2"]));
}

#[test]
fn a_tag_stays_while_kpt_hides_the_lock_unless_the_history_refutes_it() {
    let selected = annotated(&pod(&["r.io/web@a"]), "internal.config.k8s.io/kpt-resource-id", "0");
    for lock in [lock, bare_lock] {
        let output = settled(&looking(&lock(&[("web:1", "r.io/web@a")])), &selected);
        assert_eq!(settled(IN_CONFIG_MAP, &output), output);
    }
    let output = settled(&looking(&web_lock()), &selected);
    let changed = edited(&output, &full("image: r.io/web@a"), &full("image: r.io/web@b"));
    assert_eq!(tags(&settled(IN_CONFIG_MAP, &changed)), "");
}

#[test]
fn check_passes_once_the_host_has_taken_the_lock_out() {
    let mut lock = bare_lock(&[("web:1", "r.io/web@a")]);
    let output = settled(&pinning(&lock), &pod(&["web:1"]));
    run_with("{check: true, images: {pin: true}}", &output).quiet();
    run_with("{check: true, images: {locks: [{configMap: lock}]}}", &output).quiet();

    lock["images"][0]["image"] = full("r.io/web@b").into();
    let spec = json!({"check": true, "images": {"pin": true, "locks": [lock]}}).to_string();
    assert!(run_with(&spec, &output).codes().contains(&"outdated"));
}

#[test]
fn a_malformed_lock_is_named_and_nothing_changes() {
    let images =
        |rest| format!("apiVersion: imgpkg.carvel.dev/v1alpha1\nkind: ImagesLock\n{rest}\n");
    let kbld = |rest| format!("apiVersion: kbld.k14s.io/v1alpha1\nkind: Config\n{rest}\n");
    let mut errors = Vec::new();
    for lock in [
        "a: [\nb".to_owned(),
        "kind: Pod\nspec: {}\n".to_owned(),
        "# nothing\n\n# here".to_owned(),
        images("image: []"),
        images("images: {a: b}"),
        images("images: [{image: 'web:1'}]"),
        images("images: [{image: 'web@sha256:ab', annotations: {kbld.carvel.dev/id: web}}]"),
        images(
            "images: [{image: 'web@sha256:ab', annotations: {kbld.carvel.dev/id: web, kbld.carvel.dev/origins: text}}]",
        ),
        kbld("overrides: [{image: web}]"),
        kbld("searchRules: [{updateStrategy: {none: {}}}]"),
    ] {
        let input = pod(&["web:1@a"]);
        let ran = run_with(&pinning(&json!(lock)), &input);
        assert_eq!(ran.stdout, "");
        errors.push(ran.error());

        let config = config("{images: {pin: true, locks: [{configMap: lock}]}}");
        let list = resource_list(&(input + &config_map(&lock)), &config);
        let ran = crate::support::run(&[], &list);
        assert_eq!(objects(&ran.stdout), objects(&list));
        errors.push(ran.error());
    }
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn a_missing_or_broken_lock_is_named_in_each_form() {
    let broken =
        "apiVersion: imgpkg.carvel.dev/v1alpha1\nkind: ImagesLock\nimages: [{image: web}]\n";
    let input = pod(&["web:1@a"]);
    let directory = Directory::with(&[("broken.yml", broken), ("pod.yaml", &input)]);
    for file in ["broken.yml", "absent.yml"] {
        let error = directory.sh(&format!("krm-annotate images.locks={file} < pod.yaml")).error();
        assert!(error.contains(file), "{error}");
    }
    let errors = [
        run_with(IN_CONFIG_MAP, &input).error(),
        run_with("{images: {}}", &format!("{input}---\n{broken}")).error(),
    ];
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn the_password_in_the_address_of_a_lock_is_not_shown() {
    for address in
        ["https://u:s3cret@host/l.yml", "oci://u:s3cret,s3cret@host/l", "u:s3cret@host/l"]
    {
        let ran = run(&[&format!("images.locks={address}")], &pod(&["web:1"]));
        assert_eq!(ran.codes(), ["invalid-lock"]);
        assert!(!ran.stderr.contains("s3cret"), "{}", ran.stderr);
    }
}
