//! `origin` on files.

use super::{WEB, app};
use crate::support::{Directory, annotation, edited, object};

const COMMIT: &str =
    "git add .; git -c user.name=t -c user.email=t@example.com commit -qm c --allow-empty";

fn origin(output: &str) -> String {
    annotation(&object(output, "Deployment", "web"), "config.kubernetes.io/origin").unwrap().into()
}

fn checkout() -> Directory {
    let directory = app(&[]);
    directory
        .sh(&format!("git init -q; git remote add origin https://example.com/shop.git; {COMMIT}"))
        .ok();
    directory
}

#[test]
fn the_path_is_the_same_however_the_file_is_named() {
    let directory = checkout();
    for path in ["app", "./app/", "app/../app", "\"$PWD/app\""] {
        let output = directory.sh(&format!("krm-annotate origin=true -f {path}")).quiet();
        assert_eq!(origin(&output), "path: app/web.yaml\n");
    }
    let head = directory.sh("git rev-parse HEAD").ok();
    let output = directory.sh("cd app; krm-annotate origin.detect=true -f .").quiet();
    let found = origin(&output).replace('"', "");
    assert_eq!(
        found,
        format!("path: app/web.yaml\nrepo: https://example.com/shop.git\nref: {head}")
    );
}

#[test]
fn in_place_neither_a_commit_nor_a_clone_changes_a_file() {
    let directory = checkout();
    let update =
        "krm-annotate origin.detect=true -if app; krm-annotate check origin.detect=true -f app";
    directory.sh(&format!("{update}; {COMMIT}")).quiet();
    directory.sh("git remote set-url origin git@example.com:fork/shop").ok();
    directory.sh(&format!("{update}; git diff --exit-code")).quiet();
    directory.sh(&format!("mv app/web.yaml app/moved.yaml; {update}")).quiet();
    let found = origin(&directory.read("app/moved.yaml"));
    assert_eq!(found, "path: app/moved.yaml\nrepo: https://example.com/shop.git\n");
}

#[test]
fn an_origin_in_another_repository_stays() {
    let stated =
        "  annotations: {config.kubernetes.io/origin: '{path: a.yaml, repo: example.com/up}'}\n";
    let directory = checkout();
    directory.write("app/web.yaml", &edited(WEB, "spec:\n", &format!("{stated}spec:\n")));
    let output = directory.sh("krm-annotate origin.detect=true -f app").quiet();
    assert_eq!(origin(&output), "{path: a.yaml, repo: example.com/up}");
}
