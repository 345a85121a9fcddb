//! The kapp Config that `strategy: kapp` writes, for the references that kapp's defaults miss.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;
use serde_json::{Value, json};

use super::chosen::{Chosen, Referrer};
use crate::graph::Graph;
use crate::kinds::{Authority, Reference, SourceKind};
use crate::tools::kapp::{self, API_VERSION, CONFIG_KEY, CONFIG_LABEL, GENERATED_HEADER};
use crate::tools::kctrl;
use crate::yaml::{self, Patch, Step};

/// How much of a source's name goes into that of the ConfigMap.
const MAX_STEM_LENGTH: usize = 200;

fn last_key<'a>(reference: &'a Reference) -> Option<&'a str> {
    reference.field.last().and_then(Step::as_key)
}

fn is_explicit_ref(reference: &Reference) -> bool {
    last_key(reference).is_some_and(|key| key.starts_with(kapp::EXPLICIT_REF))
}

/// A kapp rule can only replace the whole value of a key.
pub fn can_rewrite(reference: &Reference) -> bool {
    let is_whole =
        reference.spelling.as_ref().is_some_and(|(text, place)| place.len() == text.len());
    is_explicit_ref(reference) || is_whole && last_key(reference).is_some()
}

fn needs_rule(Referrer { object, reference, .. }: &Referrer) -> bool {
    matches!(reference.authority, Authority::Table | Authority::Recognised)
        && !is_explicit_ref(reference)
        // kapp prunes its own copies, and `ownership` may yet take the order off.
        && !kctrl::is_order_to_delete(&reference.field)
        && !kapp::rewrites_by_default(object, &reference.field)
}

/// One of a rule's `objectReferences`. The order of the fields is the order of the output.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ObjectReference<'a> {
    group: &'a str,
    kind: &'a str,
    /// `None` is every element.
    path: Vec<Option<&'a str>>,
    name_key: &'a str,
}

impl<'a> ObjectReference<'a> {
    fn to(Referrer { object, reference, .. }: &'a Referrer) -> Option<Self> {
        let (name_key, path) = reference.field.split_last()?;
        let path = path.iter().map(Step::as_key).collect();
        Some(Self {
            group: object.group(),
            kind: object.kind(),
            path,
            name_key: name_key.as_key()?,
        })
    }

    fn to_json(&self) -> Value {
        let part = |key: &Option<&str>| key.map_or(json!({"allIndexes": true}), Value::from);
        json!({
            "path": self.path.iter().map(part).collect::<Vec<_>>(),
            "nameKey": self.name_key,
            "resourceMatchers": [{"apiGroupKindMatcher": {"apiGroup": self.group, "kind": self.kind}}],
        })
    }
}

/// The text of the Config.
pub fn config(chosen: &[Chosen]) -> String {
    let mut references: BTreeMap<SourceKind, BTreeSet<ObjectReference>> = BTreeMap::new();
    for used in chosen.iter().flat_map(|chosen| &chosen.uses.certain) {
        if needs_rule(used) {
            references.entry(used.reference.kind).or_default().extend(ObjectReference::to(used));
        }
    }
    let rules = references.into_iter().map(|(kind, references)| {
        let references: Vec<_> = references.iter().map(ObjectReference::to_json).collect();
        json!({
            "resourceMatchers": [{"apiVersionKindMatcher": {"apiVersion": "v1", "kind": kind.as_str()}}],
            "affectedResources": {"objectReferences": references},
        })
    });
    let rules: Vec<_> = rules.collect();
    let config = json!({"apiVersion": API_VERSION, "kind": "Config", "templateRules": rules});
    [GENERATED_HEADER, &yaml::json_to_block(&config)].concat()
}

/// A new ConfigMap for `config`, if any rule is needed.
pub fn config_map(chosen: &[Chosen], config: String, graph: &Graph) -> Option<Patch> {
    let needy = chosen.iter().filter(|chosen| chosen.uses.certain.iter().any(needs_rule));
    let Chosen { source, name, .. } =
        needy.min_by_key(|chosen| (chosen.source.namespace, &chosen.name))?;
    let namespace = source.providers.first()?.object.namespace();
    let metadata = Patch::mapping([
        ("name", free_name(name, graph)?.as_str().into()),
        ("namespace", namespace.map(Patch::from).unwrap_or_default()),
        ("labels", Patch::mapping([(CONFIG_LABEL, "".into())])),
    ]);
    let data = Patch::mapping([(CONFIG_KEY, config.as_str().into())]);
    Some(Patch::mapping([("metadata", metadata), ("data", data)]))
}

/// The ConfigMap is named after a source, so that two apps in one namespace do not both claim it.
fn free_name(source_name: &str, graph: &Graph) -> Option<String> {
    let taken: HashSet<&str> = graph.sources().iter().map(|source| source.name).collect();
    let stem: String = source_name.chars().take(MAX_STEM_LENGTH).collect();
    let first = format!("{}-kapp-config", stem.trim_end_matches(['.', '-']));
    let numbered = (2..).map(|number| format!("{first}-{number}"));
    [first.clone()].into_iter().chain(numbered).find(|name| !taken.contains(name.as_str()))
}
