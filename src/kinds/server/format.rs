//! The format of the files in `data/`. Paths are patterns, from the root of the kind or shape.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;

use super::check::{Check, Operand};
use crate::decode::Pattern;

/// What the server does with some kinds, or with a shape that kinds share. It adds to the other
/// entries for the same kind.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Facts {
    pub group: String,
    pub kinds: Vec<String>,
    pub shape: Option<String>,
    /// A custom resource is stored as written. Its controller reads the shapes in it with
    /// Kubernetes' types, but they get no defaults and no validation.
    pub custom: bool,
    pub contains: BTreeMap<String, Vec<Pattern>>,
    pub types: BTreeMap<Type, Vec<Pattern>>,
    /// The value of each field that is left out.
    pub defaults: ByPath<Json>,
    /// Defaults that depend on other fields. The first that applies counts, ahead of `defaults`.
    pub derived: Vec<Derived>,
    /// Lists that apply merges element by element, each with the field that tells elements apart.
    pub merge_keys: ByPath<String>,
    /// Lists in which server-side apply alone refuses two elements that agree in these fields.
    pub server_side_keys: ByPath<Vec<String>>,
    /// Mappings in which client-side apply clears the keys that the manifest does not have.
    pub retains_keys: Vec<Pattern>,
    /// Where a controller compares the stored text, so that `1Gi` is not `1073741824`.
    pub compared_as_text: Vec<Pattern>,
    /// Fields outside the pod template that replace pods when they change.
    pub replaces_pods: Vec<Pattern>,
    /// Fields that the server restores when they are removed, each with what to tell the user.
    pub restored: ByPath<String>,
    /// Changes that are refused.
    pub refuses: Vec<Clause>,
    /// Objects that are refused. They are reported only if the old one was not such an object too.
    pub invalid: Vec<Clause>,
    /// States in which a changed pod template restarts nothing.
    pub holds: Vec<Clause>,
    /// Changes that let a rollout go on, if an earlier change of the template is waiting.
    pub releases: Vec<Clause>,
}

/// A mapping whose keys are patterns.
#[derive(Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, T>")]
pub(super) struct ByPath<T>(pub Vec<(Pattern, T)>);

impl<T> TryFrom<BTreeMap<String, T>> for ByPath<T> {
    type Error = String;

    fn try_from(entries: BTreeMap<String, T>) -> Result<Self, String> {
        let parsed = entries.into_iter().map(|(path, value)| Ok((path.try_into()?, value)));
        parsed.collect::<Result<_, _>>().map(Self)
    }
}

/// How a field is decoded. With no type, `""` and `[]` are the same as leaving it out, while `0`,
/// `false` and `{}` are values. That is right for Go's strings, slices and most pointers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Type {
    /// A number or boolean that is no pointer: `0` and `false` are the same as leaving it out.
    Plain,
    /// A pointer to a string: `""` is a value.
    Pointer,
    /// A struct that is no pointer: `{}` is the same as leaving it out.
    Struct,
    /// A map of strings: `{}` is the same as leaving it out, and `""` in it is a value.
    Map,
    Quantity,
    /// A map of quantities, which are rounded up to thousandths.
    Resources,
    /// Stored as written.
    Raw,
    /// Not stored.
    Dropped,
}

/// The paths in its checks start at the field that gets the default.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Derived {
    pub at: Pattern,
    pub value: Option<Json>,
    /// In place of `value`: another field, if that is set.
    pub from: Option<Operand>,
    /// It also takes the place of a value that the manifest has.
    #[serde(default)]
    pub overrides: bool,
    #[serde(default)]
    pub when: Vec<Check>,
    #[serde(default)]
    pub unless: Vec<Check>,
}

/// It applies where all of `when` hold and none of `unless`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Clause {
    /// Where the other paths start, if not at the root.
    pub at: Option<Pattern>,
    /// It applies to each of these fields that changes.
    pub changed: Option<Pattern>,
    /// From such a field, the parts that may change.
    pub except: Option<Pattern>,
    /// It applies if a Secret's content changes, however that is spelled.
    pub content: bool,
    pub when: Vec<Check>,
    pub unless: Vec<Check>,
    /// The reason, which follows the name of the field `at`. Without it, the changed field is
    /// said to be immutable.
    pub says: Option<String>,
}
