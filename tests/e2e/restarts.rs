//! On a real API server: pods restart when what they see changes, and only then.

use crate::cluster::{Cluster, wait_until};
use crate::support::*;

fn case(path: &str) -> String {
    read(repository("tests/cases").join(path))
}

/// Applies both, and returns whether the workload's pod template changed.
fn rolls(cluster: &Cluster, workload: &str, [old, new]: [&str; 2]) -> bool {
    let [before, after] = [old, new].map(|manifests| {
        cluster.apply(&run(&[], manifests).ok());
        cluster.get(workload)[0]["metadata"]["generation"].clone()
    });
    cluster.kubectl(&format!("delete {workload}"), "").ok();
    before != after
}

#[test]
fn only_a_change_that_the_pods_need_restarts_them() {
    let cluster = Cluster::start();
    cluster.apply(
        "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: externalsecrets.external-secrets.io},
          spec: {group: external-secrets.io, scope: Namespaced, names: {kind: ExternalSecret, plural: externalsecrets},
                 versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}",
    );
    wait_until("the CRD is served", || cluster.kubectl("get externalsecrets", "").status == 0);
    for (name, workload, expected) in [
        ("subpath", "deployment/web", false),
        ("reloader-sidecar", "daemonset/agent", false),
        ("externalsecret-defaults", "deployment/web", false),
        ("repeated-identity", "deployment/web", true),
    ] {
        let [old, new] = ["old", "new"].map(|side| case(&format!("{name}/{side}.yaml")));
        assert_eq!(rolls(&cluster, workload, [&old, &new]), expected, "{name}");
    }
    assert_eq!(
        cluster.get("configmap/settings")[0]["data"]["currency"],
        "EUR",
        "the last copy stays"
    );

    let old = case("subpath/old.yaml");
    assert!(rolls(&cluster, "deployment/web", [&old, &edited(&old, "web.conf: x", "web.conf: z")]));
}

#[test]
fn a_hook_that_helm_applies_only_on_install_restarts_nothing() {
    let (cluster, chart) = (Cluster::start(), Directory::with(&[]));
    chart.copy(&repository("tests/cases/install-only-hook"), "");
    chart.copy(&repository("examples/helm/plugins"), "plugins");
    chart.write("kubeconfig", &cluster.kubectl("config view --flatten", "").ok());
    let passwords = [(); 3].map(|()| {
        chart
            .sh("chmod 600 kubeconfig; HELM_PLUGINS=$PWD/plugins helm upgrade --install ledger ./chart \
                 --kubeconfig kubeconfig --post-renderer krm-annotate")
            .ok();
        cluster.get("secret/ledger-db")[0]["data"]["password"].clone()
    });
    assert!(passwords.iter().all(|password| *password == passwords[0]));
    assert_eq!(cluster.replica_set_owners(), ["ledger"]);
}

#[test]
fn check_says_that_kustomize_fills_in_vars_after_functions() {
    let project = Directory::with(&[]);
    project.copy(&repository("tests/cases/kustomize-vars/new"), "");
    let build = "kustomize build --enable-alpha-plugins --enable-exec . 2>/dev/null";
    insta::assert_snapshot!(project.sh(&format!("{build} | krm-annotate check")).error(), @r#"error: check found 1 difference; the first is Deployment proxy at spec.template.metadata.annotations["krm-annotate.dev/config-checksum"]: outdated; run krm-annotate after all other edits (under kustomize: in the top overlay, or in a pipe after it if you use `vars`) [check-failed]"#);
    project.sh(&format!("{build} | krm-annotate | krm-annotate check")).quiet();
}
