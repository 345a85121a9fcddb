//! How a rule describes a field that names a source.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use super::form::Form;
use crate::decode::{Condition, Pattern};
use crate::yaml::Value;

/// A field that holds a name. `optional: true` in the same mapping is honoured, and so, beside a
/// field called `name`, are `kind`, `group`, `apiVersion` and `namespace`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ReferenceRule {
    /// The field.
    pub path: Pattern,
    /// From the same mapping, the keys that are consumed. Where there are none, all are.
    pub keys: Option<Pattern>,
    /// From the same mapping, the source's namespace.
    pub namespace: Option<Pattern>,
    /// From the same mapping, a condition under which the field is a reference.
    pub when: Option<Condition>,
    /// From the object's root, a condition under which it is not.
    pub unless: Option<Condition>,
    /// Set to false where pods do not read the source, as with a pull secret.
    #[serde(default = "yes")]
    pub restarts: bool,
    /// The controller watches the source, and reloads or restarts the pods by itself.
    #[serde(default)]
    pub watched: bool,
    /// Pods get it as an environment variable, which nothing reloads.
    #[serde(default)]
    pub variable: bool,
    /// The object works without the source, or the source is usually made outside the build.
    #[serde(default)]
    pub optional: bool,
    /// The name cannot be changed here, since it also says where files go or is found by convention.
    #[serde(default)]
    pub fixed: bool,
    /// The source's name is this and then the field's value.
    pub prefix: Option<String>,
    /// The source's name is the field's value and then this.
    pub suffix: Option<String>,
    /// How the field spells the name: `name` (the default), `namespaced` for `[namespace/]name`,
    /// or `object` for YAML with a `kind` and a `name`.
    #[serde(default)]
    pub format: Format,
    /// In place of `format`: the form of the value, such as `secret://{namespace}/{name}:{key}`.
    pub form: Option<Form>,
    /// In place of `format`: the field holds JSON or YAML, and this is the path to the names in it.
    pub within: Option<Pattern>,
}

impl ReferenceRule {
    pub(super) fn check(&self) -> Result<(), String> {
        let spellings = [self.format != Format::Name, self.form.is_some(), self.within.is_some()];
        if spellings.into_iter().filter(|&is_set| is_set).count() > 1 {
            return Err(
                "a field has only one spelling; keep one of `format`, `form` and `within`".into()
            );
        }
        Ok(())
    }

    /// The keys that the mapping around the field names.
    pub(super) fn keys_in<'a>(&'a self, holder: Value<'a>) -> impl Iterator<Item = Value<'a>> {
        self.keys.iter().flat_map(move |path| path.values(holder))
    }
}

fn yes() -> bool {
    true
}

impl From<Pattern> for ReferenceRule {
    fn from(path: Pattern) -> Self {
        let (keys, namespace, when, unless, prefix, suffix, format, form, within) =
            Default::default();
        Self {
            path,
            keys,
            namespace,
            when,
            unless,
            prefix,
            suffix,
            format,
            form,
            within,
            restarts: true,
            watched: false,
            variable: false,
            optional: false,
            fixed: false,
        }
    }
}

impl FromStr for ReferenceRule {
    type Err = String;

    fn from_str(path: &str) -> Result<Self, String> {
        Pattern::try_from(path.to_owned()).map(Self::from)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    #[default]
    Name,
    Namespaced,
    Object,
}
