//! What kapp knows without a Config.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::decode::{self, Pattern};
use crate::krm::Object;
use crate::yaml::Path;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Defaults {
    rewrites: Vec<Rewrite>,
    built_in: Vec<String>,
}

#[derive(Deserialize)]
struct Rewrite {
    groups: Vec<String>,
    kinds: Vec<String>,
    fields: Vec<Pattern>,
}

static DEFAULTS: LazyLock<Defaults> =
    LazyLock::new(|| decode::read_text(include_str!("defaults.yaml")).unwrap_or_default());

/// Whether kapp puts a source's new name into this field by itself.
pub fn rewrites_by_default(object: &Object, field: &Path) -> bool {
    DEFAULTS.rewrites.iter().any(|Rewrite { groups, kinds, fields }| {
        groups.iter().any(|group| group == object.group())
            && kinds.iter().any(|kind| kind == object.kind())
            && fields.iter().any(|pattern| pattern.matches(field))
    })
}

pub fn is_built_in(group: &str) -> bool {
    DEFAULTS.built_in.iter().any(|known| known == group)
}
