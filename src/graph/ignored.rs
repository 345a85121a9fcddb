//! An entry of `ignoreSources`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::decode::Glob;
use crate::krm::{Selector, selector_with};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "Written")]
#[schemars(with = "Written")]
pub struct IgnoredSource {
    pub selector: Selector,
    /// None means the whole source.
    pub keys: Vec<Glob>,
}

selector_with! {
    /// Matches the sources that meet every condition it states.
    struct Written {
        /// Leave out only these keys. `*` is any text.
        #[serde(default)]
        keys: Vec<Glob>,
    }
}

impl From<Written> for IgnoredSource {
    fn from(written: Written) -> Self {
        let Written { group, kind, name, namespace, label_selector, annotations, keys } = written;
        Self {
            selector: Selector { group, kind, name, namespace, label_selector, annotations },
            keys,
        }
    }
}
