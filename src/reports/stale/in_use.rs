//! Which dropped objects something that stays still needs.
//!
//! The build may not have been applied, or only in part, and others may use our objects too.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::graph::{Dependency, Graph, Model, Source, dependencies};
use crate::kinds::{CRD, Table, defined_kind};
use crate::krm::{Diagnostic, Object};
use crate::parallel;
use crate::yaml::Value;

/// Those of `dropped` that are in use, by their position there, each with one of its users.
pub fn users_of<'a>(
    dropped: &[&'a Object<'a>],
    others: &[&'a Object<'a>],
    model: &Model<'a>,
) -> Result<BTreeMap<usize, &'a Object<'a>>, Diagnostic> {
    let mut in_use = BTreeMap::new();
    if dropped.is_empty() {
        return Ok(in_use);
    }
    let (table, graph) = (model.table, model.graph()?);
    let mut providers: HashMap<Dependency, Vec<usize>> = HashMap::default();
    for (position, object) in dropped.iter().enumerate() {
        for provided in provided_by(object, table) {
            providers.entry(provided).or_default().push(position);
        }
    }

    let live = others.iter().copied().filter(|object| !is_history(object));
    let built = model.deployed();
    let mut users: Vec<_> = live.chain(built).collect();
    // What is kept for a user may need more in turn.
    while !users.is_empty() {
        let needs = parallel::map(&users, |user| {
            let mut needed = needed_by(user, table, &graph)?;
            needed.retain(|dependency| providers.contains_key(dependency));
            Ok(needed)
        });
        let mut kept = Vec::new();
        for (user, needed) in users.into_iter().zip(needs) {
            for position in needed?.iter().filter_map(|it| providers.remove(it)).flatten() {
                in_use.entry(position).or_insert(user);
                kept.push(dropped[position]);
            }
        }
        users = kept;
    }
    Ok(in_use)
}

/// What goes when `object` is deleted: itself, and any Secret that it stands in for.
fn provided_by<'a>(object: &'a Object<'a>, table: &'a Table) -> Vec<Dependency<'a>> {
    let itself = match defined_kind(object) {
        Some((group, kind)) => definition(group, kind),
        None => Dependency::named(object.kind(), object.namespace(), object.name()),
    };
    let sources = Source::all_of(table, 0, object).into_iter();
    sources
        .map(|it| Dependency::named(it.kind.as_str(), it.namespace, it.name))
        .chain([itself])
        .collect()
}

fn needed_by<'a>(
    user: &'a Object<'a>,
    table: &'a Table,
    graph: &'a Graph<'a>,
) -> Result<Vec<Dependency<'a>>, Diagnostic> {
    let mut needed = dependencies(user, table, graph)?;
    needed.push(definition(user.group(), user.kind()));
    if let Some(namespace) = table.namespace_of(user).filter(|_| !is_in_every_namespace(user)) {
        needed.push(Dependency::named("Namespace", None, namespace));
    }
    Ok(needed)
}

fn is_in_every_namespace(object: &Object) -> bool {
    let made_by_kubernetes = [("ServiceAccount", "default"), ("ConfigMap", "kube-root-ca.crt")];
    made_by_kubernetes.contains(&(object.kind(), object.name()))
}

/// A CRD as its custom resources know it. They do not know the plural in its name.
fn definition<'a>(group: &'a str, kind: &'a str) -> Dependency<'a> {
    Dependency::named(CRD, Some(group), kind)
}

/// What a controller made from a template that may since have changed, and that runs nothing.
fn is_history(object: &Object) -> bool {
    has_controller(object)
        && match object.kind() {
            "Pod" => object.root().get("status").get("phase").text() != Some("Running"),
            kind => ["ReplicaSet", "ReplicationController", "Job"].contains(&kind),
        }
}

pub fn owner_references<'a>(object: &'a Object) -> impl Iterator<Item = Value<'a>> {
    object.metadata().get("ownerReferences").elements()
}

pub fn has_controller(object: &Object) -> bool {
    owner_references(object).any(|owner| owner.get("controller").is_true())
}
