//! `allow`: the warnings and notes that the user has accepted.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Code, Selector};
use crate::decode::{self, ReadError};
use crate::yaml::Value;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Allowance {
    /// The code of a warning or a note.
    #[schemars(with = "String")]
    pub code: Code,
    /// Allow it only for objects that match one of these.
    #[serde(default)]
    pub include: Vec<Selector>,
}

impl FromStr for Allowance {
    type Err = ReadError;

    fn from_str(code: &str) -> Result<Self, ReadError> {
        decode::read(Value::default(), &[("code", code)])
    }
}
