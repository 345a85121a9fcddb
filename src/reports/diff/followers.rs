//! Objects that take what they run from another one: a HelmRelease from its chart source, or an
//! Argo Rollout from a Deployment.

use foldhash::HashMap;

use super::cause::Cause;
use super::pairs::Name;
use super::report::{Diff, Finding, Section};
use super::side::Applied;
use crate::krm::Identity;
use crate::yaml::Value;

/// The fields under `spec` that name such an object, and the section that both belong in.
const FOLLOWED: [(&[&str], Section); 5] = [
    (&["chartRef"], Section::MayRoll),
    (&["chart", "spec", "sourceRef"], Section::MayRoll),
    (&["sourceRef"], Section::MayRoll),
    (&["imageCatalogRef"], Section::MayRoll),
    (&["workloadRef"], Section::Rollouts),
];

/// Lists each of `objects` that follows something in the report.
pub fn add<'a>(diff: &mut Diff, objects: impl Iterator<Item = &'a Applied<'a>>) {
    let mut listed = HashMap::default();
    for section in [Section::Rollouts, Section::MayRoll] {
        for (index, Finding { object, .. }) in diff.findings(section).iter().enumerate() {
            let name = Identity::named(&object.kind, object.namespace.as_deref(), &object.name);
            listed.insert((section, name), index);
        }
    }
    let place = |section, name: Name| {
        let find = |name| listed.get(&(section, Name { group: "", ..name })).copied();
        find(name).or_else(|| find(name.without_namespace()))
    };
    let mut found = Vec::new();
    for Applied { name, object, .. } in objects.filter(|_| !listed.is_empty()) {
        for (keys, section) in FOLLOWED {
            let field = keys.iter().fold(object.root().get("spec"), |value, key| value.get(key));
            let followed = named_by(field, *name).filter(|it| place(section, *it).is_some());
            if let Some(Identity { kind, name: followed, .. }) = followed {
                let cause = Cause::new("it takes what it runs from").name(kind).name(followed);
                found.push((section, place(section, *name), *name, cause.words(", which changed")));
            }
        }
    }
    for (section, place, name, cause) in found {
        match place.and_then(|index| diff.sections.get_mut(&section)?.get_mut(index)) {
            Some(finding) => finding.causes.push(cause),
            None => diff.add(section, Finding::new(name.to_owned(), vec![cause])),
        }
    }
}

fn named_by<'a>(field: Value<'a>, holder: Name<'a>) -> Option<Name<'a>> {
    let namespace = field.get("namespace").text().or(holder.namespace);
    Some(Identity::named(field.get("kind").text()?, namespace, field.get("name").text()?))
}
