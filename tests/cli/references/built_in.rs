//! The files of built-in rules themselves.

#[path = "../../support/rules.rs"]
mod rules;

use std::collections::BTreeSet;

use k8s_openapi::Resource;
use k8s_openapi::api::{apps, batch, core, networking, rbac, storage};
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::rules::{Claim, ELEMENT};
use crate::support::{Value, json, run};

/// A file is compiled only when the input has one of its groups, and must need no other file.
#[test]
fn the_rules_of_each_group_compile() {
    let rules = rules::built_in();
    let kinds = rules.iter().flat_map(|(_, rule)| rules::kinds(rule));
    for group in kinds.map(|(group, _)| group).collect::<BTreeSet<_>>() {
        let api_version = format!("{group}/v1");
        let api_version = api_version.trim_start_matches('/');
        run(&[], &format!("{{apiVersion: {api_version}, kind: A, metadata: {{name: a}}}}")).quiet();
    }
}

/// Whether the field survives a trip through Kubernetes' own type, if the claim is about `T`.
fn exists_in<T: Resource + Serialize + DeserializeOwned>(claim: &Claim) -> Option<bool> {
    if (T::GROUP, T::KIND) != (&claim.group, &claim.kind) {
        return None;
    }
    let leaf = if claim.is_text { json!("x") } else { json!({}) };
    let (mut object, mut pointer) = (leaf, String::new());
    for step in claim.steps.iter().rev() {
        let key = if step == ELEMENT { "0".to_owned() } else { step.replace('/', "~1") };
        object = if step == ELEMENT { json!([object]) } else { json!({step: object}) };
        pointer = format!("/{key}{pointer}");
    }
    let typed = serde_json::from_value::<T>(object).and_then(serde_json::to_value);
    Some(typed.is_ok_and(|typed: Value| typed.pointer(&pointer).is_some()))
}

#[test]
fn the_paths_in_kubernetes_own_kinds_exist() {
    let types = [
        exists_in::<apps::v1::DaemonSet>,
        exists_in::<apps::v1::Deployment>,
        exists_in::<apps::v1::ReplicaSet>,
        exists_in::<apps::v1::StatefulSet>,
        exists_in::<batch::v1::CronJob>,
        exists_in::<batch::v1::Job>,
        exists_in::<core::v1::Node>,
        exists_in::<core::v1::PersistentVolume>,
        exists_in::<core::v1::Pod>,
        exists_in::<core::v1::PodTemplate>,
        exists_in::<core::v1::ReplicationController>,
        exists_in::<core::v1::ServiceAccount>,
        exists_in::<networking::v1::Ingress>,
        exists_in::<rbac::v1::ClusterRole>,
        exists_in::<rbac::v1::Role>,
        exists_in::<storage::v1::StorageClass>,
        exists_in::<storage::v1::VolumeAttachment>,
    ];
    let claims = rules::claims();
    let exists = |claim: &Claim| types.iter().find_map(|exists| exists(claim));
    // Kubernetes no longer has the group `extensions`.
    let is_own = |claim: &&Claim| {
        (claim.file == "core.yaml" && !claim.group.contains('.')
            || claim.file.starts_with("kubernetes"))
            && claim.group != "extensions"
    };
    for claim in claims.iter().filter(is_own) {
        let has_a_type = exists(claim).is_some();
        assert!(has_a_type, "add {} to this test", claim.kind);
    }
    assert_eq!(rules::unfounded(&claims, exists), BTreeSet::new());
}
