//! Helm 3 beside Helm 4: what is alike, and each difference that `docs/hosts/helm.md` lists.

use crate::cluster::Cluster;
use crate::hosts::example;
use crate::support::{Directory, Ran, checksum, object};

const BOTH: [&str; 2] = ["helm", "helm3"];
const TEMPLATE: &str = "template shop ./shop";

/// Runs Helm with the post-renderer. Only Helm 4 can load the plugin, and only it needs to.
fn post_rendered(chart: &Directory, helm: &str, arguments: &str) -> Ran {
    let plugins = if helm == "helm" { "plugins" } else { "none" };
    chart
        .sh(&format!("HELM_PLUGINS=$PWD/{plugins} {helm} {arguments} --post-renderer krm-annotate"))
}

fn piped(chart: &Directory, helm: &str, settings: &str) -> String {
    chart.sh(&format!("{helm} {TEMPLATE} | krm-annotate {settings}")).quiet()
}

/// The example, whose `web` also reads the Secret `db`.
fn with_secret(annotations: &str, password: &str) -> Directory {
    let chart = example("helm");
    let reference = "- secretRef: {name: db}\n        - configMapRef:";
    chart.edit("shop/templates/web.yaml", "- configMapRef:", reference);
    let metadata = format!("metadata:\n  name: db\n  annotations: {annotations}");
    let secret =
        format!("apiVersion: v1\nkind: Secret\n{metadata}\ndata:\n  password: {password}\n");
    chart.write("shop/templates/secret.yaml", &secret);
    chart
}

#[test]
fn both_give_the_checksum_of_a_pipe() {
    let chart = with_secret("{}", "YQ==");
    for helm in BOTH {
        let arguments = format!("{TEMPLATE} --post-renderer-args namespace=shop");
        let rendered = post_rendered(&chart, helm, &arguments).quiet();
        let expected = checksum(&piped(&chart, helm, "namespace=shop"), "web").unwrap();
        assert_eq!(checksum(&rendered, "web").unwrap(), expected, "{helm}");
    }
}

#[test]
fn both_hide_warnings_and_only_helm_3_shows_the_cause_of_a_failure() {
    let chart = example("helm");
    chart.edit("shop/templates/web.yaml", ":1.4.2", &format!("@sha256:{}", "0".repeat(64)));
    assert_ne!(chart.sh(&format!("helm {TEMPLATE} | krm-annotate images=true")).stderr, "");
    for (helm, shows_cause) in [("helm", false), ("helm3", true)] {
        let with = |setting| format!("{TEMPLATE} --post-renderer-args {setting}");
        post_rendered(&chart, helm, &with("images=true")).quiet();
        let failed = post_rendered(&chart, helm, &with("imagez=true"));
        assert_eq!((failed.status, failed.stdout.as_str()), (1, ""), "{helm}");
        assert_eq!(failed.stderr.contains("imagez"), shows_cause, "{failed:?}");
    }
}

#[test]
fn a_source_that_is_a_hook_counts_only_under_helm_4_and_only_if_upgrades_run_it() {
    for (helm, hook, counts) in [
        ("helm", "pre-install,pre-upgrade", true),
        ("helm", "pre-install", false),
        ("helm3", "pre-install,pre-upgrade", false),
    ] {
        let [old, new] = ["YQ==", "Yg=="].map(|password| {
            let chart = with_secret(&format!("{{helm.sh/hook: '{hook}'}}"), password);
            checksum(&post_rendered(&chart, helm, TEMPLATE).quiet(), "web").unwrap()
        });
        assert_eq!(old != new, counts, "{helm} {hook}");
    }
}

#[test]
fn a_hook_follows_a_versioned_name_under_helm_4_and_in_a_pipe() {
    let chart = with_secret("{krm-annotate.dev/versioned: 'true'}", "YQ==");
    chart.write(
        "shop/templates/job.yaml",
        "apiVersion: batch/v1\nkind: Job\n\
         metadata: {name: migrate, annotations: {helm.sh/hook: post-upgrade}}\n\
         spec: {template: {spec: {containers: [{name: a, envFrom: [{secretRef: {name: db}}]}]}}}\n",
    );
    let follows = |manifests: String| {
        let [job, web] = [("Job", "migrate"), ("Deployment", "web")].map(|(kind, name)| {
            let pod = &object(&manifests, kind, name)["spec"]["template"]["spec"];
            pod["containers"][0]["envFrom"][0]["secretRef"]["name"].clone()
        });
        assert_ne!(web, "db");
        job == web
    };
    let arguments = format!("{TEMPLATE} --post-renderer-args versioned=true");
    assert!(follows(post_rendered(&chart, "helm", &arguments).quiet()));
    assert!(!follows(post_rendered(&chart, "helm3", &arguments).quiet()));
    assert!(follows(piped(&chart, "helm3", "versioned=true")));
}

#[test]
fn an_upgrade_rolls_for_new_config_but_not_for_a_kept_password_or_another_helm() {
    let kept = r#"{{ lookup "v1" "Secret" "default" "db" | dig "data" "password" (randAlphaNum 8 | b64enc) | quote }}"#;
    let chart = with_secret("{}", kept);
    let cluster = Cluster::start();
    chart.write("kubeconfig", &cluster.kubectl("config view --flatten", "").ok());
    chart.sh("chmod 600 kubeconfig").ok();

    for (helm, port, revisions) in
        [("helm3", 1, 1), ("helm3", 1, 1), ("helm3", 2, 2), ("helm", 2, 2), ("helm", 3, 3)]
    {
        let upgrade = "upgrade --install shop ./shop --kubeconfig kubeconfig";
        post_rendered(&chart, helm, &format!("{upgrade} --set db.port={port}")).ok();
        assert_eq!(cluster.replica_set_owners().len(), revisions, "{helm} {port}");
    }
}
