//! `detect: true`, from git and from each CI's variables.

use super::*;
use crate::support::{Directory, Ran};

/// A git checkout of [`REPO`] with one commit, and that commit.
fn checkout() -> (Directory, String) {
    let directory = Directory::with(&[("app/web.yaml", ""), ("chart/Chart.yaml", "")]);
    let commit = directory.sh("git init -q . && git add . \
        && git -c user.name=test -c user.email=test@example.com commit -qm first \
        && git remote add origin https://user:s3cret@example.com/shop.git && git rev-parse HEAD");
    let commit = commit.ok().trim().to_owned();
    (directory, commit)
}

/// Runs `before krm-annotate origin.detect=true arguments` on `input`.
fn detect(directory: &Directory, before: &str, arguments: &str, input: &str) -> Ran {
    directory
        .sh(&format!("{before} krm-annotate origin.detect=true {arguments} <<'END'\n{input}END"))
}

fn local() -> String {
    from_kustomize("path: web.yaml")
}

#[test]
fn a_checkout_gives_what_the_config_leaves_out() {
    let (directory, commit) = checkout();
    let found = |arguments| origin(&detect(&directory, "cd app;", arguments, &local()).quiet());
    assert_eq!(found(""), json!({"path": "app/web.yaml", "repo": REPO, "ref": commit}));
    assert_eq!(found("origin.ref=v1"), json!({"path": "app/web.yaml", "repo": REPO, "ref": "v1"}));
    assert_eq!(
        found("origin.buildDir=. origin.repo=r"),
        json!({"path": "web.yaml", "repo": "r", "ref": commit})
    );

    directory.sh("git remote rename origin upstream").ok();
    assert_eq!(found("")["repo"], REPO);
}

#[test]
fn each_cis_variables_count_with_git_and_without() {
    let (in_git, _) = checkout();
    let without_git = Directory::with(&[("app/web.yaml", "")]);
    for (variables, repo) in [
        (
            "ARGOCD_APP_SOURCE_REPO_URL=https://u:s3cret@argo.example/shop ARGOCD_APP_SOURCE_PATH=app \
             ARGOCD_APP_REVISION=1234e56 ARGOCD_APP_SOURCE_TARGET_REVISION=HEAD GITHUB_REPOSITORY=a/b",
            "https://argo.example/shop",
        ),
        (
            "GITHUB_SERVER_URL=https://hub.example GITHUB_REPOSITORY=team/shop GITHUB_SHA=1234e56 \
             GITHUB_REF_NAME=main GITHUB_WORKSPACE=$OLDPWD",
            "https://hub.example/team/shop",
        ),
        (
            "CI_PROJECT_URL=https://lab.example/shop CI_COMMIT_SHA=1234e56 CI_PROJECT_DIR=$OLDPWD",
            "https://lab.example/shop",
        ),
        (
            "CI_REPOSITORY_URL=https://gitlab-ci-token:s3cret@lab.example/shop.git \
             CI_COMMIT_REF_NAME=1234e56 CI_PROJECT_DIR=$OLDPWD",
            "https://lab.example/shop.git",
        ),
    ] {
        for directory in [&in_git, &without_git] {
            let output = detect(directory, &format!("cd app; {variables}"), "", &local()).quiet();
            assert_eq!(
                origin(&output),
                json!({"path": "app/web.yaml", "repo": repo, "ref": "1234e56"})
            );
        }
    }
}

#[test]
fn nothing_is_detected_unless_asked() {
    let (directory, _) = checkout();
    let ran = detect(&directory, "GITHUB_REPOSITORY=a/b", "origin.detect=false", &local());
    assert_eq!(ran.quiet(), local());
}

#[test]
fn finding_nothing_is_a_warning() {
    let ran = detect(&Directory::with(&[]), "", "", &local());
    assert_eq!(ran.codes(), ["origin-undetected"]);
    assert_eq!(ran.ok(), local());
}

#[test]
fn a_directory_that_the_host_does_not_name_is_looked_for_and_never_guessed() {
    let (directory, commit) = checkout();
    let by_kpt_eval = service(json!({"config.kubernetes.io/path": "web.yaml"}));
    for (before, input, path) in [
        ("cd app;", &by_kpt_eval, "app/web.yaml"),
        ("cd chart;", &from_helm("shop/templates/web.yaml"), "chart/templates/web.yaml"),
        ("", &from_helm("chart/templates/web.yaml"), "chart/templates/web.yaml"),
    ] {
        assert_eq!(origin(&detect(&directory, before, "", input).quiet())["path"], path);
    }
    for input in [by_kpt_eval, from_helm("shop/templates/web.yaml")] {
        let ran = detect(&directory, "", "", &input);
        assert_eq!(ran.codes(), ["origin-outside-repository"]);
        assert_eq!(origin(&ran.ok()), json!({"repo": REPO, "ref": commit}));
    }
}
