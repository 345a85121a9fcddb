//! A kind without a rule, on an API server that has its CRD.

use crate::cluster::{Cluster, wait_until};
use crate::support::{CHECKSUM, annotation, edited, run_with, settled};

const CRD: &str = include_str!("../cli/references/cases/notebook-crd.yaml");
const NOTEBOOK: &str = include_str!("../cli/references/cases/notebook.yaml");
const WRITERS: &str = "{configChecksum: {}, set: [{annotations: {team: a}, podTemplates: true}]}";

#[test]
fn a_template_gets_annotations_only_where_the_server_takes_them() {
    let cluster = Cluster::start();
    cluster.apply(CRD);
    wait_until("the CRD is served", || cluster.kubectl("get notebooks", "").status == 0);
    cluster.apply(&settled(WRITERS, NOTEBOOK));
    cluster.apply(&settled(WRITERS, &[CRD, "---\n", NOTEBOOK].concat()));

    // The server does refuse what would have been written.
    let rule = "{rules: [{group: example.org, kind: Notebook, podTemplates: [spec.template]}]}";
    assert_eq!(cluster.kubectl("apply -f -", &run_with(rule, NOTEBOOK).ok()).status, 1);

    let spec = "spec: {type: object, x-";
    let metadata = "metadata: {type: object, x-kubernetes-preserve-unknown-fields: true}";
    let open = edited(CRD, spec, &format!("{metadata}\n                  {spec}"));
    let output = settled(WRITERS, &[&open, "---\n", NOTEBOOK].concat());
    wait_until("the new schema is served", || cluster.kubectl("apply -f -", &output).status == 0);
    assert!(annotation(&cluster.get("notebooks")[0]["spec"]["template"], CHECKSUM).is_some());
}
