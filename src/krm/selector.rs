//! Choosing objects.

use schemars::JsonSchema;
use serde::Deserialize;

use super::labels::LabelSelector;
use super::{Identity, Object, names};
use crate::decode::{Glob, OrString};

/// Declares a struct with a selector's fields and these. Serde's own `flatten` would stop refusing
/// unknown fields.
macro_rules! selector_with {
    ($(#[$about:meta])* $visibility:vis struct $name:ident { $($fields:tt)* }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        $visibility struct $name {
            /// The API group. The core group is `""` or `core`.
            pub group: Option<crate::decode::Glob>,
            pub kind: Option<crate::decode::Glob>,
            /// A name, which also matches with a hash suffix behind it. `*` is any text.
            pub name: Option<crate::decode::Glob>,
            pub namespace: Option<crate::decode::Glob>,
            /// As for `kubectl -l`, or with `matchLabels` and `matchExpressions`.
            pub label_selector: Option<crate::decode::OrString<crate::krm::LabelSelector>>,
            /// Annotations that must be there, with these values.
            #[serde(default)]
            pub annotations: std::collections::BTreeMap<String, crate::decode::Glob>,
            $($fields)*
        }
    };
}
pub(crate) use selector_with;

selector_with! {
    /// Matches the objects that meet every condition it states.
    pub struct Selector {}
}

impl Selector {
    /// `namespace` is the one that the object will be in.
    pub fn matches(&self, object: &Object, namespace: Option<&str>) -> bool {
        self.matches_identity(Identity { namespace, ..object.identity() })
            && self.matches_metadata(Some(object))
    }

    pub fn matches_identity(&self, identity: Identity<&str>) -> bool {
        let Identity { kind, namespace, name, group } = identity;
        let is_group =
            |glob: &Glob| glob.matches(group) || group.is_empty() && glob.matches("core");
        let is_name = |glob: &Glob| {
            glob.matches(name)
                || names::without_hash_suffix(name).is_some_and(|base| glob.matches(base))
        };
        self.kind.as_ref().is_none_or(|glob| glob.matches(kind))
            && self.group.as_ref().is_none_or(is_group)
            && self.name.as_ref().is_none_or(is_name)
            && self
                .namespace
                .as_ref()
                .is_none_or(|glob| glob.matches(namespace.unwrap_or_default()))
    }

    /// The name and the namespace that it asks for, each unless it is absent or has a wildcard.
    pub(super) fn literals(&self) -> [Option<String>; 2] {
        [&self.name, &self.namespace].map(|glob| glob.as_ref()?.literal())
    }

    /// An object that is not in the input meets no condition on its labels or annotations.
    pub fn matches_metadata(&self, object: Option<&Object>) -> bool {
        let has = |(key, glob): (&String, &Glob)| {
            object
                .and_then(|object| object.annotation(key))
                .is_some_and(|value| glob.matches(value))
        };
        let is_labelled = |selector: &OrString<LabelSelector>| {
            object.is_some_and(|object| selector.matches(object.labels()))
        };
        self.label_selector.as_ref().is_none_or(is_labelled) && self.annotations.iter().all(has)
    }
}

/// A transformer's `include` and `exclude`.
#[derive(Clone, Copy, Default)]
pub struct Selection<'a> {
    pub include: &'a [Selector],
    pub exclude: &'a [Selector],
}

impl Selection<'_> {
    pub fn is_everything(self) -> bool {
        self.include.is_empty() && self.exclude.is_empty()
    }

    pub fn admits(self, matches: impl Fn(&Selector) -> bool) -> bool {
        (self.include.is_empty() || self.include.iter().any(&matches))
            && !self.exclude.iter().any(&matches)
    }
}
