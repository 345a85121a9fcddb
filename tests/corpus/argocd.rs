//! `examples/argocd` on Argo CD's own manifests, and a real API server.

use crate::cluster::{Cluster, wait_until};
use crate::support::{Directory, Value, corpus, documents, json, object, read, repository};

fn named<'a>(list: &'a Value, name: &Value) -> &'a Value {
    list.as_array().unwrap().iter().find(|element| element["name"] == *name).unwrap()
}

#[test]
fn the_api_server_accepts_argo_cd_with_the_sidecar_and_the_application() {
    let example = Directory::with(&[]);
    example.copy(&repository("examples/argocd"), ".");
    let manifests = corpus("manifests/argo-cd/manifests");
    let upstream = read(manifests.join("namespace-install.yaml"));
    example.write("install.yaml", &upstream);
    let kustomization = documents(&example.read("kustomization.yaml")).remove(0);
    example.edit(
        "kustomization.yaml",
        kustomization["resources"][0].as_str().unwrap(),
        "install.yaml",
    );
    example.sh("kustomize edit set image argocd-krm-annotate=registry.example/sidecar:1").ok();
    let built = example.sh("kubectl kustomize").quiet();

    let pod_in =
        |text| object(text, "Deployment", "argocd-repo-server")["spec"]["template"]["spec"].clone();
    let (before, pod) = (pod_in(&upstream), pod_in(&built));
    assert_eq!(pod["containers"][0], before["containers"][0]);
    let sidecar = &pod["containers"][1];
    assert_eq!(sidecar["image"], "registry.example/sidecar:1");

    let volume_at = |container: &Value, path: &str| {
        let mut mounts = container["volumeMounts"].as_array().unwrap().iter();
        named(&pod["volumes"], &mounts.find(|mount| mount["mountPath"] == path).unwrap()["name"])
    };
    let (server, copier) =
        (&pod["containers"][0], named(&pod["initContainers"], &json!("copyutil")));
    let sockets = "/home/argocd/cmp-server/plugins";
    assert_eq!(volume_at(sidecar, sockets), volume_at(server, sockets));
    assert_eq!(volume_at(sidecar, "/var/run/argocd"), volume_at(copier, "/var/run/argocd"));
    assert_ne!(volume_at(sidecar, "/tmp"), volume_at(server, "/tmp"));
    let config_map = &volume_at(sidecar, "/home/argocd/cmp-server/config")["configMap"]["name"];
    let config_map = object(&built, "ConfigMap", config_map.as_str().unwrap());
    assert_eq!(config_map["data"]["plugin.yaml"], example.read("sidecar/plugin.yaml"));

    let cluster = Cluster::start();
    cluster.kubectl("create namespace argocd", "").ok();
    cluster.kubectl("label namespace argocd pod-security.kubernetes.io/warn=restricted", "").ok();
    let apply = |text: &str| cluster.kubectl("apply --server-side -f -", text);
    apply(&built).quiet();
    apply(&read(manifests.join("crds/application-crd.yaml"))).ok();
    wait_until("Applications are served", || cluster.kubectl("get applications", "").status == 0);
    apply(&example.read("application.yaml")).ok();
}
