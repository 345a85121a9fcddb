//! What an object needs besides ConfigMaps and Secrets, and which live objects need nothing.
//! The facts are in `needs.yaml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::table::{CRD, Table, defined_kind};
use crate::decode::{self, Condition, Pattern, Trail};
use crate::krm::{Identity, Object};
use crate::yaml::{Path, Step};

/// The kind that is named by DNS too.
pub const SERVICE: &str = "Service";
const ACCOUNT: &str = "ServiceAccount";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Facts {
    fields: Vec<NamingField>,
    other_words: BTreeMap<String, Vec<String>>,
    back_links: Vec<Pattern>,
    records: Vec<Kinds>,
    instances: Vec<Kinds>,
    in_every_namespace: Vec<Named>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct NamingField {
    kind: String,
    path: Pattern,
    when: Option<Condition>,
    #[serde(default)]
    cluster_scoped: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Kinds {
    group: String,
    /// None means all of the group.
    #[serde(default)]
    kinds: Vec<String>,
    #[serde(default)]
    running: Vec<Condition>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    kind: String,
    name: String,
}

#[expect(clippy::expect_used, reason = "the data is fixed, and each test of `stale` reads it")]
static FACTS: LazyLock<Facts> =
    LazyLock::new(|| decode::read_text(include_str!("needs.yaml")).expect("valid data"));

impl Kinds {
    fn include(&self, object: &Object) -> bool {
        self.group == object.group()
            && (self.kinds.is_empty() || self.kinds.iter().any(|kind| kind == object.kind()))
    }
}

impl Table {
    /// The accounts, volumes and roles that `object` names, each with its field.
    pub fn needs<'a>(&'a self, object: &'a Object) -> Vec<(Identity<&'a str>, Path<'a>)> {
        let pods = self.workload(object).pods.into_iter().filter(|pod| !pod.is_the_object());
        let starts =
            pods.map(|pod| (pod.root, pod.value)).chain([(Path::default(), object.root())]);
        let mut found = Vec::new();
        for (root, start) in starts {
            for field in FACTS.fields.iter().filter(|it| it.when.iter().all(|it| it.holds(start))) {
                let namespace = self.namespace_of(object).filter(|_| !field.cluster_scoped);
                field.path.walk(&mut Trail::new(start), &mut |trail| {
                    found.extend(trail.value().text().map(|name| {
                        let path = Path([&root[..], &trail.path()].concat());
                        (Identity::named(&field.kind, namespace, name), path)
                    }));
                });
            }
        }
        found
    }

    /// What `object` cannot exist without: the definition of its kind, and its namespace.
    pub fn foundations<'a>(&'a self, object: &'a Object) -> Vec<Identity<&'a str>> {
        let is_this = |it: &Named| it.kind == object.kind() && it.name == object.name();
        let namespace =
            self.namespace_of(object).filter(|_| !FACTS.in_every_namespace.iter().any(is_this));
        let namespace = namespace.map(|name| Identity::named("Namespace", None, name));
        namespace.into_iter().chain([definition(object.group(), object.kind())]).collect()
    }
}

/// `object` as those that need it know it.
pub fn as_needed<'a>(object: &'a Object) -> Identity<&'a str> {
    match defined_kind(object) {
        Some((group, kind)) => definition(group, kind),
        None => Identity::named(object.kind(), object.namespace(), object.name()),
    }
}

/// A custom resource does not know the plural in the name of its CRD.
fn definition<'a>(group: &'a str, kind: &'a str) -> Identity<&'a str> {
    Identity::named(CRD, Some(group), kind)
}

/// The words by which the name of a field says `kind`.
pub fn words_for(kind: &str) -> impl Iterator<Item = &str> {
    FACTS.other_words.get(kind).into_iter().flatten().map(String::as_str).chain([kind])
}

/// Whether `field` names an object that depends on this one, and not the other way round.
pub fn is_back_link(field: &[Step]) -> bool {
    FACTS.back_links.iter().any(|pattern| pattern.matches(field))
}

/// Whether `object` only tells of others, as an Event does.
pub fn is_record(object: &Object) -> bool {
    FACTS.records.iter().any(|kinds| kinds.include(object))
}

/// For a Pod, ReplicaSet or Job: whether it is a pod that has not finished, or has pods to make.
pub fn is_running(object: &Object) -> Option<bool> {
    let kinds = FACTS.instances.iter().find(|kinds| kinds.include(object))?;
    Some(kinds.running.iter().all(|condition| condition.holds(object.root())))
}

/// For a binding, each of its subjects: a ServiceAccount, or `None` for a user or a group.
pub fn bound_accounts<'a>(object: &'a Object) -> Option<Vec<Option<Identity<&'a str>>>> {
    let subjects = object.root().get("subjects").elements().map(|subject| {
        let name = subject.get("name").text()?;
        let account = Identity::named(ACCOUNT, subject.get("namespace").text(), name);
        (subject.get("kind").text() == Some(ACCOUNT)).then_some(account)
    });
    object.root().get("roleRef").exists().then(|| subjects.collect())
}
