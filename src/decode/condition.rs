//! Tests of a value, written as text.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Pattern;
use crate::yaml::Value;

/// `PATH` holds where there is a value, `PATH=A|B` where one of its values is A or B, and
/// `PATH!=A|B` where none is.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Condition {
    path: Pattern,
    wanted: Option<String>,
    is_negated: bool,
}

impl TryFrom<String> for Condition {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (path, wanted) =
            text.split_once('=').map_or((text.as_str(), None), |(p, v)| (p, Some(v.to_owned())));
        let negated = path.strip_suffix('!').filter(|_| wanted.is_some());
        let path = negated.unwrap_or(path).to_owned().try_into()?;
        Ok(Self { path, wanted, is_negated: negated.is_some() })
    }
}

impl Condition {
    pub fn holds(&self, start: Value) -> bool {
        let is_wanted = |value: &Value| {
            let wanted = self.wanted.as_ref();
            wanted.is_none_or(|wanted| wanted.split('|').any(|text| value.text() == Some(text)))
        };
        self.path.values(start).iter().any(is_wanted) != self.is_negated
    }
}
