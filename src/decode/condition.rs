//! Tests of a value, written as text.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Pattern;
use crate::yaml::Value;

/// `PATH` holds where there is a value, and `PATH=A|B` where one of its values is A or B.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Condition(Pattern, Option<String>);

impl TryFrom<String> for Condition {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (path, values) =
            text.split_once('=').map_or((text.as_str(), None), |(p, v)| (p, Some(v)));
        Ok(Self(path.to_owned().try_into()?, values.map(str::to_owned)))
    }
}

impl Condition {
    pub fn holds(&self, start: Value) -> bool {
        let Self(path, wanted) = self;
        path.values(start).iter().any(|value| {
            wanted
                .as_ref()
                .is_none_or(|wanted| wanted.split('|').any(|text| value.text() == Some(text)))
        })
    }
}
