//! What kapp reads on objects.

use crate::krm::{Object, Protection};
use crate::tools::mark::{Mark, Treatment};

pub const VERSIONED: &str = "kapp.k14s.io/versioned";
pub const EXPLICIT_REF: &str = "kapp.k14s.io/versioned-explicit-ref";
pub const APP: &str = "kapp.k14s.io/app";
pub const ASSOCIATION: &str = "kapp.k14s.io/association";
pub const IDENTITY: &str = "kapp.k14s.io/identity";
pub const API_VERSION: &str = "kapp.k14s.io/v1alpha1";
/// Marks a ConfigMap that holds a Config under [`CONFIG_KEY`].
pub const CONFIG_LABEL: &str = "kapp.k14s.io/config";
pub const CONFIG_KEY: &str = "config.yml";
/// The first line of the Config that `versioned` writes, by which it is told from the user's own.
pub const GENERATED_HEADER: &str = "# Written by krm-annotate. Edits here are lost.\n";
/// Has kapp keep a copy of a versioned source under its own name too.
pub const KEEP_ORIGINAL: &str = "kapp.k14s.io/versioned-keep-original";
/// Keep kapp from putting its labels into an object's selectors and pod templates.
pub const NO_LABEL_RULES: [&str; 2] = [
    "kapp.k14s.io/disable-default-label-scoping-rules",
    "kapp.k14s.io/disable-default-ownership-label-rules",
];

pub const MARKS: &[Mark] = &[
    Mark(Treatment::Replace, VERSIONED, ""),
    Mark(Treatment::Replace, "kapp.k14s.io/update-strategy", "replace"),
    Mark(Treatment::Keep, "kapp.k14s.io/delete-strategy", "orphan"),
    Mark(Treatment::CreateOnly, "kapp.k14s.io/update-strategy", "skip"),
];

/// Whether kapp deploys `object` as `<name>-ver-N`, with a new number for each content.
pub fn is_versioned(object: &Object) -> bool {
    object.annotation(VERSIONED).is_some()
}

/// Whether kapp waits for kapp-controller to reconcile the object.
pub fn waits_for(object: &Object) -> bool {
    matches!(
        (object.group(), object.kind()),
        ("packaging.carvel.dev", "PackageInstall" | "PackageRepository")
            | ("kappctrl.k14s.io", "App")
    )
}

/// Whether `object` is the ConfigMap that `versioned` writes.
pub fn is_generated(object: &Object) -> bool {
    config_text(object).is_some_and(|text| text.starts_with(GENERATED_HEADER))
}

/// The Config in a labelled ConfigMap.
pub fn config_text<'a>(object: &'a Object) -> Option<&'a str> {
    let is_readable =
        object.is("", "ConfigMap") && object.protection() != Some(Protection::Encrypted);
    (is_readable && object.labels().get(CONFIG_LABEL).exists())
        .then(|| object.root().get("data").get(CONFIG_KEY).text())?
}
