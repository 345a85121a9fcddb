//! The setting `secretKey`.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

/// Where the key for digests of Secrets is.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "SecretKeyFields")]
#[schemars(with = "SecretKeyFields")]
pub enum SecretKey {
    Env(String),
    File(PathBuf),
    Secret(SecretKeyRef),
}

/// Exactly one of these.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SecretKeyFields {
    /// An environment variable.
    env: Option<String>,
    /// A file.
    file: Option<PathBuf>,
    /// A key of a Secret among the items. This is the form for containers.
    secret: Option<SecretKeyRef>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SecretKeyRef {
    pub name: String,
    pub key: String,
}

impl TryFrom<SecretKeyFields> for SecretKey {
    type Error = &'static str;

    fn try_from(fields: SecretKeyFields) -> Result<Self, &'static str> {
        match (fields.env, fields.file, fields.secret) {
            (Some(variable), None, None) => Ok(Self::Env(variable)),
            (None, Some(path), None) => Ok(Self::File(path)),
            (None, None, Some(reference)) => Ok(Self::Secret(reference)),
            _ => Err("give exactly one of `env`, `file` and `secret`"),
        }
    }
}
