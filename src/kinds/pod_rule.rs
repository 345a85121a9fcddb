//! How a rule says where pods take their annotations from.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::decode::{Condition, Pattern, Segment};

/// A bare map of annotations that a controller passes on to pods.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PodRule {
    /// The mapping that the pods are made from. The references in it count toward them alone.
    pub pod: Pattern,
    /// From there, the plain keys that lead to the annotations. Those that are missing are added.
    pub path: Keys,
    /// From there too, a condition without which there are no such pods.
    pub when: Option<Condition>,
    #[serde(skip)]
    pub(super) extent: Extent,
}

/// How much of a pod template the kind has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Extent {
    #[default]
    Annotations,
    Metadata,
    Template,
}

/// A path that leads to one place, so that it can be written to.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Keys(pub Vec<String>);

impl TryFrom<String> for Keys {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let pattern = Pattern::try_from(text.clone())?;
        let keys = match pattern.paths().collect::<Vec<_>>()[..] {
            [path @ [_, ..]] => path.iter().map(plain_key).collect(),
            _ => None,
        };
        keys.map(Self).ok_or_else(|| {
            format!("{text:?} is not one place; write plain keys, like `template.annotations`")
        })
    }
}

fn plain_key(segment: &Segment) -> Option<String> {
    match segment {
        Segment::Key(key) => Some(key.clone()),
        _ => None,
    }
}

/// `spec.podAnnotations` is short for `{pod: spec, path: podAnnotations}`.
impl FromStr for PodRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (pod, key) = text.rsplit_once('.').unwrap_or((".", text));
        let (pod, path) = (pod.to_owned().try_into()?, key.to_owned().try_into()?);
        Ok(Self { pod, path, when: None, extent: Extent::Annotations })
    }
}

impl PodRule {
    pub(super) fn of_template(template: &Pattern) -> Self {
        let rule = Self::with_metadata(template.clone(), Some("metadata".to_owned()));
        Self { extent: Extent::Template, ..rule }
    }

    /// Pods exist whether or not their metadata is written, so they lie one key above it.
    pub(super) fn of_metadata(path: &[Segment]) -> Self {
        let key = path.last().and_then(plain_key);
        let pod = &path[..path.len() - usize::from(key.is_some())];
        Self::with_metadata(pod.to_vec().into(), key)
    }

    fn with_metadata(pod: Pattern, metadata: Option<String>) -> Self {
        let keys = metadata.into_iter().chain(["annotations".to_owned()]);
        Self { pod, path: Keys(keys.collect()), when: None, extent: Extent::Metadata }
    }

    /// The path from the object's root to the annotations.
    pub(super) fn annotations(&self) -> Pattern {
        self.pod.then(&Vec::from_iter(self.path.0.iter().cloned().map(Segment::Key)).into())
    }
}
