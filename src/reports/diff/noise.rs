//! What differs between two renders of the same files, such as a chart's random password.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::pairs::Name;
use crate::krm::Identity;

/// Keys of sources and labels of fields, by the base name of what has them.
#[derive(Default)]
pub struct Noise {
    pub(super) keys: NoisyParts,
    pub(super) fields: NoisyParts,
}

#[derive(Default)]
pub(super) struct NoisyParts(HashMap<Identity<String>, BTreeSet<String>>);

impl Noise {
    /// What is random on one side alone has really changed.
    #[must_use]
    pub fn shared_with(self, other: &Self) -> Self {
        Self {
            keys: self.keys.shared_with(&other.keys),
            fields: self.fields.shared_with(&other.fields),
        }
    }
}

impl NoisyParts {
    pub fn add(&mut self, name: Name, parts: impl IntoIterator<Item = String>) {
        self.0.entry(name.to_owned()).or_default().extend(parts);
    }

    pub fn has(&self, name: Name, part: &str) -> bool {
        !self.0.is_empty() && self.0.get(&name.to_owned()).is_some_and(|parts| parts.contains(part))
    }

    fn shared_with(mut self, other: &Self) -> Self {
        for (name, parts) in &mut self.0 {
            let theirs = other.0.get(name);
            parts.retain(|part| theirs.is_some_and(|theirs| theirs.contains(part)));
        }
        self
    }
}
