//! The settings. Their doc comments become the descriptions in the JSON Schema and the CRD.

use schemars::JsonSchema;
use serde::Deserialize;

use super::SecretKey;
use crate::decode::{OrString, Switch};
use crate::kinds::Rule;
use crate::krm::{Allowance, Severity, names};
use crate::transformers::*;

pub const API_VERSION: &str = "krm-annotate.dev/v1alpha1";
pub const KIND: &str = "Annotate";

/// Declares [`Spec`] from the list of transformers.
macro_rules! spec {
    ($($(#[$about:meta])* $field:ident $name:literal: $settings:ty,)*) => {
        /// Naming a transformer turns it on. They always run in the order listed here.
        #[derive(Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        pub struct Spec {
            $($(#[$about])* #[serde(default, rename = $name)] pub $field: Switch<$settings>,)*
            /// Assumed for namespaced objects that state none.
            pub namespace: Option<String>,
            /// The key for digests of Secrets. Without one they use Argon2id, which is slow.
            pub secret_key: Option<SecretKey>,
            /// More pod templates and references, in the format of the built-in table.
            #[serde(default)]
            pub rules: Vec<Rule>,
            /// Fail on warnings, and on required references that nothing in the input satisfies.
            #[serde(default)]
            pub strict: bool,
            /// The codes of warnings and notes to silence, each alone or as `{code, include}`.
            #[serde(default)]
            pub allow: Vec<OrString<Allowance>>,
            /// Change nothing, and fail if anything would change.
            #[serde(default)]
            pub check: bool,
            /// Without the arguments, the defaults would run.
            #[serde(skip)]
            pub is_chosen_by_arguments: bool,
        }

        impl Spec {
            pub const NAMES: &[&str] =
                &[$($name,)* "namespace", "secretKey", "rules", "strict", "allow", "check"];

            /// Those that are on, each with its name, in the order in which they run.
            pub fn transformers(&self) -> Vec<(&'static str, &dyn Transformer)> {
                let all = [$(self.$field.settings().map(|on| ($name, on as _))),*];
                all.into_iter().flatten().collect()
            }
        }
    };
}

spec! {
    /// Deletes annotations from objects and pod templates.
    remove "remove": Vec<remove::Remove>,
    /// Writes fixed annotations.
    set "set": Vec<set::Set>,
    /// Records the file, repository and ref that each object came from.
    origin "origin": origin::Origin,
    /// Records the tag behind each image digest.
    images "images": images::Images,
    /// Gives Secrets and ConfigMaps a new name for each content.
    versioned "versioned": versioned::Versioned,
    /// Rolls pods when the configuration that they consume changes.
    config_checksum "configChecksum": config_checksum::ConfigChecksum,
    /// Records who manages each object.
    ownership "ownership": ownership::Ownership,
    /// Records which build each object belongs to.
    build_checksum "buildChecksum": build_checksum::BuildChecksum,
}

impl Spec {
    /// Where no transformer is on, turns on those of the two defaults that are not turned off.
    pub fn turn_on_defaults(&mut self) -> bool {
        let is_default = self.transformers().is_empty();
        if is_default {
            self.images.turn_on_by_default();
            self.config_checksum.turn_on_by_default();
        }
        is_default
    }

    /// What the types alone cannot say. An error reads `cause; fix`.
    pub(super) fn validate(&self) -> Result<(), String> {
        for (name, transformer) in self.transformers() {
            transformer.validate().map_err(|error| format!("{name}: {error}"))?;
        }
        if self.set.settings().is_some_and(Vec::is_empty) {
            return Err("set: there is nothing to write; give `set.annotations.KEY=VALUE`".into());
        } else if self.remove.settings().is_some_and(|all| all.iter().all(|it| it.keys.is_empty()))
        {
            return Err("remove: there is nothing to delete; give `remove.keys=KEY`".into());
        }
        // A later step, such as Flux's substitution, may fill in a variable.
        let is_valid =
            |name: &str| name.is_empty() || name.contains("${") || names::is_namespace(name);
        if !self.namespace.as_deref().is_none_or(is_valid) {
            let fix = "use up to 63 lower-case letters, digits and `-`";
            return Err(format!("namespace: this is no valid name; {fix}"));
        }
        match self.allow.iter().find(|allowed| allowed.code.severity() == Severity::Error) {
            Some(allowed) => {
                Err(format!("allow: `{}` is an error; fix its cause instead", allowed.code))
            }
            None => Ok(()),
        }
    }
}
