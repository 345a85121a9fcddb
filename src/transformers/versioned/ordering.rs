//! kapp deletes an old source before it updates the consumer, unless these annotations tell it
//! to wait.

use crate::krm::Object;
use crate::transformers::Draft;

/// For a consumer.
pub const CHANGE_GROUP: Ordering = Ordering {
    key: "kapp.k14s.io/change-group",
    spare_key: "kapp.k14s.io/change-group.krm-annotate",
    value: "krm-annotate.dev/versioned-consumers",
};

/// For a source. kapp reads it from the live object that it is about to delete.
pub const CHANGE_RULE: Ordering = Ordering {
    key: "kapp.k14s.io/change-rule",
    spare_key: "kapp.k14s.io/change-rule.krm-annotate",
    value: "delete after upserting krm-annotate.dev/versioned-consumers",
};

pub struct Ordering {
    key: &'static str,
    /// For where the user has taken `key`. kapp reads both.
    spare_key: &'static str,
    value: &'static str,
}

impl Ordering {
    fn is_on(&self, object: &Object) -> bool {
        self.key_on(object).is_some()
    }

    pub fn add(&self, draft: &mut Draft) {
        if !self.is_on(draft.object) {
            let is_taken = draft.object.annotation(self.key).is_some();
            draft.annotate(if is_taken { self.spare_key } else { self.key }, self.value);
        }
    }

    pub fn remove(&self, draft: &mut Draft) {
        if let Some(key) = self.key_on(draft.object) {
            draft.unannotate(key);
        }
    }

    fn key_on(&self, object: &Object) -> Option<&'static str> {
        let keys = [self.key, self.spare_key];
        keys.into_iter().find(|key| object.annotation(key) == Some(self.value))
    }
}
