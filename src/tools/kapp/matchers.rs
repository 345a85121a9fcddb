//! How kapp's Config chooses objects and fields.

use serde::Deserialize;

use super::defaults;
use super::marks::VERSIONED;
use crate::decode::{OrString, Pattern, Segment};
use crate::krm::{Identity, Object, names};
use crate::yaml::Value;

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
struct Seen<'a> {
    object: &'a Object<'a>,
    api_version: &'a str,
    /// With the namespace that the object will be in.
    identity: Identity<&'a str>,
    /// kapp asks only about versioned sources, so to a rule they all bear its mark.
    is_source: bool,
}

impl Matchers {
    pub fn match_consumer(&self, object: &Object, identity: Identity<&str>) -> bool {
        self.any(Seen { object, api_version: object.api_version(), identity, is_source: false })
    }

    /// A stand-in, such as a SealedSecret, is seen as the `source` that it makes.
    pub fn match_source(&self, provider: &Object, source: Identity<&str>) -> bool {
        let identity = Identity { name: provider.name(), ..source };
        self.any(Seen { object: provider, api_version: "v1", identity, is_source: true })
    }

    fn any(&self, subject: Seen) -> bool {
        self.0.iter().any(|matcher| matcher.matches(subject))
    }
}

impl Matcher {
    fn matches(&self, subject: Seen) -> bool {
        let Seen { object, identity, is_source, .. } = subject;
        match self {
            Self::All {} => true,
            Self::Any { matchers } => matchers.any(subject),
            Self::And { matchers } => matchers.0.iter().all(|inner| inner.matches(subject)),
            Self::Not { matcher } => !matcher.matches(subject),
            Self::ApiVersionKind { api_version, kind } => {
                subject.api_version == api_version && identity.kind == kind
            }
            Self::ApiGroupKind { api_group, kind } => {
                identity.group == api_group && identity.kind == kind
            }
            Self::KindNamespaceName { kind, namespace, name } => {
                identity.kind == kind
                    && identity.namespace.unwrap_or_default() == namespace
                    && names::is_or_extends(identity.name, name)
            }
            Self::HasAnnotation { keys } => keys
                .iter()
                .all(|key| object.annotation(key).is_some() || is_source && key == VERSIONED),
            Self::HasNamespace { names } => identity
                .namespace
                .is_some_and(|actual| names.is_empty() || names.iter().any(|name| name == actual)),
            Self::CustomResource {} => !defaults::is_built_in(identity.group),
            Self::EmptyField { path } => {
                path.0.values(object.root()).into_iter().all(is_empty_collection)
            }
        }
    }
}

fn is_empty_collection(value: Value) -> bool {
    value.scalar().is_none() && value.entries().is_empty() && value.elements().next().is_none()
}
