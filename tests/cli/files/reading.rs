//! Which files are read, and the one stream that they become.

use insta::assert_snapshot;

use super::{SETTINGS, WEB, app, expected_checksum};
use crate::support::{Directory, checksum, documents, edited, objects};

fn service(name: &str) -> String {
    format!("apiVersion: v1\nkind: Service\nmetadata: {{name: {name}}}\n")
}

fn names(stream: &str) -> Vec<String> {
    objects(stream).iter().map(|it| it["metadata"]["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn files_are_one_build_however_they_are_named() {
    let directory = app(&[]);
    for command in [
        "krm-annotate -f app",
        "krm-annotate -f app/web.yaml --filename app/settings.yaml",
        "krm-annotate -f \"$PWD/app/\" -f ./app/web.yaml",
        "krm-annotate -f - -f app/settings.yaml < app/web.yaml",
        "krm-annotate -f <(cat app/web.yaml) -f app/settings.yaml",
    ] {
        assert_eq!(
            checksum(&directory.sh(command).quiet(), "web"),
            expected_checksum(),
            "{command}"
        );
    }
}

#[test]
fn a_directory_gives_its_manifests_in_name_order() {
    let files = ["d/b.yml", "d/a/z.yaml", "d/c.yaml", "d/.e.yaml", "d/.git/f.yaml", "d/g.txt"];
    let directory = Directory::with(&[]);
    for (path, name) in files.into_iter().zip(["b", "z", "c", "e", "f", "g"]) {
        directory.write(path, &service(name));
    }
    directory
        .sh("ln -s .. d/a/loop; ln -s gone d/broken; ln -s c.yaml d/same.yaml; mkfifo d/p.yaml")
        .ok();
    assert_eq!(names(&directory.sh("krm-annotate -f d").quiet()), ["z", "b", "c"]);
    assert_eq!(
        names(&directory.sh("cd d; krm-annotate -f . -f g.txt").quiet()),
        ["z", "b", "c", "g"]
    );
}

#[test]
fn files_of_any_form_join_into_a_stream_that_reads_the_same() {
    let json = |name: &str| documents(&service(name))[0].to_string();
    let directory = Directory::with(&[
        ("a.json", &(json("a") + &json("b"))),
        ("c.yaml", &format!("\u{feff}{}", service("c").replace('\n', "\r\n"))),
        ("d.yaml", &format!("---\n{}", service("d").trim_end())),
        ("e.yaml", &format!("# note\n---\n{}...\n", service("e"))),
        ("f.json", &format!("\u{feff}{}", json("f"))),
    ]);
    let stream = directory.sh("krm-annotate -f .").quiet();
    assert_eq!(names(&stream), ["a", "b", "c", "d", "e", "f"]);
    assert_eq!(directory.sh("krm-annotate -f . | krm-annotate").quiet(), stream);
    let only_json = directory.sh("krm-annotate -f a.json -f f.json").quiet();
    assert_eq!(only_json, format!("{}{}\n{}\n", json("a"), json("b"), json("f")));
}

#[test]
fn json_that_is_no_yaml_is_converted_to_join_a_stream_of_yaml() {
    let json = r#"{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"},
        "data": {"text": "a\/b \ud83d\ude00", "on": "1.10"}}"#;
    let stream = app(&[("app/a.json", json)]).sh("krm-annotate -f app").quiet();
    assert!(!stream.contains("\\/"), "{stream}");
    assert_eq!(documents(&stream)[0], serde_json::from_str::<serde_json::Value>(json).unwrap());
}

#[test]
fn an_anchor_holds_in_its_own_file_alone() {
    let anchored = edited(SETTINGS, "data: ", "data: &shared ");
    let aliased = edited(&service("x"), "}\n", "}\nspec: *shared\n");
    let ran =
        Directory::with(&[("a.yaml", &anchored), ("b.yaml", &aliased)]).sh("krm-annotate -f .");
    assert_eq!(ran.codes(), ["invalid-syntax"]);
    assert!(ran.error().starts_with("error: ./b.yaml: line 4: "));
}

#[test]
fn files_with_no_object_are_skipped_with_one_note() {
    let directory = app(&[
        ("app/empty.yaml", ""),
        ("app/package.json", "{\"name\": \"x\"}"),
        ("app/annotate.yaml", &crate::support::config("{}")),
        ("app/kustomization.yaml", "resources: [web.yaml, settings.yaml]"),
    ]);
    let ran = directory.sh("krm-annotate -f app");
    assert_snapshot!(ran.stderr, @"note: app/empty.yaml: it has no Kubernetes object; it is left as it is (and 1 more like this) [file-skipped]");
    assert_eq!(documents(&ran.ok()).len(), 2);
    assert_eq!(directory.sh("krm-annotate -f app/package.json").codes(), ["no-objects"]);
    assert_eq!(directory.sh("mkdir none; krm-annotate -f none").codes(), ["no-objects"]);
    assert_snapshot!(directory.sh("krm-annotate -f absent").error(), @"error: absent: cannot read it: No such file or directory (os error 2); check the path [io-error]");
}

#[test]
fn messages_name_the_file_and_the_line() {
    let directory = app(&[]);
    assert_snapshot!(directory.sh("krm-annotate check -f app").stdout, @r#"Deployment web in app/web.yaml:9 at spec.template.metadata.annotations["krm-annotate.dev/config-checksum"]: missing"#);
    assert_snapshot!(directory.sh("krm-annotate -f app/web.yaml strict=true").error(), @"error: Deployment web in app/web.yaml:13 at spec.template.spec.containers[0].envFrom[0].configMapRef.name: ConfigMap settings is not in the input; add it, mark the reference optional, or list it in `ignoreSources` [missing-source]");
    directory.write("app/list.yaml", "apiVersion: v1\nkind: List\nitems: 3\n");
    assert_snapshot!(directory.sh("krm-annotate -f app").error(), @"error: app/list.yaml: line 3: `items` is a number; make it a list of objects [invalid-resource-list]");
}

#[test]
fn each_report_reads_files() {
    let live = "{apiVersion: v1, kind: Service, metadata: {name: old, namespace: shop, uid: u, \
                annotations: {krm-annotate.dev/owner: shop}}}";
    let directory = app(&[("all.yaml", &format!("{SETTINGS}---\n{WEB}")), ("live.yaml", live)]);
    for report in ["explain", "stale --live live.yaml ownership.owner=shop"] {
        let piped = directory.sh(&format!("krm-annotate {report} namespace=shop < all.yaml")).ok();
        assert_eq!(directory.sh(&format!("krm-annotate {report} -n shop -f app")).ok(), piped);
    }
    directory
        .sh("krm-annotate stale --live - -f app -n shop ownership.owner=shop < live.yaml")
        .ok();
}
