//! The settings of `ownership`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::transformers::transformer::settings;

settings! {
    pub struct Ownership {
        /// Who manages the objects. The `native` profile needs it.
        pub owner: Option<String>,
        /// Whose marks to write. Those of `kctrl` and `kapp` make these tools delete objects.
        #[serde(default)]
        pub profile: Profile,
        /// The id of the kapp app, for the `kapp` profile.
        pub app: Option<String>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Profile {
    #[default]
    Native,
    Kctrl,
    Kapp,
}
