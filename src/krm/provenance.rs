//! The value of `config.kubernetes.io/origin`, which is YAML in a string.

use super::url;
use crate::yaml::{self, Leaf, Patch, Tree, Value};

/// In kustomize's order.
const KEYS: [&str; 4] = ["path", "repo", "ref", "configuredIn"];

/// The fields that we read and write. Any others are carried along.
#[derive(Clone, Default, PartialEq)]
pub struct Provenance {
    pub path: Option<String>,
    pub repo: Option<String>,
    pub r#ref: Option<String>,
    /// A generated object has this for a `path`.
    pub configured_in: Option<String>,
    /// The other fields, as YAML.
    rest: String,
}

impl Provenance {
    pub fn read(annotation: &str) -> Result<Self, String> {
        let tree: Tree = yaml::parse(annotation).map_err(|error| error.to_string())?;
        let mapping = tree.documents().elements().next().unwrap_or_default();
        if mapping.is_null() {
            return Ok(Self::default());
        }
        if !mapping.is_mapping() {
            return Err(format!("it is {}, not a mapping", mapping.shape()));
        }
        let [path, repo, r#ref, configured_in] = KEYS.map(|key| text_at(mapping, key));
        let rest = if mapping.entries_where(|key| !KEYS.contains(&key)).is_empty() {
            String::new()
        } else {
            yaml::to_block(
                mapping.patched(&Patch::mapping(KEYS.map(|key| (key, Leaf::Remove.into())))),
            )
        };
        Ok(Self { path: path?, repo: repo?, r#ref: r#ref?, configured_in: configured_in?, rest })
    }

    pub fn file(&self) -> Option<&str> {
        self.path.as_deref().or(self.configured_in.as_deref())
    }

    /// Whether the file is somewhere else than in the build's directory, and this says where.
    pub fn is_complete(&self) -> bool {
        self.file().is_some_and(|file| self.repo.is_some() || url::within_path(file).is_some())
    }

    pub fn without_credentials(mut self) -> Self {
        self.repo = self.repo.as_deref().map(url::without_credentials);
        if let Some(address) = self.path.as_deref().and_then(url::within_path) {
            let clean = url::without_credentials(&address);
            if clean != address {
                self.path = Some(clean);
            }
        }
        self
    }

    pub fn to_annotation(&self) -> String {
        let values = [&self.path, &self.repo, &self.r#ref, &self.configured_in];
        let mut text = String::with_capacity(128);
        for (key, value) in KEYS.into_iter().zip(values) {
            value.iter().for_each(|value| yaml::push_entry(key, value, &mut text));
        }
        text + &self.rest
    }
}

fn text_at(mapping: Value, key: &str) -> Result<Option<String>, String> {
    let value = mapping.get(key);
    if value.is_mapping() || value.is_sequence() {
        return Err(format!("`{key}` is {}, not a string", value.shape()));
    }
    Ok(value.text().filter(|text| !text.is_empty()).map(str::to_owned))
}
