//! The marks by which a deployer says that a live object belongs to one of its releases.

use std::fmt;

use super::kapp;
use crate::krm::Object;

/// What each tool calls a release, and the annotations or labels that together name one.
const MARKS: [(&str, &[&str]); 7] = [
    ("Helm release", &["meta.helm.sh/release-namespace", "meta.helm.sh/release-name"]),
    ("Argo CD application", &["argocd.argoproj.io/tracking-id"]),
    ("Argo CD application", &["argocd.argoproj.io/instance"]),
    (
        "Flux Kustomization",
        &["kustomize.toolkit.fluxcd.io/namespace", "kustomize.toolkit.fluxcd.io/name"],
    ),
    ("kapp app", &[kapp::APP]),
    ("kpt inventory", &["config.k8s.io/owning-inventory"]),
    ("ApplySet", &["applyset.kubernetes.io/part-of"]),
];

/// One release of one deployer. It is shown as `Helm release shop/web`.
#[derive(PartialEq, Eq, Hash)]
pub struct Claim<'a> {
    release: &'static str,
    name: Vec<&'a str>,
}

impl<'a> Claim<'a> {
    pub fn all_on(object: &'a Object) -> impl Iterator<Item = Self> {
        let read = |key: &&str| {
            let value = object.annotation(key).or_else(|| object.labels().get(key).text())?;
            // Argo CD's id goes on with the object's own identity.
            value.split(':').next()
        };
        MARKS.into_iter().filter_map(move |(release, keys)| {
            let name = Vec::from_iter(keys.iter().filter_map(read));
            (!name.is_empty()).then_some(Self { release, name })
        })
    }
}

impl fmt::Display for Claim<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.release, self.name.join("/"))
    }
}
