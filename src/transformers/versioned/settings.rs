//! The settings of `versioned`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::krm::{Object, Selection};
use crate::transformers::Context;
use crate::transformers::transformer::settings;

settings! {
    pub struct Versioned {
        /// `hash` renames each source after its content. `kapp` has kapp number it.
        #[serde(default)]
        pub strategy: Strategy,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Strategy {
    #[default]
    Hash,
    Kapp,
}

/// `include` is about sources alone: their consumers follow, unless they are excluded.
pub fn is_excluded(object: &Object, settings: &Versioned, context: &Context) -> bool {
    !context.is_selected(object, Selection { include: &[], ..settings.selection() })
}
