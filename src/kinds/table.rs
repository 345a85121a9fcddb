//! The built-in rules and the user's, compiled for lookups by kind.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::pod_rule::PodRule;
use super::reference_rule::ReferenceRule;
use super::rule::FixedName;
use super::template::{TemplateSchemas, USUAL_POD_SPEC, is_pod_spec};
use super::trie::Trie;
use super::{ProducerRule, Rollout, Rule, SourceKind, data};
use crate::decode::{Condition, Pattern, Trail};
use crate::krm::{Code, Diagnostic, Identity, Object};
use crate::yaml::Path;

/// What a path to a workload's parts leads to.
#[derive(Clone)]
pub(super) enum Part {
    Pod(Arc<PodRule>),
    Container,
    /// With the name of the container that runs it.
    Image(Option<Arc<str>>),
}

/// What a rule says of a field.
#[derive(Clone)]
pub(super) enum Field {
    Reference(SourceKind, Arc<ReferenceRule>),
    /// Nothing at or under it is to be recognised as a reference.
    NoReference,
}

#[derive(Clone)]
enum Stop<T> {
    Found(T),
    /// The walk goes on with the rules of the shape that has this index.
    Contains(usize),
}

/// All rules for one kind or shape.
#[derive(Default)]
pub(super) struct Shape {
    parts: Trie<Stop<Part>>,
    references: Trie<Stop<Field>>,
    contains: Vec<usize>,
    pub rollout: Option<Rollout>,
    pub produces: Option<ProducerRule>,
    pub named_revisions: bool,
    annotations_reach_pods: bool,
    immutable: Vec<Pattern>,
    fixed_name: Vec<FixedName>,
    holds_data: bool,
    /// Whether the rules say where the pods are, so that none are assumed at `spec.template`.
    has_pods: bool,
    /// False for a kind that only a CRD in the input tells of.
    pub has_rule: bool,
    template_schemas: TemplateSchemas,
    any_namespace: bool,
    cluster_scoped: bool,
}

/// What is known about kinds.
#[derive(Default)]
pub struct Table {
    shapes: Vec<Shape>,
    named: HashMap<String, usize>,
    /// By kind, then by group.
    kinds: HashMap<String, Vec<(String, usize)>>,
    default_namespace: Option<String>,
}

impl Table {
    /// The built-in rules for the kinds of `objects`, then the config's `rules`, then the scopes
    /// of the CRDs among `objects`. `namespace` is for objects that state none.
    pub fn new<'o>(
        rules: &'o [Rule],
        namespace: Option<&str>,
        objects: impl Iterator<Item = &'o Object<'o>> + Clone,
    ) -> Result<Self, Diagnostic> {
        let default_namespace = namespace.filter(|name| !name.is_empty()).map(str::to_owned);
        let mut table = Self { default_namespace, ..Self::default() };
        let faulty = |place: &str, error: String| {
            Diagnostic::from_error(Code::InvalidRule, format_args!("{place}: {error}"))
        };
        let shapes = rules.iter().flat_map(|rule| rule.contains.keys().chain(&rule.shape));
        let wanted = objects.clone().map(Object::group).chain(shapes.map(String::as_str)).collect();
        for (name, text) in data::files_for(&wanted) {
            let rules = data::rules_in(name, text).map_err(|error| faulty(name, error))?;
            table.extend(&rules).map_err(|error| faulty(name, error))?;
        }
        table.extend(rules).map_err(|error| faulty("config", error))?;
        for crd in objects {
            if let Some((group, kind)) = defined_kind(crd) {
                let index = table.index_for(group, kind);
                table.shapes[index].cluster_scoped =
                    crd.root().get("spec").get("scope").text() == Some("Cluster");
                table.shapes[index].template_schemas = TemplateSchemas::of(crd);
            }
        }
        Ok(table)
    }

    fn extend(&mut self, rules: &[Rule]) -> Result<(), String> {
        // A rule may use a shape that a later one defines.
        for name in rules.iter().filter_map(|rule| rule.shape.as_ref()) {
            self.named.entry(name.clone()).or_insert_with(|| {
                self.shapes.push(Shape::default());
                self.shapes.len() - 1
            });
        }
        for (index, rule) in rules.iter().enumerate() {
            self.add(rule).map_err(|cause| format!("rules[{index}]{}: {cause}", rule.subject()))?;
        }
        Ok(())
    }

    fn index_for(&mut self, group: &str, kind: &str) -> usize {
        let groups = self.kinds.entry(kind.to_owned()).or_default();
        groups.iter().find(|(other, _)| other == group).map(|&(_, index)| index).unwrap_or_else(
            || {
                groups.push((group.to_owned(), self.shapes.len()));
                self.shapes.push(Shape::default());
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
        rule.config_maps.iter().chain(&rule.secrets).try_for_each(|field| field.check())?;
        let annotations = rule.pods().map(|pod| pod.annotations()).collect();
        let implied = [
            ("podTemplate", &rule.pod_templates),
            ("container", &rule.containers),
            ("podAnnotations", &annotations),
        ];
        let stated = rule.contains.iter().map(|(name, paths)| (name.as_str(), paths));
        for (name, paths) in
            implied.into_iter().chain(stated).filter(|(_, paths)| !paths.is_empty())
        {
            let inner = self.index_of_shape(name)?;
            for &target in &targets {
                if self.reaches(inner, target) {
                    return Err(format!("shape `{name}` would contain itself; break the cycle"));
                }
                let shape = &mut self.shapes[target];
                shape.contains.push(inner);
                for path in paths {
                    shape.parts.insert(path, Stop::Contains(inner));
                    shape.references.insert(path, Stop::Contains(inner));
                }
            }
        }
        targets.into_iter().for_each(|target| self.shapes[target].add(rule));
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
            .map(|&(_, index)| &self.shapes[index])
    }

    /// The rules for the object's kind, and those for a Deployment if it looks like one.
    fn shapes_of(&self, object: &Object) -> impl Iterator<Item = &Shape> {
        let assumed = self.assumed_shape(object).and_then(|name| self.named_shape(name));
        self.shape_of(object).into_iter().chain(assumed)
    }

    pub(super) fn crd_accepts_annotations(&self, object: &Object) -> Option<bool> {
        self.shape_of(object)?.template_schemas.accept_annotations(object)
    }

    /// The name of the shape that an object has if its rules leave out `spec.template`.
    pub(super) fn assumed_shape(&self, object: &Object) -> Option<&'static str> {
        if self.shape_of(object).is_some_and(|shape| shape.has_pods) {
            return None;
        }
        let template = object.written().get("spec").get("template");
        is_pod_spec(template.get("spec")).then(|| {
            let accepts = self.crd_accepts_annotations(object);
            match accepts.unwrap_or_else(|| template.get("metadata").exists()) {
                true => "likeDeployment",
                false => "likeDeploymentWithoutMetadata",
            }
        })
    }

    fn named_shape(&self, name: &str) -> Option<&Shape> {
        self.named.get(name).map(|&index| &self.shapes[index])
    }

    pub fn is_cluster_scoped(&self, object: &Object) -> bool {
        self.shape_of(object).is_some_and(|shape| shape.cluster_scoped)
    }

    pub(super) fn reads_any_namespace(&self, object: &Object) -> bool {
        self.shape_of(object).is_some_and(|shape| shape.any_namespace)
    }

    pub fn annotations_reach_pods(&self, object: &Object) -> bool {
        self.shape_of(object).is_some_and(|shape| shape.annotations_reach_pods)
    }

    pub fn holds_data(&self, object: &Object) -> bool {
        self.shape_of(object).is_some_and(|shape| shape.holds_data)
    }

    pub fn immutable_fields(&self, object: &Object) -> &[Pattern] {
        self.shape_of(object).map_or(&[], |shape| &shape.immutable)
    }

    pub fn producer(&self, object: &Object) -> Option<&ProducerRule> {
        self.shape_of(object)?.produces.as_ref()
    }

    /// What a new name would break in the source that `object` is or makes.
    pub fn fixed_name(&self, object: &Object) -> Option<&FixedName> {
        let holds = |condition: &Condition| condition.holds(object.root());
        let mut cases = self.shape_of(object)?.fixed_name.iter();
        cases.find(|case| case.when.iter().all(holds) && !case.unless.iter().any(holds))
    }

    /// With the namespace that the object will be in.
    pub fn identity_of<'a>(&'a self, object: &'a Object) -> Identity<&'a str> {
        Identity { namespace: self.namespace_of(object), ..object.identity() }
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
        for shape in self.shapes_of(object) {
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
        trie: fn(&Shape) -> &Trie<Stop<T>>,
        trail: &mut Trail<'a>,
        visit: &mut dyn FnMut(&'a T, &Trail<'a>),
    ) {
        trie(shape).walk(trail, &mut |mark, trail| match mark {
            Stop::Found(found) => visit(found, trail),
            Stop::Contains(inner) => self.walk(&self.shapes[*inner], trie, trail, visit),
        });
    }
}

pub const CRD: &str = "CustomResourceDefinition";

/// Whether the kinds of an API group come from CRDs or extension servers, and not from Kubernetes.
pub fn is_custom(group: &str) -> bool {
    const OWN: &str = "admissionregistration apiextensions apiregistration authentication \
                       authorization certificates coordination discovery events \
                       flowcontrol.apiserver internal.apiserver networking node \
                       rbac.authorization resource scheduling storage storagemigration";
    let is_own = |name| OWN.split(' ').any(|own| own == name);
    group.contains('.') && !group.strip_suffix(".k8s.io").is_some_and(is_own)
}

/// The group and kind that `object` defines, if it is a CRD.
pub fn defined_kind<'a>(object: &'a Object) -> Option<(&'a str, &'a str)> {
    let spec = object.is("apiextensions.k8s.io", CRD).then(|| object.root().get("spec"))?;
    spec.get("group").text().zip(spec.get("names").get("kind").text())
}

impl Shape {
    fn add(&mut self, rule: &Rule) {
        self.cluster_scoped |= rule.cluster_scoped;
        self.has_rule = true;
        self.any_namespace |= rule.any_namespace;
        self.holds_data |= rule.holds_data;
        self.named_revisions |= rule.named_revisions;
        self.annotations_reach_pods |= rule.annotations_reach_pods;
        self.immutable.extend_from_slice(&rule.immutable);
        self.fixed_name.extend_from_slice(&rule.fixed_name);
        let mut pod_specs = rule.contains.get("podSpec").into_iter().flatten();
        self.has_pods |= rule.rollout == Some(Rollout::RunsNothing)
            || pod_specs.any(|path| path.matches(&Path::of(&USUAL_POD_SPEC)));
        self.rollout = rule.rollout.or(self.rollout);
        self.produces = rule.produces.clone().or(self.produces.take());
        for pod in rule.pods().map(Arc::new) {
            self.has_pods = true;
            self.parts.insert(&pod.pod, Stop::Found(Part::Pod(pod.clone())));
        }
        for path in &rule.containers {
            self.parts.insert(path, Stop::Found(Part::Container));
        }
        let made = rule.produces.iter().map(|ProducerRule { each, name, .. }| {
            each.as_ref().map_or_else(|| name.clone(), |each| each.then(name))
        });
        for path in rule.no_references.iter().cloned().chain(made) {
            self.references.insert(&path, Stop::Found(Field::NoReference));
        }
        for image in &rule.images {
            let part = Part::Image(image.container.as_deref().map(Arc::from));
            self.parts.insert(&image.path, Stop::Found(part));
        }
        for (kind, fields) in
            [(SourceKind::ConfigMap, &rule.config_maps), (SourceKind::Secret, &rule.secrets)]
        {
            for field in fields {
                let field =
                    ReferenceRule { optional: field.optional || rule.optional, ..field.0.clone() };
                let path = field.path.clone();
                self.references.insert(&path, Stop::Found(Field::Reference(kind, Arc::new(field))));
            }
        }
    }
}
