//! The examples for kustomize, kpt, Helm and kubectl, put through edits and compared.

use crate::support::{
    Directory, annotation, checksum, config, edited, object, objects, repository, run,
};

const BUILD: &str = "kustomize build --enable-alpha-plugins --enable-exec prod";
const RENDER: &str = "kpt fn render --allow-exec shop";
const TEMPLATE: &str =
    "HELM_PLUGINS=$PWD/plugins helm template shop ./shop --post-renderer krm-annotate";

pub fn example(name: &str) -> Directory {
    let directory = Directory::with(&[]);
    directory.copy(&repository("examples").join(name), ".");
    directory
}

#[track_caller]
fn checksum_of(manifests: &str, deployment: &str) -> String {
    checksum(manifests, deployment).unwrap()
}

#[test]
fn under_kustomize_each_copy_of_a_base_follows_its_own_config() {
    let project = example("kustomize");
    let before = project.sh(BUILD).quiet();
    assert_ne!(checksum_of(&before, "eu-web"), checksum_of(&before, "us-web"));
    run(&["check"], &before).quiet();

    project.edit("prod/kustomization.yaml", "USD", "CAD");
    let after = project.sh(BUILD).quiet();
    assert_eq!(checksum_of(&after, "eu-web"), checksum_of(&before, "eu-web"));
    assert_ne!(checksum_of(&after, "us-web"), checksum_of(&before, "us-web"));
}

#[test]
fn under_kustomize_hash_suffixes_and_references_stay_as_without_the_function() {
    let project = example("kustomize");
    let unsuffixed = project.sh(BUILD).quiet();
    project.edit("base/kustomization.yaml", "SuffixHash: true", "SuffixHash: false");
    let suffixed = project.sh(BUILD).quiet();
    assert!(suffixed.contains("name: us-settings-"), "{suffixed}");
    assert_eq!(checksum_of(&suffixed, "us-web"), checksum_of(&unsuffixed, "us-web"));

    project.edit("prod/kustomization.yaml", "- annotate.yaml", "  []");
    let piped = project.sh("kustomize build prod | krm-annotate").quiet();
    assert_eq!(objects(&suffixed), objects(&piped));
}

#[test]
fn hosts_skip_an_exec_function_in_silence_and_check_notices() {
    let project = example("kustomize");
    for host in ["kustomize build", "kubectl kustomize"] {
        let skipped = project.sh(&format!("{host} --enable-alpha-plugins prod")).quiet();
        assert_eq!(checksum(&skipped, "eu-web"), None);
        assert_eq!(run(&["check"], &skipped).status, 1);
    }
}

#[test]
fn kpt_adds_only_the_checksums_and_a_second_render_adds_nothing() {
    let package = example("kpt");
    package.sh(&format!("cp -r shop before; {RENDER}; cp -r shop once; {RENDER}")).ok();
    package.sh("diff -r once shop").ok();

    let changes = package.sh("diff -r before shop | grep '^[<>O]' | cut -d : -f 1 || true").quiet();
    let added = ">       annotations\n>         krm-annotate.dev/config-checksum\n";
    assert_eq!(changes, added.repeat(2));

    package.edit("shop/db/db.yaml", "5432", "6432");
    package.sh(RENDER).ok();
    let [old, new] = ["once/web.yaml", "shop/web.yaml"].map(|path| package.read(path));
    assert_eq!(new, edited(&old, &checksum_of(&old, "web"), &checksum_of(&new, "web")));
    assert_ne!(new, old);
}

#[test]
fn a_failure_under_kpt_leaves_the_package_as_it_was() {
    let package = example("kpt");
    package.edit("shop/annotate.yaml", "configChecksum", "configChecksums");
    let failed = package.sh(&format!("cp -r shop before; {RENDER}"));
    assert_eq!(failed.status, 1);
    assert!(failed.stderr.contains("did you mean `configChecksum`?"), "{failed:?}");
    package.sh("diff -r before shop").ok();
}

#[test]
fn under_helm_a_subcharts_values_roll_the_parent_and_its_version_does_not() {
    let chart = example("helm");
    let before = checksum_of(&chart.sh(TEMPLATE).quiet(), "web");
    let with_other_port = chart.sh(&format!("{TEMPLATE} --set db.port=6432")).quiet();
    assert_ne!(checksum_of(&with_other_port, "web"), before);

    chart.sh("sed -i s/0.3.0/0.4.0/ shop/Chart.yaml shop/charts/db/Chart.yaml").ok();
    let bumped = chart.sh(TEMPLATE).quiet();
    let labels = &object(&bumped, "ConfigMap", "shop-db")["metadata"]["labels"];
    assert_eq!(labels["helm.sh/chart"], "db-0.4.0");
    assert_eq!(checksum_of(&bumped, "web"), before);
}

#[test]
fn the_helm_plugin_installs_and_its_failure_stops_helm() {
    let chart = example("helm");
    let helm = |arguments: &str| chart.sh(&format!("HELM_DATA_HOME=$PWD/data helm {arguments}"));
    helm("plugin install plugins/krm-annotate").ok();
    let template = "template shop --post-renderer krm-annotate --post-renderer-args";

    chart.write("annotate.yaml", &config("{ownership: {owner: shop}, namespace: shop}"));
    let rendered = helm(&format!("{template} --config=annotate.yaml")).ok();
    let web = object(&rendered, "Deployment", "web");
    assert_eq!(annotation(&web, "krm-annotate.dev/owner"), Some("shop"));

    let failed = helm(&format!("{template} image=true"));
    assert_eq!(failed.stdout, "");
    assert!(failed.error().contains(r#"plugin "krm-annotate" exited with error"#));
}

#[test]
fn every_host_gives_the_checksum_of_a_plain_stream() {
    let hosts =
        Directory::with(&[("chart/Chart.yaml", "{apiVersion: v2, name: a, version: 1.0.0}")]);
    for name in ["quickstart", "kustomize", "kubectl-plugin", "helm"] {
        hosts.copy(&repository("examples").join(name), name);
    }
    let shop = hosts.read("quickstart/shop.yaml");
    for path in ["chart/templates/shop.yaml", "kubectl-plugin/shop/shop.yaml", "kpt/shop.yaml"] {
        hosts.write(path, &shop);
    }
    let expected = checksum_of(&run(&[], &shop).quiet(), "web");

    let kustomize = "cd kubectl-plugin/shop; cp ../../kustomize/prod/annotate.yaml .
                     kustomize build --enable-alpha-plugins --enable-exec .";
    for (script, name) in [
        ("cd kubectl-plugin; . ./run.sh", "prod-web"),
        (kustomize, "prod-web"),
        ("kpt fn eval kpt --exec krm-annotate; cat kpt/shop.yaml", "web"),
        ("HELM_PLUGINS=$PWD/helm/plugins helm template chart --post-renderer krm-annotate", "web"),
    ] {
        assert_eq!(checksum_of(&hosts.sh(script).ok(), name), expected, "{script}");
    }
}
