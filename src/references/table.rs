//! The built-in rules and the user's, compiled for lookups by kind.

use std::sync::{Arc, LazyLock};

use foldhash::{HashMap, HashSet};

use super::pattern::{Trail, Trie};
use super::rule::{ProducerRule, ReferenceRule};
use super::{Pattern, Rollout, Rule, Segment, SourceKind};
use crate::config::{self, Spec};
use crate::krm::{Diagnostic, Object};

static BUILT_IN: LazyLock<Result<Table, String>> = LazyLock::new(|| {
    let rules: Vec<Rule> =
        config::read_text(include_str!("table.yaml")).map_err(|e| e.to_string())?;
    Table::default().with(&rules)
});

/// What a path to a workload's parts leads to.
#[derive(Clone)]
pub(super) enum Part {
    /// With the key of its metadata, unless it is that mapping itself.
    Pod {
        metadata: Option<Arc<str>>,
    },
    Container,
    /// With the name of the container that runs it.
    Image(Option<Arc<str>>),
}

pub(super) type Field = (SourceKind, Arc<ReferenceRule>);

#[derive(Clone)]
enum Mark<T> {
    Found(T),
    /// The walk goes on with the rules of the shape that has this index.
    Contains(usize),
}

/// All rules for one kind or shape.
#[derive(Clone, Default)]
pub(super) struct Shape {
    parts: Trie<Mark<Part>>,
    references: Trie<Mark<Field>>,
    contains: Vec<usize>,
    pub rollout: Option<Rollout>,
    pub produces: Option<ProducerRule>,
    has_pods: bool,
    cluster_scoped: bool,
}

/// What is known about kinds.
#[derive(Clone, Default)]
pub struct Table {
    /// Shared with the built-in table until they change.
    shapes: Vec<Arc<Shape>>,
    named: HashMap<String, usize>,
    /// By kind, then by group.
    kinds: HashMap<String, Vec<(String, usize)>>,
    default_namespace: Option<String>,
    has_user_rules: bool,
}

impl Table {
    /// The built-in rules, then the config's, then the scopes of the CRDs among `objects`.
    pub fn new(spec: &Spec, objects: &[Object]) -> Result<Self, Diagnostic> {
        let built_in = BUILT_IN.clone().map_err(Diagnostic::error)?;
        let mut table = Self {
            default_namespace: spec.namespace.clone().filter(|namespace| !namespace.is_empty()),
            has_user_rules: !spec.rules.is_empty(),
            ..built_in
                .with(&spec.rules)
                .map_err(|cause| Diagnostic::error(format!("config: {cause}")))?
        };
        for crd in
            objects.iter().filter(|o| o.is("apiextensions.k8s.io", "CustomResourceDefinition"))
        {
            let spec = crd.root().get("spec");
            if let (Some(group), Some(kind)) =
                (spec.get("group").text(), spec.get("names").get("kind").text())
            {
                let index = table.index_for(group, kind);
                table.shape_mut(index).cluster_scoped = spec.get("scope").text() == Some("Cluster");
            }
        }
        table.drop_ways_to_no_part();
        Ok(table)
    }

    /// A shape such as `env` has only references, so the search for parts need not enter it.
    fn drop_ways_to_no_part(&mut self) {
        let has_parts: Vec<_> = self.shapes.iter().map(|shape| !shape.parts.is_empty()).collect();
        let leads_to_part = |mark: &_| !matches!(mark, Mark::Contains(inner) if !has_parts[*inner]);
        for shape in &mut self.shapes {
            if shape.contains.iter().any(|&inner| !has_parts[inner]) {
                Arc::make_mut(shape).parts.retain(&leads_to_part);
            }
        }
    }

    fn with(mut self, rules: &[Rule]) -> Result<Self, String> {
        // A rule may use a shape that a later one defines.
        for name in rules.iter().filter_map(|rule| rule.shape.as_ref()) {
            self.named.entry(name.clone()).or_insert_with(|| {
                self.shapes.push(Arc::default());
                self.shapes.len() - 1
            });
        }
        for (index, rule) in rules.iter().enumerate() {
            self.add(rule).map_err(|cause| format!("rules[{index}]: {cause}"))?;
        }
        Ok(self)
    }

    fn shape_mut(&mut self, index: usize) -> &mut Shape {
        Arc::make_mut(&mut self.shapes[index])
    }

    fn index_for(&mut self, group: &str, kind: &str) -> usize {
        let groups = self.kinds.entry(kind.to_owned()).or_default();
        groups.iter().find(|(other, _)| other == group).map(|&(_, index)| index).unwrap_or_else(
            || {
                groups.push((group.to_owned(), self.shapes.len()));
                self.shapes.push(Arc::default());
                self.shapes.len() - 1
            },
        )
    }

    fn index_of_shape(&self, name: &str) -> Result<usize, String> {
        self.named.get(name).copied().ok_or_else(|| {
            format!("unknown shape `{name}`; use `podSpec`, `container`, `volume` or `env`, or define it")
        })
    }

    fn add(&mut self, rule: &Rule) -> Result<(), String> {
        let kinds = rule.kind.iter().chain(&rule.kinds);
        let mut targets: Vec<usize> = kinds.map(|kind| self.index_for(&rule.group, kind)).collect();
        targets.extend(rule.shape.as_deref().map(|name| self.index_of_shape(name)).transpose()?);
        if targets.is_empty() {
            return Err("the rule is about nothing; give it a `kind`".to_owned());
        }
        if rule.group.contains('/') {
            return Err(format!("`{}` is no API group; leave out the version", rule.group));
        }
        let implied = [("podTemplate", &rule.pod_templates), ("container", &rule.containers)];
        let stated = rule.contains.iter().map(|(name, paths)| (name.as_str(), paths));
        for (name, paths) in
            implied.into_iter().chain(stated).filter(|(_, paths)| !paths.is_empty())
        {
            let inner = self.index_of_shape(name)?;
            for &target in &targets {
                if self.reaches(inner, target) {
                    return Err(format!("shape `{name}` would contain itself; break the cycle"));
                }
                let shape = self.shape_mut(target);
                shape.contains.push(inner);
                for path in paths {
                    shape.parts.insert(path, Mark::Contains(inner));
                    shape.references.insert(path, Mark::Contains(inner));
                }
            }
        }
        targets.into_iter().for_each(|target| self.shape_mut(target).add(rule));
        Ok(())
    }

    fn reaches(&self, from: usize, to: usize) -> bool {
        let (mut pending, mut seen) = (vec![from], HashSet::default());
        while let Some(index) = pending.pop().filter(|_| !seen.contains(&to)) {
            if seen.insert(index) {
                pending.extend(&self.shapes[index].contains);
            }
        }
        seen.contains(&to)
    }

    pub(super) fn shape_of(&self, object: &Object) -> Option<&Shape> {
        let groups = self.kinds.get(object.kind())?;
        groups
            .iter()
            .find(|(group, _)| group == object.group())
            .map(|&(_, index)| &*self.shapes[index])
    }

    /// The rules for the object's kind, and those for a Deployment if it looks like one.
    fn shapes_of(&self, object: &Object) -> impl Iterator<Item = &Shape> {
        let own = self.shape_of(object);
        let is_unknown_workload =
            object.is_like_deployment() && own.is_none_or(|shape| !shape.has_pods);
        own.into_iter()
            .chain(is_unknown_workload.then(|| self.named_shape("likeDeployment")).flatten())
    }

    fn named_shape(&self, name: &str) -> Option<&Shape> {
        self.named.get(name).map(|&index| &*self.shapes[index])
    }

    /// Whether two rules may lead to one field. The built-in ones never do.
    pub(super) fn may_repeat(&self) -> bool {
        self.has_user_rules
    }

    pub fn is_cluster_scoped(&self, object: &Object) -> bool {
        self.shape_of(object).is_some_and(|shape| shape.cluster_scoped)
    }

    /// The namespace that the object will be in, where that is known.
    pub fn namespace_of<'a>(&'a self, object: &'a Object) -> Option<&'a str> {
        let namespace = object.namespace().or(self.default_namespace.as_deref());
        namespace.filter(|_| !self.is_cluster_scoped(object))
    }

    pub(super) fn each_part<'a>(
        &'a self,
        object: &'a Object,
        visit: &mut dyn FnMut(&'a Part, &Trail<'a>),
    ) {
        for shape in self.shapes_of(object).filter(|shape| !shape.parts.is_empty()) {
            self.walk(shape, |shape| &shape.parts, &mut Trail::new(object.root()), visit);
        }
    }

    pub(super) fn each_field<'a>(
        &'a self,
        object: &'a Object,
        visit: &mut dyn FnMut(&'a Field, &Trail<'a>),
    ) {
        let mut trail = Trail::new(object.root());
        for shape in self.shapes_of(object).chain(self.named_shape("object")) {
            self.walk(shape, |shape| &shape.references, &mut trail, visit);
        }
    }

    fn walk<'a, T: Clone>(
        &'a self,
        shape: &'a Shape,
        trie: fn(&Shape) -> &Trie<Mark<T>>,
        trail: &mut Trail<'a>,
        visit: &mut dyn FnMut(&'a T, &Trail<'a>),
    ) {
        trie(shape).walk(trail, &mut |mark, trail| match mark {
            Mark::Found(found) => visit(found, trail),
            Mark::Contains(inner) => self.walk(&self.shapes[*inner], trie, trail, visit),
        });
    }
}

impl Shape {
    fn add(&mut self, rule: &Rule) {
        self.cluster_scoped |= rule.cluster_scoped;
        self.has_pods |= !rule.pod_templates.is_empty() || !rule.pod_metadata.is_empty();
        self.rollout = rule.rollout.or(self.rollout);
        self.produces = rule.produces.clone().or(self.produces.take());
        for (paths, part) in [
            (&rule.pod_templates, Part::Pod { metadata: Some("metadata".into()) }),
            (&rule.containers, Part::Container),
        ] {
            paths.iter().for_each(|path| self.parts.insert(path, Mark::Found(part.clone())));
        }
        for path in rule.pod_metadata.iter().flat_map(Pattern::paths) {
            // Pods exist whether or not their metadata is written, so the walk stops before it.
            let (pod, key) = match path.split_last() {
                Some((Segment::Key(key), pod)) => (pod, Some(key.as_str().into())),
                _ => (path, None),
            };
            self.parts.insert(&pod.to_vec().into(), Mark::Found(Part::Pod { metadata: key }));
        }
        for image in &rule.images {
            let part = Part::Image(image.container.as_deref().map(Arc::from));
            self.parts.insert(&image.path, Mark::Found(part));
        }
        for (kind, fields) in
            [(SourceKind::ConfigMap, &rule.config_maps), (SourceKind::Secret, &rule.secrets)]
        {
            for field in fields {
                self.references.insert(&field.path, Mark::Found((kind, Arc::new(field.0.clone()))));
            }
        }
    }
}
