//! What controllers make from a workload: its revisions and its pods.

use foldhash::HashMap;

use super::{Rollout, Table};
use crate::krm::{Identity, Object};

/// Where Deployments, Argo Rollouts and DeploymentConfigs number their revisions.
const NUMBER_KEYS: [&str; 3] = [
    "deployment.kubernetes.io/revision",
    "rollout.argoproj.io/revision",
    "openshift.io/deployment-config.latest-version",
];
/// The labels by which controllers tell revisions apart.
pub const REVISION_LABELS: [&str; 2] = ["pod-template-hash", "rollouts-pod-template-hash"];
/// Longer chains of owners are cycles.
const MAX_OWNERS: usize = 8;

/// One version of a workload's pod template.
pub struct Revision<'a> {
    pub number: u64,
    /// The ReplicaSet or ControllerRevision.
    pub holder: &'a Object<'a>,
    /// The workload as it was, with only its `spec`.
    pub object: Object<'a>,
}

impl<'a> Revision<'a> {
    pub fn of(holder: &'a Object<'a>, workload: &Object<'a>) -> Option<Self> {
        let root = holder.written();
        let (number, fields) = match holder.is("apps", "ControllerRevision") {
            true => (root.get("revision").text()?, root.get("data")),
            false => (NUMBER_KEYS.iter().find_map(|key| holder.annotation(key))?, root),
        };
        Some(Self { number: number.parse().ok()?, holder, object: workload.with_fields_of(fields) })
    }
}

pub fn is_pod(object: &Object) -> bool {
    object.is("", "Pod")
}

/// Whether `object` is a Pod that has neither finished nor been told to end.
pub fn is_lasting_pod(object: &Object) -> bool {
    let phase = || object.root().get("status").get("phase").text();
    is_pod(object)
        && !matches!(phase(), Some("Succeeded" | "Failed"))
        && object.metadata().get("deletionTimestamp").is_null()
}

/// The objects of a dump, by the names that owner references have for them.
pub struct Lineage<'a> {
    table: &'a Table,
    objects: HashMap<Identity<&'a str>, &'a Object<'a>>,
}

impl<'a> Lineage<'a> {
    pub fn new(table: &'a Table, objects: &'a [Object<'a>]) -> Self {
        Self { table, objects: objects.iter().map(|object| (object.identity(), object)).collect() }
    }

    /// The workload that `object` was made for, as far up as the dump shows. It may be `object`.
    pub fn workload_of(&self, mut object: &'a Object<'a>) -> &'a Object<'a> {
        for _ in 0..MAX_OWNERS {
            match self.controller_of(object).filter(|_| !self.rolls_out(object)) {
                Some(owner) if !self.table.workload(owner).pods.is_empty() => object = owner,
                _ => break,
            }
        }
        object
    }

    /// An operator's StatefulSet has revisions of its own.
    fn rolls_out(&self, object: &Object) -> bool {
        self.table
            .shape_of(object)
            .is_some_and(|shape| shape.rollout.unwrap_or_default() == Rollout::Rolls)
    }

    fn controller_of(&self, object: &'a Object<'a>) -> Option<&'a Object<'a>> {
        let owner = object.controller()?;
        let text = |key| owner.get(key).text().unwrap_or_default();
        let group = text("apiVersion").split_once('/').map_or("", |(group, _)| group);
        let identity =
            Identity { group, ..Identity::named(text("kind"), object.namespace(), text("name")) };
        // An object that was made anew under the name has none of the old one's children.
        let is_same = |found: &&Object| {
            found
                .metadata()
                .get("uid")
                .text()
                .zip(owner.get("uid").text())
                .is_none_or(|(a, b)| a == b)
        };
        self.objects.get(&identity).copied().filter(is_same)
    }
}
