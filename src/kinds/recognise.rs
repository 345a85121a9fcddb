//! References in fields that no rule describes, told by Kubernetes' usual shapes.
//!
//! `versioned` rewrites what is found here. So a name that may mean something else than it seems
//! to is given no spelling, which makes `versioned` leave its source alone.

use foldhash::HashSet;

use super::reference::{element_names, stated_namespace};
use super::{Authority, Reference, SourceKind, Table, is_custom};
use crate::decode::Trail;
use crate::krm::Object;
use crate::yaml::{Path, Step, Value};

/// Users choose the keys of these maps, so a key there says nothing about its value.
const FREE_MAPS: [&str; 4] = ["annotations", "labels", "matchLabels", "nodeSelector"];
/// Beside one of these, `name` is that of a volume or a variable.
const OTHER_CONTENT: [&str; 4] = ["secretName", "configMapName", "value", "valueFrom"];
/// A key that starts with one of these holds what a controller writes, or an object that makes it.
const OUTPUTS: [&str; 8] = [
    "destination",
    "externalSecret",
    "generate",
    "managed",
    "output",
    "sealedSecret",
    "target",
    "write",
];
/// What lies beside one of these is sent to the namespace that it names.
const NAMESPACES: [&[&str]; 3] = [&["namespace"], &["targetNamespace"], &["metadata", "namespace"]];
/// And beside one of these, to another cluster.
const CLUSTERS: [&[&str]; 3] =
    [&["destination", "name"], &["destination", "server"], &["kubeConfig"]];

impl Table {
    /// The references of a usual shape under the `spec` of a custom kind, short of the `known` ones.
    pub fn recognised<'a, 'k>(
        &'a self,
        object: &'a Object,
        known: impl Iterator<Item = &'k Path<'k>>,
    ) -> Vec<Reference<'a>> {
        let mut found = Vec::new();
        if !is_custom(object.group()) {
            return found;
        }
        // Without a CRD, only its name tells that a kind has no namespace.
        let is_cluster_wide = self.is_cluster_scoped(object)
            || object.namespace().is_none()
                && object.kind().strip_prefix("Cluster").is_some_and(|rest| !rest.is_empty());
        let home = Home { namespace: self.namespace_of(object), is_cluster_wide };
        under_spec(object, &mut |trail| found.extend(home.read(trail)));
        if !found.is_empty() {
            let mut described: HashSet<Vec<Step>> = known.map(|field| field.0.clone()).collect();
            self.each_field(object, &mut |_, trail| _ = described.insert(trail.path().0));
            found.retain(|Reference { field, .. }| {
                !(1..=field.len()).any(|depth| described.contains(&field[..depth]))
            });
            let any_namespace = self.reads_any_namespace(object);
            found.iter_mut().for_each(|reference| reference.any_namespace |= any_namespace);
        }
        found
    }
}

/// Visits `spec` and each value in it.
pub(super) fn under_spec<'a>(object: &'a Object, visit: &mut dyn FnMut(&Trail<'a>)) {
    fn descend<'a>(trail: &mut Trail<'a>, visit: &mut dyn FnMut(&Trail<'a>)) {
        visit(trail);
        let value = trail.value();
        for entry in value.entries_where(|key| !FREE_MAPS.contains(&key)) {
            trail.enter(entry.key.into(), entry.value, &mut |trail| descend(trail, visit));
        }
        for (index, element) in value.elements().enumerate() {
            trail.enter(index.into(), element, &mut |trail| descend(trail, visit));
        }
    }
    let spec = object.root().get("spec");
    Trail::new(object.root()).enter("spec".into(), spec, &mut |trail| descend(trail, visit));
}

/// Where the object itself is.
struct Home<'a> {
    namespace: Option<&'a str>,
    is_cluster_wide: bool,
}

impl Home<'_> {
    fn read<'a>(&self, trail: &Trail<'a>) -> Option<Reference<'a>> {
        let name = trail.value().text()?;
        let mut keys = trail.steps().iter().rev().filter_map(|(step, _)| step.as_key());
        let (key, above) = (keys.next()?, keys.next().unwrap_or_default());
        let holder = trail.holder();
        let is_pull_secret = [key, above].contains(&"imagePullSecrets");
        let (kind, namespace) = match key {
            "imagePullSecrets" => (SourceKind::Secret, None),
            "secretName" => (SourceKind::Secret, holder.get("secretNamespace").text()),
            "name" => {
                let stated = holder.get("kind").text().and_then(SourceKind::named);
                let kind = stated.or_else(|| kind_under(above, holder))?;
                (kind, stated_namespace(holder, kind)?)
            }
            _ => return None,
        };
        // A path in an outside vault, a template or a pattern.
        if name.is_empty() || name.contains(['/', ' ', '*', '?']) {
            return None;
        }
        let namespace = namespace.filter(|namespace| !namespace.is_empty());
        let is_far = self.may_be_elsewhere(trail, namespace.is_some());
        let is_output = holder.get("create").is_true()
            || [Some(above), keys.next()].into_iter().flatten().any(is_output_key);
        let items = holder.get("items").elements().chain([holder]);
        Some(Reference {
            kind,
            name: name.into(),
            namespace: namespace.map(Into::into),
            any_namespace: is_far,
            keys: items
                .filter_map(|item| item.get("key").text().filter(|_| !is_pull_secret))
                .collect(),
            field: trail.path(),
            element_names: element_names(trail),
            spelling: (!is_far && !is_output).then_some((name, 0..name.len())),
            // Nothing says that the object needs it.
            optional: true,
            restarts: !is_pull_secret,
            watched: false,
            variable: false,
            authority: Authority::Recognised,
        })
    }

    /// Whether something around the field hints at another namespace or cluster.
    fn may_be_elsewhere(&self, trail: &Trail, states_namespace: bool) -> bool {
        let is_other = |namespace: Value| {
            !states_namespace && namespace.text().is_some_and(|it| Some(it) != self.namespace)
        };
        let leads_away = |around: Value| {
            let at = |keys: &[&str]| keys.iter().fold(around, |value, key| value.get(key));
            NAMESPACES.iter().any(|keys| is_other(at(keys)))
                || CLUSTERS.iter().any(|keys| !at(keys).is_null())
        };
        self.is_cluster_wide && !states_namespace
            || trail.steps().iter().any(|(_, value)| leads_away(*value))
    }
}

/// The kind that a `name` under `key` is of: `passwordSecret`, `configMapKeyRef` and their like.
fn kind_under(key: &str, holder: Value) -> Option<SourceKind> {
    let mut stem = key;
    while let Some(shorter) = ["Key", "Ref", "Selector"].iter().find_map(|end| without(stem, end)) {
        stem = shorter;
    }
    let pull_secret = (key == "imagePullSecrets").then_some(SourceKind::Secret);
    let kind = SourceKind::ALL.into_iter().find(|kind| without(stem, kind.as_str()).is_some());
    kind.or(pull_secret).filter(|_| OTHER_CONTENT.iter().all(|other| holder.get(other).is_null()))
}

/// `text` without `ending`, which may be in any case.
fn without<'t>(text: &'t str, ending: &str) -> Option<&'t str> {
    let (stem, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}

fn is_output_key(key: &str) -> bool {
    OUTPUTS.iter().any(|output| key.starts_with(output))
}
