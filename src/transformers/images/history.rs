//! `kbld.k14s.io/images`: for each image of an object, how it came to be.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use super::origins::{ImageOrigin, tags_in};
use crate::krm::{Object, digest_of};
use crate::tools::kpt;
use crate::{decode, yaml};

/// One account of an image. Two tags of one digest give two.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Account {
    #[serde(default, alias = "Metas")]
    pub origins: Vec<ImageOrigin>,
    #[serde(alias = "URL")]
    pub url: String,
}

impl Account {
    /// Whether a lock put the image at this very url.
    pub fn is_from_lock(&self) -> bool {
        self.origins.contains(&ImageOrigin::preresolved(&self.url))
    }

    /// Each `repository:tag` that this ties to the image.
    pub fn tags(&self) -> Vec<String> {
        tags_in(&self.origins, &self.url)
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags().iter().any(|known| known == tag)
    }
}

/// The value of the annotation, in kbld's order: by url, and otherwise as the entries come.
#[derive(Default)]
pub struct History(BTreeMap<String, Vec<Account>>);

impl History {
    /// Anything unreadable is no history. kbld itself overwrites it unseen.
    pub fn read(annotation: &str) -> Self {
        let mut history = Self::default();
        history.extend(decode::read_text::<Vec<Account>>(annotation).unwrap_or_default());
        history
    }

    /// Adds the entries that say something, each once.
    pub fn extend(&mut self, entries: impl IntoIterator<Item = Account>) {
        for entry in entries.into_iter().filter(|entry| !entry.origins.is_empty()) {
            let same_url = self.0.entry(entry.url.clone()).or_default();
            if !same_url.contains(&entry) {
                same_url.push(entry);
            }
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Account> {
        self.0.values().flatten()
    }

    /// The entries for this very reference.
    pub fn at(&self, image: &str) -> &[Account] {
        self.0.get(image).map(Vec::as_slice).unwrap_or_default()
    }

    /// The entries for this reference, or else for its digest under other names.
    pub fn of(&self, image: &str) -> Vec<&Account> {
        match (self.at(image), digest_of(image)) {
            ([], Some(digest)) => {
                self.entries().filter(|entry| digest_of(&entry.url) == Some(digest)).collect()
            }
            (exact, _) => exact.iter().collect(),
        }
    }

    /// Whether a lock put `image` where it is.
    pub fn is_from_lock(&self, image: &str) -> bool {
        self.at(image).iter().any(Account::is_from_lock)
    }

    /// Whether both have the same entries, in any order.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.entries().count() == other.entries().count()
            && self.entries().all(|entry| other.at(&entry.url).contains(entry))
    }

    /// The value for `object`. It is `None` where kbld would write the text `null`.
    pub fn to_annotation(&self, object: &Object) -> Option<String> {
        // kpt indents all lists of a file like the first one it sees, even inside a string. With
        // kbld's order of keys that one looks indented, and the next render would reformat the file.
        let is_compact = kpt::has_compact_lists(object);
        let entries = self.entries().map(|Account { origins, url }| {
            if is_compact {
                json!({"url": url, "origins": origins})
            } else {
                json!({"origins": origins, "url": url})
            }
        });
        (!self.0.is_empty()).then(|| yaml::json_to_block(&entries.collect()))
    }
}
