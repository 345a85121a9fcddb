//! `--for KIND/NAME`: the part of a report that is about some objects.

use std::fmt;
use std::str::FromStr;

use foldhash::HashSet;

use crate::decode::Glob;
use crate::graph::{Model, Use};
use crate::kinds::{Lineage, is_pod};
use crate::krm::{Identity, Object, names};

/// kubectl's short names.
const SHORT_KINDS: [(&str, &str); 7] = [
    ("cj", "cronjob"),
    ("cm", "configmap"),
    ("deploy", "deployment"),
    ("ds", "daemonset"),
    ("po", "pod"),
    ("rs", "replicaset"),
    ("sts", "statefulset"),
];

/// A kind and a name, such as `Secret/db` or `deploy/web-*`.
#[derive(Clone, Debug)]
pub struct Focus {
    written: String,
    kind: Glob,
    name: Glob,
}

impl FromStr for Focus {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text
            .split_once('/')
            .filter(|(kind, name)| !kind.is_empty() && !name.is_empty() && !name.contains('/'));
        let (kind, name) =
            parts.ok_or("write it as KIND/NAME, such as Secret/db or 'Deployment/web-*'")?;
        // `kubectl get -o name` puts the group behind the kind.
        let kind = kind.split('.').next().unwrap_or(kind).to_lowercase();
        let long = SHORT_KINDS
            .iter()
            .find(|(short, _)| *short == kind)
            .map(|(_, long)| (*long).to_owned());
        Ok(Self {
            written: text.to_owned(),
            kind: long.unwrap_or(kind).into(),
            name: name.to_owned().into(),
        })
    }
}

impl fmt::Display for Focus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

impl Focus {
    fn matches(&self, kind: &str, name: &str) -> bool {
        self.is_of_kind(kind) && (self.name.matches(name) || self.name.matches(names::base(name)))
    }

    fn is_of_kind(&self, kind: &str) -> bool {
        let kind = kind.to_lowercase();
        self.kind.matches(&kind) || self.kind.matches(&(kind + "s"))
    }

    /// Whether it is about the source that is used, or about the object that makes that source.
    pub(super) fn is_on(&self, used: &Use) -> bool {
        let mut makers = used.resolution.source().into_iter().flat_map(|source| source.in_effect());
        self.matches(used.reference.kind.as_str(), used.source_name())
            || makers.any(|it| self.matches(it.object.kind(), it.object.name()))
    }

    /// The objects that it names, with its workload in place of each Pod or revision.
    pub(super) fn objects<'a>(&self, model: &Model<'a>) -> HashSet<Identity<&'a str>> {
        let (objects, lineage) = (model.objects(), Lineage::new(model.table, model.objects()));
        let named = objects.iter().filter(|object| self.matches(object.kind(), object.name()));
        let named = HashSet::from_iter(named.map(|object| lineage.workload_of(object).identity()));
        match named.is_empty() && self.is_of_kind("Pod") && !objects.iter().any(is_pod) {
            true => self.workloads_by_pod_name(model),
            false => named,
        }
    }

    /// Manifests have no Pods, but each Pod's name starts with that of its workload.
    fn workloads_by_pod_name<'a>(&self, model: &Model<'a>) -> HashSet<Identity<&'a str>> {
        let pod = self.written.split_once('/').map_or("", |(_, name)| name);
        let mut workloads = Vec::from_iter(model.objects().iter().filter(|object| {
            pod.strip_prefix(object.name()).is_some_and(|rest| rest.starts_with('-'))
                && !model.table.workload(object).pods.is_empty()
        }));
        let longest = workloads.iter().map(|object| object.name().len()).max();
        workloads.retain(|object| Some(object.name().len()) == longest);
        workloads.into_iter().map(Object::identity).collect()
    }
}
