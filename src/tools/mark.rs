//! An annotation or label that tells a deployer how to treat an object.

use crate::krm::Object;

/// A key, and a word in its value, in lower case. An empty word is in any value.
pub struct Mark(pub Treatment, pub &'static str, pub &'static str);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Treatment {
    /// It is run at some point of a release, apart from the rest.
    Hook,
    /// It is replaced, not updated.
    Replace,
    /// It outlives its manifest.
    Keep,
    /// It is created if it is missing, and then left as it is.
    CreateOnly,
}

impl Mark {
    pub fn is_on(&self, object: &Object) -> bool {
        let Self(_, key, word) = self;
        let mut values = [object.annotations(), object.labels()]
            .into_iter()
            .filter_map(|place| place.get(key).stored_text());
        values.any(|value| value.to_lowercase().contains(word))
    }
}
