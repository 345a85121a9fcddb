use super::*;
use crate::cluster::Cluster;
use crate::support::{edited, run, run_with, settled};

/// Like kapp-controller's, it has a status subresource, so only `spec` raises the generation.
const CRD: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: packageinstalls.packaging.carvel.dev}
spec:
  group: packaging.carvel.dev
  scope: Namespaced
  names: {kind: PackageInstall, plural: packageinstalls}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
";

#[test]
fn new_values_raise_the_generation_and_the_same_values_do_not() {
    let cluster = Cluster::start();
    cluster.apply(CRD);
    cluster.kubectl("wait --for=condition=Established --timeout=300s crd --all", "").ok();
    let deploy = |manifests: &str| {
        cluster.apply(manifests);
        let install = cluster.get("packageinstalls tap").remove(0);
        let name = install["spec"]["values"][0]["secretRef"]["name"].as_str().unwrap();
        cluster.kubectl(&format!("get secret {name}"), "").ok();
        install["metadata"]["generation"].as_u64().unwrap()
    };
    let render = |text: &str| settled("{versioned: {}}", text);
    let input = [SECRET, INSTALL].join("---\n");

    assert_eq!(deploy(&render(&input)), 1);
    assert_eq!(deploy(&render(&input)), 1);
    let input = edited(&input, "replicas: 1", "replicas: 2");
    assert_eq!(deploy(&render(&input)), 2);
    // This is why a checksum in an annotation would not do.
    assert_eq!(deploy(&run(&["set.annotations.checksum=new"], &render(&input)).ok()), 2);

    let longest = input.replace(": values\n", &format!(": {}\n", "a".repeat(253)));
    assert_eq!(deploy(&render(&longest)), 3);
    assert_eq!(deploy(&settled("{versioned: {strategy: kapp}}", &input)), 4);
    assert_eq!(cluster.get("configmaps -l kapp.k14s.io/config").len(), 1);
}

#[test]
fn a_source_is_refused_where_the_server_would_refuse_its_new_name() {
    let cluster = Cluster::start();
    let consumers = [
        "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n\
         spec: {containers: [{name: a, image: a, envFrom: [{secretRef: {name: values}}]}]}\n",
        "apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: a}\n\
         spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: a.example.com, \
         volumeHandle: a, nodeStageSecretRef: {name: values, namespace: default}}}\n",
        "apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: {name: a}\nprovisioner: a\n\
         parameters: {csi.storage.k8s.io/provisioner-secret-name: values}\n",
    ];
    for consumer in consumers {
        let input = [SECRET, consumer].join("---\n");
        for input in [&input, &edited(&input, "replicas: 1", "replicas: 2")] {
            let ran = run_with("{versioned: {include: [{kind: Secret}]}}", input);
            assert_eq!(ran.codes(), ["not-versioned"]);
            cluster.apply(&ran.ok());
        }
        let renamed = edited(consumer, ": values", ": values-2");
        assert_eq!(cluster.kubectl("apply -f -", &renamed).status, 1, "{consumer}");
    }
}
