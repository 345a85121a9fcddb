//! The data, compiled into a tree for each kind that is met.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use serde_json::Value as Json;

use super::format::{Clause, Derived, Facts, Type};
use crate::decode::{Pattern, Segment, read_text};

const FILES: [&str; 5] = [
    include_str!("data/pods.yaml"),
    include_str!("data/workloads.yaml"),
    include_str!("data/core.yaml"),
    include_str!("data/cluster.yaml"),
    include_str!("data/custom.yaml"),
];

/// The shapes that each object has, and that each custom resource has.
const OBJECT: &str = "object";
const CUSTOM_RESOURCE: &str = "customResource";

#[expect(clippy::expect_used, reason = "the data is fixed, and a test compiles all of it")]
static FACTS: LazyLock<Vec<Facts>> = LazyLock::new(|| {
    FILES.iter().flat_map(|file| read_text::<Vec<Facts>>(file).expect("valid data")).collect()
});

type Kinds = BTreeMap<&'static str, OnceLock<Schema>>;

static GROUPS: LazyLock<BTreeMap<&str, Kinds>> = LazyLock::new(|| {
    let mut groups = BTreeMap::<_, Kinds>::new();
    for facts in FACTS.iter() {
        let kinds = facts.kinds.iter().map(|kind| (kind.as_str(), OnceLock::new()));
        groups.entry(facts.group.as_str()).or_default().extend(kinds);
    }
    groups
});

static UNKNOWN_KIND: LazyLock<Schema> = LazyLock::new(|| Schema::compile(&[]));
pub(super) static BLANK: LazyLock<Schema> = LazyLock::new(Schema::default);

/// What is known of one field and those inside it. [`Facts`] explains each fact.
#[derive(Default)]
pub(super) struct Schema {
    keys: BTreeMap<&'static str, Self>,
    /// For each element, or each other key.
    each: Option<Box<Self>>,
    /// From here on, values are decoded into Kubernetes' types.
    pub is_typed: bool,
    pub field_type: Option<Type>,
    pub default: Option<&'static Json>,
    pub derived: Vec<&'static Derived>,
    pub merge_key: Option<&'static str>,
    pub server_side_keys: &'static [String],
    pub retains_keys: bool,
    pub is_compared_as_text: bool,
    pub replaces_pods: Vec<&'static Pattern>,
    pub why_restored: Option<&'static str>,
    pub refuses: Vec<&'static Clause>,
    pub invalid: Vec<&'static Clause>,
    pub holds: Vec<&'static Clause>,
    pub releases: Vec<&'static Clause>,
    /// Whether a field inside has anything that the server may refuse.
    pub has_rules_inside: bool,
}

impl Schema {
    pub fn of(group: &str, kind: &str) -> &'static Self {
        let Some(compiled) = GROUPS.get(group).and_then(|kinds| kinds.get(kind)) else {
            return &UNKNOWN_KIND;
        };
        compiled.get_or_init(|| {
            let is_about = |facts: &&Facts| {
                facts.group == group && facts.kinds.iter().any(|name| name == kind)
            };
            Self::compile(&FACTS.iter().filter(is_about).collect::<Vec<_>>())
        })
    }

    pub fn key(&'static self, key: &str) -> &'static Self {
        self.keys.get(key).unwrap_or_else(|| self.element())
    }

    pub fn element(&'static self) -> &'static Self {
        self.each.as_deref().unwrap_or(&BLANK)
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.keys.keys().copied()
    }

    pub fn keys_with_rules(&self) -> impl Iterator<Item = &'static str> {
        self.keys.iter().filter(|(_, inner)| inner.has_rules()).map(|(key, _)| *key)
    }

    fn compile(about_kind: &[&'static Facts]) -> Self {
        let is_built_in = about_kind.iter().any(|facts| !facts.custom);
        let mut root = Self::default();
        root.add_shape(OBJECT, is_built_in);
        if !is_built_in {
            root.add_shape(CUSTOM_RESOURCE, is_built_in);
        }
        for facts in about_kind {
            root.add_layout(facts, is_built_in);
            root.add_behaviour(facts);
        }
        root.is_typed = is_built_in;
        root.note_rules();
        root
    }

    /// Sets `has_rules_inside` throughout, and returns whether there are any rules.
    fn note_rules(&mut self) -> bool {
        for inner in self.keys.values_mut().chain(self.each.as_deref_mut()) {
            self.has_rules_inside |= inner.note_rules();
        }
        self.has_rules()
    }

    fn has_rules(&self) -> bool {
        self.has_rules_inside
            || self.refuses.len() + self.invalid.len() + self.server_side_keys.len() > 0
    }

    fn add_shape(&mut self, name: &str, is_built_in: bool) {
        self.is_typed = true;
        for facts in FACTS.iter().filter(|facts| facts.shape.as_deref() == Some(name)) {
            self.add_layout(facts, is_built_in);
            if is_built_in {
                self.add_behaviour(facts);
            }
        }
    }

    /// What holds wherever the shape is used, in a custom resource too.
    fn add_layout(&mut self, facts: &'static Facts, is_built_in: bool) {
        for (shape, places) in &facts.contains {
            places.iter().for_each(|at| self.mark(at, |field| field.add_shape(shape, is_built_in)));
        }
        for (field_type, places) in &facts.types {
            places
                .iter()
                .for_each(|at| self.mark(at, |field| field.field_type = Some(*field_type)));
        }
        for at in &facts.compared_as_text {
            self.mark(at, |field| field.is_compared_as_text = true);
        }
        self.replaces_pods.extend(&facts.replaces_pods);
        self.holds.extend(&facts.holds);
        self.releases.extend(&facts.releases);
    }

    /// What the server does beyond decoding.
    fn add_behaviour(&mut self, facts: &'static Facts) {
        for (at, value) in &facts.defaults.0 {
            self.mark(at, |field| field.default = Some(value));
        }
        for derived in &facts.derived {
            self.mark(&derived.at, |field| field.derived.push(derived));
        }
        for (at, key) in &facts.merge_keys.0 {
            self.mark(at, |field| field.merge_key = Some(key));
        }
        for (at, keys) in &facts.server_side_keys.0 {
            self.mark(at, |field| field.server_side_keys = keys);
        }
        for at in &facts.retains_keys {
            self.mark(at, |field| field.retains_keys = true);
        }
        for (at, reason) in &facts.restored.0 {
            self.mark(at, |field| field.why_restored = Some(reason));
        }
        for rule in &facts.refuses {
            self.mark_place_of(rule, |field| field.refuses.push(rule));
        }
        for rule in &facts.invalid {
            self.mark_place_of(rule, |field| field.invalid.push(rule));
        }
    }

    fn mark_place_of(&mut self, rule: &'static Clause, mut mark: impl FnMut(&mut Self)) {
        match &rule.at {
            Some(at) => self.mark(at, mark),
            None => mark(self),
        }
    }

    fn mark(&mut self, at: &'static Pattern, mut mark: impl FnMut(&mut Self)) {
        for path in at.paths() {
            mark(path.iter().fold(&mut *self, |schema, segment| match segment {
                Segment::Key(key) => schema.keys.entry(key).or_default(),
                _ => schema.each.get_or_insert_default(),
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_compiles() {
        for (group, kinds) in GROUPS.iter() {
            assert!(kinds.keys().all(|kind| Schema::of(group, kind).key("metadata").is_typed));
        }
    }

    #[test]
    fn the_shapes_in_use_are_those_that_are_defined() {
        use std::collections::BTreeSet;

        let defined = FACTS.iter().filter_map(|facts| facts.shape.as_deref());
        let used = FACTS.iter().flat_map(|facts| facts.contains.keys().map(String::as_str));
        assert_eq!(BTreeSet::from_iter(used.chain([OBJECT, CUSTOM_RESOURCE])), defined.collect());
    }

    #[test]
    fn each_rule_has_a_reason() {
        let rules = FACTS
            .iter()
            .flat_map(|facts| [&facts.refuses, &facts.invalid, &facts.holds, &facts.releases]);
        assert!(rules.flatten().all(|rule| rule.says.is_some() || rule.changed.is_some()));
    }
}
