//! Comparing a render with what is live.

use crate::cluster::Cluster;
use crate::support::{Directory, Value, edited, json, run};

const SHOP: &str = include_str!("../../../examples/diff/old.yaml");

#[test]
fn the_recipe_for_a_live_cluster_sees_past_what_others_wrote() {
    let cluster = Cluster::start();
    cluster.apply(&run(&[], SHOP).ok());
    cluster.kubectl("rollout restart deployment/web", "").ok();
    cluster.replica_set_owners();
    let report = |new: &str| {
        let new = run(&[], new).ok();
        let live = cluster.kubectl("get -f - --ignore-not-found -o yaml", &new).ok();
        let next = cluster.kubectl("apply -f - --dry-run=server -o yaml", &new).ok();
        let directory = Directory::with(&[("live", &live), ("next", &next), ("new", &new)]);
        assert_eq!(directory.sh("krm-annotate diff live new").codes(), ["live-dump"]);
        let report = directory.sh("krm-annotate diff live next -o json").quiet();
        serde_json::from_str::<Value>(&report).unwrap()
    };
    assert_eq!(report(SHOP), json!({"rollouts": []}));

    let added = "---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: web}}\n";
    let entry = |kind, cause| json!([{"kind": kind, "namespace": "default", "name": "web", "causes": [cause]}]);
    assert_eq!(
        report(&(edited(SHOP, "EUR", "USD") + added)),
        json!({
            "rollouts": entry("Deployment", "key currency of ConfigMap settings changed"),
            "other": entry("ServiceAccount", "it was added"),
        })
    );
}
