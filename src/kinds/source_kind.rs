//! The two kinds that hold configuration.

use serde::Serialize;

use crate::krm::Object;
use crate::tools::reloader::{self, ReloaderKeys};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum SourceKind {
    ConfigMap,
    Secret,
}

serde_plain::derive_display_from_serialize!(SourceKind);

impl SourceKind {
    pub const ALL: [Self; 2] = [Self::ConfigMap, Self::Secret];

    pub fn of(object: &Object) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.is_kind_of(object))
    }

    /// The kind that has this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.as_str().eq_ignore_ascii_case(name))
    }

    pub fn is_kind_of(self, object: &Object) -> bool {
        object.is("", self.as_str())
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::ConfigMap => "ConfigMap",
            Self::Secret => "Secret",
        }
    }

    pub fn reloader_keys(self) -> &'static ReloaderKeys {
        match self {
            Self::ConfigMap => &reloader::CONFIG_MAPS,
            Self::Secret => &reloader::SECRETS,
        }
    }

    /// The fields that hold the object's payload, each with whether it is in base64. A later one
    /// overrides an earlier one.
    pub fn payload_fields(object: &Object) -> &'static [(&'static str, bool)] {
        match Self::of(object) {
            Some(Self::Secret) => &[("data", true), ("stringData", false)],
            Some(Self::ConfigMap) => &[("binaryData", true), ("data", false)],
            None => &[],
        }
    }
}
