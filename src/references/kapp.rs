//! The `templateRules` of kapp's Config, which teach us references as they teach kapp.

use serde::Deserialize;

use super::pattern::Trail;
use super::reference::stated_namespace;
use super::rule::ReferenceRule;
use super::{Authority, Pattern, Reference, Segment, SourceKind};
use crate::config::{self, OrString};
use crate::krm::{Diagnostic, Object, Protection, keys, names};
use crate::yaml::{Path, Value};

pub const API_VERSION: &str = "kapp.k14s.io/v1alpha1";
/// Marks a ConfigMap that holds a Config under [`CONFIG_KEY`].
pub const CONFIG_LABEL: &str = "kapp.k14s.io/config";
pub const CONFIG_KEY: &str = "config.yml";
/// The first line of the Config that `versioned` writes, by which it is told from the user's own.
pub const GENERATED_HEADER: &str = "# Written by krm-annotate. Edits here are lost.\n";
/// Has kapp keep a copy of a versioned source under its own name too.
pub const KEEP_ORIGINAL: &str = "kapp.k14s.io/versioned-keep-original";

/// One place where the sources that `sources` matches are named.
pub struct TemplateRule {
    sources: Matchers,
    consumers: Matchers,
    field: ReferenceRule,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Config {
    #[serde(default)]
    template_rules: Vec<WrittenRule>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WrittenRule {
    #[serde(default)]
    resource_matchers: Matchers,
    #[serde(default)]
    affected_resources: AffectedResources,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AffectedResources {
    object_references: Vec<ObjectReference>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ObjectReference {
    #[serde(default)]
    resource_matchers: Matchers,
    path: CarvelPath,
    name_key: Option<String>,
}

/// The rules in `object`, if it is a Config or the labelled ConfigMap of one.
pub fn template_rules(object: &Object) -> Result<Vec<TemplateRule>, Diagnostic> {
    let text = config_text(object);
    let has_config = text.is_some() || object.is("kapp.k14s.io", "Config");
    // Our own rules come from the table, and would outlive the entries that they came from.
    if !has_config || object.annotations().get(keys::IGNORE).is_true() || is_generated(object) {
        return Ok(Vec::new());
    }
    let (config, field) = match text {
        Some(text) => (config::read_text(text), Path::of(&["data", CONFIG_KEY])),
        None => (config::read::<Config>(object.root(), &[]), Path::default()),
    };
    let config = config.map_err(|error| {
        Diagnostic::error(format_args!("invalid kapp Config: {error}")).about(object, &field)
    })?;
    let mut rules = Vec::new();
    for WrittenRule { resource_matchers: sources, affected_resources } in config.template_rules {
        for reference in affected_resources.object_references {
            rules.push(TemplateRule::new(sources.clone(), reference));
        }
    }
    Ok(rules)
}

/// Whether `object` is the ConfigMap that `versioned` writes.
pub fn is_generated(object: &Object) -> bool {
    config_text(object).is_some_and(|text| text.starts_with(GENERATED_HEADER))
}

/// The Config in a labelled ConfigMap.
pub fn config_text<'a>(object: &'a Object) -> Option<&'a str> {
    let is_readable =
        object.is("", "ConfigMap") && object.protection() != Some(Protection::Encrypted);
    (is_readable && object.labels().get(CONFIG_LABEL).exists())
        .then(|| object.root().get("data").get(CONFIG_KEY).text())?
}

impl TemplateRule {
    fn new(sources: Matchers, reference: ObjectReference) -> Self {
        let mut path: Vec<Segment> = reference.path.0.paths().flatten().cloned().collect();
        let name_key = reference.name_key.filter(|key| !key.is_empty());
        path.push(Segment::Key(name_key.unwrap_or_else(|| "name".to_owned())));
        // The rule does not say whether pods read the source, or need it.
        let field = ReferenceRule { restarts: false, optional: true, ..Pattern::from(path).into() };
        Self { sources, consumers: reference.resource_matchers, field }
    }

    pub(super) fn find<'a>(
        &'a self,
        object: &'a Object,
        namespace: Option<&str>,
        to: &mut Vec<Reference<'a>>,
    ) {
        if !self.consumers.any(Subject::consumer(object, namespace)) {
            return;
        }
        self.field.path.walk(&mut Trail::new(object.root()), &mut |trail| {
            to.extend(SourceKind::ALL.into_iter().filter_map(|kind| {
                let namespace = stated_namespace(trail.holder(), kind)?.map(Into::into);
                let reference = Reference::read(kind, &self.field, trail)?;
                Some(Reference {
                    namespace,
                    authority: Authority::Kapp(&self.sources),
                    ..reference
                })
            }));
        });
    }
}

/// A path as kapp and kbld write it: keys, `{index: N}` and `{allIndexes: true}`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<OrString<PathPart>>")]
pub struct CarvelPath(pub Pattern);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct PathPart {
    #[serde(skip)]
    key: Option<String>,
    index: Option<usize>,
    all_indexes: bool,
}

impl std::str::FromStr for PathPart {
    type Err = std::convert::Infallible;

    fn from_str(key: &str) -> Result<Self, Self::Err> {
        Ok(Self { key: Some(key.to_owned()), ..Self::default() })
    }
}

impl TryFrom<Vec<OrString<PathPart>>> for CarvelPath {
    type Error = &'static str;

    fn try_from(parts: Vec<OrString<PathPart>>) -> Result<Self, &'static str> {
        let segment = |OrString(part): OrString<PathPart>| {
            let every = part.all_indexes.then_some(Segment::EveryElement);
            part.key.map(Segment::Key).or(part.index.map(Segment::Index)).or(every)
        };
        let segments = parts.into_iter().map(segment).collect::<Option<Vec<_>>>();
        segments
            .map(|segments| Self(segments.into()))
            .ok_or("each part must be a key, `{index: N}` or `{allIndexes: true}`")
    }
}

/// Matches what any one of its members matches, and so nothing if it is empty.
#[derive(Clone, Default, Deserialize)]
pub struct Matchers(Vec<Matcher>);

#[derive(Clone, Deserialize)]
#[serde(rename_all_fields = "camelCase")]
enum Matcher {
    #[serde(rename = "allMatcher")]
    All {},
    #[serde(rename = "anyMatcher")]
    Any {
        #[serde(default)]
        matchers: Matchers,
    },
    #[serde(rename = "andMatcher")]
    And {
        #[serde(default)]
        matchers: Matchers,
    },
    #[serde(rename = "notMatcher")]
    Not { matcher: Box<Matcher> },
    #[serde(rename = "apiVersionKindMatcher")]
    ApiVersionKind { api_version: String, kind: String },
    #[serde(rename = "apiGroupKindMatcher")]
    ApiGroupKind {
        #[serde(default)]
        api_group: String,
        kind: String,
    },
    #[serde(rename = "kindNamespaceNameMatcher")]
    KindNamespaceName {
        kind: String,
        #[serde(default)]
        namespace: String,
        name: String,
    },
    #[serde(rename = "hasAnnotationMatcher")]
    HasAnnotation {
        #[serde(default)]
        keys: Vec<String>,
    },
    #[serde(rename = "hasNamespaceMatcher")]
    HasNamespace {
        #[serde(default)]
        names: Vec<String>,
    },
    #[serde(rename = "customResourceMatcher")]
    CustomResource {},
    #[serde(rename = "emptyFieldMatcher")]
    EmptyField { path: CarvelPath },
}

/// An object as kapp's matchers are to see it.
#[derive(Clone, Copy)]
struct Subject<'a> {
    object: &'a Object<'a>,
    api_version: &'a str,
    group: &'a str,
    kind: &'a str,
    /// The one that the object will be in.
    namespace: Option<&'a str>,
    /// kapp asks only about versioned sources, so to a rule they all bear its mark.
    is_source: bool,
}

impl<'a> Subject<'a> {
    fn consumer(object: &'a Object, namespace: Option<&'a str>) -> Self {
        let (api_version, group, kind) = (object.api_version(), object.group(), object.kind());
        Self { object, api_version, group, kind, namespace, is_source: false }
    }

    /// A stand-in, such as a SealedSecret, is seen as the Secret that it makes.
    fn source(object: &'a Object, namespace: Option<&'a str>) -> Self {
        let kind = if object.is("", "ConfigMap") { "ConfigMap" } else { "Secret" };
        Self { object, api_version: "v1", group: "", kind, namespace, is_source: true }
    }

    fn has_annotation(self, key: &str) -> bool {
        self.object.annotation(key).is_some() || self.is_source && key == keys::KAPP_VERSIONED
    }
}

impl Matchers {
    /// Whether the rule is about the source that `provider` gives its content.
    pub fn matches(&self, provider: &Object, namespace: Option<&str>) -> bool {
        self.any(Subject::source(provider, namespace))
    }

    fn any(&self, subject: Subject) -> bool {
        self.0.iter().any(|matcher| matcher.matches(subject))
    }
}

impl Matcher {
    fn matches(&self, subject: Subject) -> bool {
        match self {
            Self::All {} => true,
            Self::Any { matchers } => matchers.any(subject),
            Self::And { matchers } => matchers.0.iter().all(|inner| inner.matches(subject)),
            Self::Not { matcher } => !matcher.matches(subject),
            Self::ApiVersionKind { api_version, kind } => {
                subject.api_version == api_version && subject.kind == kind
            }
            Self::ApiGroupKind { api_group, kind } => {
                subject.group == api_group && subject.kind == kind
            }
            Self::KindNamespaceName { kind, namespace, name } => {
                subject.kind == kind
                    && subject.namespace.unwrap_or_default() == namespace
                    && names::is_or_extends(subject.object.name(), name)
            }
            Self::HasAnnotation { keys } => keys.iter().all(|key| subject.has_annotation(key)),
            Self::HasNamespace { names } => subject
                .namespace
                .is_some_and(|actual| names.is_empty() || names.iter().any(|name| name == actual)),
            Self::CustomResource {} => !is_built_in(subject.group),
            Self::EmptyField { path } => {
                path.0.values(subject.object.root()).into_iter().all(is_empty_collection)
            }
        }
    }
}

fn is_empty_collection(value: Value) -> bool {
    value.scalar().is_none() && value.entries().is_empty() && value.elements().next().is_none()
}

/// By kapp's own list.
fn is_built_in(group: &str) -> bool {
    const SHORT: [&str; 6] = ["", "apps", "autoscaling", "batch", "extensions", "policy"];
    const UNDER_K8S_IO: [&str; 18] = [
        "admissionregistration",
        "apiextensions",
        "apiregistration",
        "authentication",
        "authorization",
        "certificates",
        "coordination",
        "discovery",
        "events",
        "flowcontrol.apiserver",
        "internal.apiserver",
        "metrics",
        "migration",
        "networking",
        "node",
        "rbac.authorization",
        "scheduling",
        "storage",
    ];
    SHORT.contains(&group)
        || group.strip_suffix(".k8s.io").is_some_and(|name| UNDER_K8S_IO.contains(&name))
}
