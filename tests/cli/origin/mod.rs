//! The `origin` transformer, on input shaped like each host's. `tests/e2e` has the real hosts.

mod detect;

use crate::support::{
    Value, annotation, config, documents, json, objects, resource_list, run, run_with, settled,
};

const ORIGIN: &str = "config.kubernetes.io/origin";
const REPO: &str = "https://example.com/shop.git";
const STATED: &str =
    "{origin: {repo: 'https://example.com/shop.git', ref: 1.10, buildDir: overlays/prod}}";

fn service(annotations: Value) -> String {
    format!("apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n  annotations: {annotations}\n")
}

fn from_kustomize(origin: &str) -> String {
    service(json!({"kustomize.config.k8s.io/id": "kind: Service", ORIGIN: origin}))
}

fn from_helm(template: &str) -> String {
    format!("---\n# Source: {template}\n# A comment.\n{}", service(json!({})))
}

/// The origin of the last object, as data. It is null where there is none.
fn origin(output: &str) -> Value {
    let object = objects(output).pop().unwrap();
    annotation(&object, ORIGIN).map(|text| documents(text).remove(0)).unwrap_or_default()
}

#[test]
fn a_local_origin_is_completed_in_kustomizes_order_with_strings() {
    for (present, expected) in [
        (
            "path: ../../base/web.yaml\n",
            format!("path: base/web.yaml\nrepo: {REPO}\nref: \"1.10\"\n"),
        ),
        (
            "configuredIn: kustomization.yaml\nconfiguredBy:\n  kind: ConfigMapGenerator\n",
            format!(
                "repo: {REPO}\nref: \"1.10\"\nconfiguredIn: overlays/prod/kustomization.yaml\n\
                 configuredBy:\n  kind: ConfigMapGenerator\n"
            ),
        ),
    ] {
        let output = settled(STATED, &from_kustomize(present));
        assert_eq!(annotation(&objects(&output)[0], ORIGIN), Some(&*expected));
    }
}

#[test]
fn without_a_repo_paths_stay_relative() {
    let input = from_kustomize("{path: ../base/web.yaml}");
    assert_eq!(run_with("{origin: {}}", &input).quiet(), input);
    let output = settled("{origin: {ref: v1}}", &input);
    assert_eq!(origin(&output), json!({"path": "../base/web.yaml", "ref": "v1"}));
}

#[test]
fn a_remote_origin_is_left_alone() {
    for present in [
        "{ref: v2, repo: 'git@example.com:a/b', path: web.yaml}",
        "path: https:/example.com/web.yaml",
    ] {
        let input = from_kustomize(present);
        assert_eq!(run_with(STATED, &input).quiet(), input);
    }
}

#[test]
fn kustomizes_invented_paths_are_not_used_and_one_warning_names_the_fix() {
    let one = service(
        json!({"kustomize.config.k8s.io/id": "", "config.kubernetes.io/path": "service_web.yaml"}),
    );
    let input = format!("{one}---\n{one}");
    let ran = run_with(STATED, &input);
    insta::assert_snapshot!(ran.stderr, @"warning: origin: the input names no file for Service web and 1 more; under kustomize, add `buildMetadata: [originAnnotations]` to the top kustomization [origin-no-file]");
    assert_eq!(ran.ok(), input);
}

#[test]
fn a_plain_stream_gets_the_repo_and_the_current_ref() {
    let output = settled("{origin: {repo: old, ref: v0}}", &service(json!({})));
    assert_eq!(origin(&settled(STATED, &output)), json!({"repo": REPO, "ref": "1.10"}));
}

#[test]
fn a_path_that_leaves_the_repository_is_a_warning() {
    let input = from_kustomize("path: ../../../web.yaml");
    let ran = run_with(STATED, &input);
    assert_eq!(ran.codes(), ["origin-outside-repository"]);
    assert_eq!(ran.ok(), input);
}

#[test]
fn a_build_directory_needs_a_repository_to_be_in() {
    let error = |spec| run_with(spec, &service(json!({}))).error();
    insta::assert_snapshot!(error("{origin: {buildDir: a}}"), @"error: config: origin: `buildDir` is a place in a repository; give `repo` too [invalid-config]");
    insta::assert_snapshot!(error("{origin: {repo: r, buildDir: ../a}}"), @"error: config: origin: `buildDir` leaves the repository; give it from the root [invalid-config]");
}

#[test]
fn helms_chart_name_gives_way_to_the_build_directory() {
    let by_post_renderer =
        service(json!({"postrenderer.helm.sh/postrender-filename": "shop/templates/web.yaml"}));
    for input in [from_helm("shop/templates/web.yaml"), by_post_renderer] {
        let mut output = input;
        for (settings, path) in [
            ("", "shop/templates/web.yaml"),
            ("repo: r", "shop/templates/web.yaml"),
            ("repo: r, buildDir: .", "templates/web.yaml"),
            ("repo: r, buildDir: deploy/helm/", "deploy/helm/templates/web.yaml"),
            ("repo: r, buildDir: charts/shop", "charts/shop/templates/web.yaml"),
            ("repo: r, buildDir: charts", "charts/shop/templates/web.yaml"),
        ] {
            output = settled(&format!("{{origin: {{{settings}}}}}"), &output);
            assert_eq!(origin(&output)["path"], path, "{settings}");
        }
    }
}

#[test]
fn a_helm_comment_left_in_a_kpt_package_does_not_outrank_kpts_path() {
    let input = format!(
        "# Source: shop/templates/web.yaml\n{}",
        service(json!({ORIGIN: "{path: all.yaml, repo: r}"}))
    );
    assert_eq!(run_with(STATED, &input).quiet(), input);
}

/// An object of the package at `/shop`, or of one below it, as `kpt fn render` passes it.
fn from_kpt(package: &str, path: &str, mut annotations: Value) -> String {
    annotations["internal.config.kubernetes.io/package-path"] = format!("/shop{package}").into();
    annotations["internal.config.kubernetes.io/path"] = path.into();
    service(annotations)
}

fn kptfile(package: &str, fields: &str) -> String {
    let object = from_kpt(package, "Kptfile", json!({}));
    object.replace("v1\nkind: Service", "kpt.dev/v1\nkind: Kptfile") + fields + "---\n"
}

#[test]
fn a_fetched_object_gets_the_upstream_that_was_fetched_without_credentials() {
    let upstream = "upstream: {git: {repo: newer, ref: v3, directory: /new}}\n\
        upstreamLock: {git: {repo: 'https://u:s3cret@example.com/db', ref: v2, directory: /pkg}}\n";
    let kptfiles = kptfile("/db", upstream) + &kptfile("", "");
    let fetched =
        from_kpt("/db/inner", "a/web.yaml", json!({"internal.kpt.dev/upstream-identifier": "x"}));
    let output = settled(STATED, &(kptfiles.clone() + &fetched));
    assert!(output.starts_with(&kptfiles));
    assert_eq!(
        origin(&output),
        json!({"path": "pkg/inner/a/web.yaml", "repo": "https://example.com/db", "ref": "v2"})
    );
    let added = settled(STATED, &(kptfiles + &from_kpt("/db", "web.yaml", json!({}))));
    assert_eq!(
        origin(&added),
        json!({"path": "overlays/prod/db/web.yaml", "repo": REPO, "ref": "1.10"})
    );
}

#[test]
fn nothing_is_guessed_while_kpt_hides_the_kptfile() {
    for (key, value) in
        [("internal.kpt.dev/upstream-identifier", "x"), (ORIGIN, "{path: a, repo: b}")]
    {
        let input = from_kpt(
            "",
            "web.yaml",
            json!({"internal.config.k8s.io/kpt-resource-id": "0", key: value}),
        );
        assert_eq!(settled(STATED, &input), input);
    }
}

#[test]
fn no_source_of_an_address_leaks_its_credentials() {
    let address = "https://user:s3cret@example.com/shop.git?token=s3cret";
    for (spec, present) in [
        (format!("{{origin: {{repo: '{address}'}}}}"), "path: web.yaml".to_owned()),
        (STATED.to_owned(), format!("{{path: web.yaml, repo: '{address}'}}")),
        (STATED.to_owned(), format!("{{repo: '{address}'}}")),
        (STATED.to_owned(), format!("path: ../base/{}", address.replace("//", "/"))),
    ] {
        let ran = run_with(&spec, &from_kustomize(&present));
        assert!(!ran.stderr.contains("s3cret") && !ran.stdout.contains("s3cret"), "{ran:?}");
        assert!(ran.stdout.contains(REPO), "{ran:?}");
        assert_eq!(run_with(&spec, &ran.stdout).ok(), ran.stdout);
    }
}

#[test]
fn a_malformed_origin_is_named_and_nothing_changes() {
    for present in ["web.yaml", "[a]", "path: [a]", "repo: 'https://u:s3cret@example.com"] {
        let stream = format!("{}---\n{}", from_kustomize("path: a.yaml"), from_kustomize(present));
        let list = resource_list(&stream, &config(STATED));
        let ran = run(&[], &list);
        assert_eq!(objects(&ran.stdout), objects(&list));
        let result = &documents(&ran.stdout)[0]["results"][0];
        assert_eq!(result["resourceRef"]["name"], "web");
        assert_eq!((ran.status, ran.codes()), (1, vec!["invalid-origin"]));
        assert!(!ran.stderr.contains("s3cret"), "{ran:?}");
    }
}
