//! The recipes of `docs/hosts/flux.md`, through the real `flux build`.

use crate::hosts::example;
use crate::support::{Directory, Ran, Value, checksum, object, objects, repository, run};

fn build(project: &Directory, name: &str, path: &str) -> Ran {
    project.sh(&format!(
        "flux build kustomization {name} --path {path} --kustomization-file kustomizations.yaml --dry-run"
    ))
}

/// What Flux applies once the application's files are annotated in place.
fn deploy(project: &Directory, name: &str) -> String {
    let files = format!("-f apps/{name} -n shop configChecksum=true versioned=true");
    project.sh(&format!("krm-annotate -i {files}; krm-annotate check {files}")).ok();
    build(project, name, &format!("apps/{name}")).quiet()
}

fn pods(manifests: &str) -> Value {
    object(manifests, "Deployment", "web")["spec"]["template"].clone()
}

#[test]
fn a_checksum_in_git_follows_the_config() {
    let project = example("flux");
    let before = deploy(&project, "shop");
    assert_eq!(deploy(&project, "shop"), before);

    project.edit("apps/shop/settings.yaml", "EUR", "USD");
    assert_eq!(project.sh("krm-annotate check -f apps/shop -n shop").status, 1);
    assert_ne!(checksum(&deploy(&project, "shop"), "web"), checksum(&before, "web"));
}

#[test]
fn a_variable_rolls_pods_only_through_an_annotation_that_holds_it() {
    let project = example("flux");
    let before = deploy(&project, "shop");
    project.edit("kustomizations.yaml", "region: eu", "region: us");
    let after = deploy(&project, "shop");
    assert_eq!(object(&after, "ConfigMap", "settings")["data"]["region"], "us");
    assert_eq!(checksum(&after, "web").unwrap(), checksum(&before, "web").unwrap());
    assert_ne!(pods(&after), pods(&before));
}

#[test]
fn a_patch_in_the_flux_kustomization_is_out_of_reach() {
    let project = example("flux");
    let before = deploy(&project, "shop");
    let patches = "  patches:\n  - target: {kind: ConfigMap}\n    \
                   patch: '- {op: replace, path: /data/currency, value: USD}'\n  postBuild:";
    project.edit("kustomizations.yaml", "  postBuild:", patches);
    let after = deploy(&project, "shop");
    assert_eq!(object(&after, "ConfigMap", "settings")["data"]["currency"], "USD");
    assert_eq!(pods(&after), pods(&before));
}

#[test]
fn flux_refuses_an_overlay_that_lists_the_function_and_takes_its_render() {
    let project = example("flux");
    project.copy(&repository("examples/kustomize"), "overlays");
    assert!(build(&project, "shop", "overlays/prod").error().contains("external plugins disabled"));

    let render =
        "mkdir rendered; kustomize build --enable-alpha-plugins --enable-exec overlays/prod";
    project.sh(&format!("{render} > rendered/manifests.yaml")).quiet();
    let applied = build(&project, "shop", "rendered").quiet();
    assert!(checksum(&applied, "us-web").is_some());
    run(&["check"], &applied).quiet();
}

#[test]
fn new_values_change_the_helm_release_and_leave_one_copy() {
    let project = example("flux");
    let values_name = || {
        let applied = deploy(&project, "cache");
        assert_eq!(objects(&applied).len(), 2);
        let name =
            object(&applied, "HelmRelease", "cache")["spec"]["valuesFrom"][0]["name"].clone();
        object(&applied, "ConfigMap", name.as_str().unwrap());
        name
    };
    let before = values_name();
    assert_eq!(values_name(), before);
    project.edit("apps/cache/values.yaml", "256mb", "512mb");
    assert_ne!(values_name(), before);
}
