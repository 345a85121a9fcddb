//! What all transformers have in common.

use super::{Context, Outcome};
use crate::krm::{Diagnostic, Selection};

/// Implemented by a transformer's settings.
pub trait Transformer: Selective {
    /// An error ends the run, and nothing is changed.
    fn transform(&self, context: &Context) -> Result<Outcome, Diagnostic>;

    /// Is asked once, when the config is loaded. An error reads `cause; fix`.
    fn validate(&self) -> Result<(), &'static str> {
        Ok(())
    }

    /// The annotations that it reads, which `remove` must spare so that a second run comes to the
    /// same result as the first. One that ends in a slash stands for all keys under it.
    fn reads(&self) -> &'static [&'static str] {
        &[]
    }
}

/// Settings with `include` and `exclude`, or a list of them.
pub trait Selective {
    fn selections(&self) -> Vec<Selection<'_>>;
}

impl<T: Selective> Selective for Vec<T> {
    fn selections(&self) -> Vec<Selection<'_>> {
        self.iter().flat_map(T::selections).collect()
    }
}

/// Declares a transformer's settings, with `include` and `exclude` among them. Serde's own
/// `flatten` would stop refusing unknown fields.
macro_rules! settings {
    (pub struct $name:ident { $($fields:tt)* }) => {
        #[derive(Debug, Default, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        pub struct $name {
            $($fields)*
            /// Write only to objects that match one of these.
            #[serde(default)]
            pub include: Vec<crate::krm::Selector>,
            /// Never write to objects that match one of these.
            #[serde(default)]
            pub exclude: Vec<crate::krm::Selector>,
        }

        impl $name {
            pub fn selection(&self) -> crate::krm::Selection<'_> {
                crate::krm::Selection { include: &self.include, exclude: &self.exclude }
            }
        }

        impl crate::transformers::transformer::Selective for $name {
            fn selections(&self) -> Vec<crate::krm::Selection<'_>> {
                vec![self.selection()]
            }
        }
    };
}

pub(super) use settings;
