//! The settings of `images`.

use std::convert::Infallible;
use std::path::PathBuf;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::decode::OrString;
use crate::transformers::transformer::settings;

settings! {
    pub struct Images {
        /// imgpkg or kbld locks: each a path, the lock itself, or `{configMap: NAME}`.
        #[serde(default)]
        pub locks: Vec<OrString<LockPlace>>,
        /// Replace image references with the digests in the locks.
        #[serde(default)]
        pub pin: bool,
        /// Annotate every container, not only those pinned by digest.
        #[serde(default)]
        pub all: bool,
    }
}

/// Where a lock is.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Map<String, Value>")]
#[schemars(with = "Map<String, Value>")]
pub enum LockPlace {
    Path(PathBuf),
    Inline(String),
    ConfigMap(String),
}

impl FromStr for LockPlace {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let is_document = text.trim_end().contains('\n') || text.starts_with('{');
        Ok(if is_document { Self::Inline(text.to_owned()) } else { Self::Path(text.into()) })
    }
}

impl TryFrom<Map<String, Value>> for LockPlace {
    type Error = &'static str;

    fn try_from(fields: Map<String, Value>) -> Result<Self, &'static str> {
        match fields.get("configMap").and_then(|name| name.as_str()) {
            Some(name) if fields.len() == 1 => Ok(Self::ConfigMap(name.to_owned())),
            _ if fields.contains_key("kind") => Ok(Self::Inline(Value::Object(fields).to_string())),
            _ => Err(
                "expected a path, `{configMap: NAME}`, or a lock with its `apiVersion` and `kind`",
            ),
        }
    }
}
