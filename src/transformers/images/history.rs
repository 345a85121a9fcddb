//! `kbld.k14s.io/images`: for each image of an object, how it came to be.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::json;

use super::origins::{ImageOrigin, tags_in};
use crate::krm::{Object, digest_of};
use crate::tools::kpt;
use crate::{decode, yaml};

/// One account of an image. Two tags of one digest give two.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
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

/// All accounts of one url.
#[derive(Default)]
struct Accounts {
    entries: IndexSet<Account>,
    /// Each tag that they tie to the image, and whether a lock pinned it so.
    tags: HashMap<String, bool>,
    is_from_lock: bool,
    /// A lock without origins leaves no tag in the history, only on the container.
    has_untagged_pin: bool,
}

impl Accounts {
    fn add(&mut self, entry: Account) {
        let (tags, is_from_lock) = (entry.tags(), entry.is_from_lock());
        self.is_from_lock |= is_from_lock;
        self.has_untagged_pin |= is_from_lock && tags.is_empty();
        tags.into_iter().for_each(|tag| *self.tags.entry(tag).or_default() |= is_from_lock);
        self.entries.insert(entry);
    }
}

/// The value of the annotation, in kbld's order: by url, and otherwise as the entries come.
#[derive(Default)]
pub struct History {
    by_url: BTreeMap<String, Accounts>,
    urls_by_digest: HashMap<String, BTreeSet<String>>,
}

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
            if let Some(digest) = digest_of(&entry.url) {
                self.urls_by_digest.entry(digest.to_owned()).or_default().insert(entry.url.clone());
            }
            self.by_url.entry(entry.url.clone()).or_default().add(entry);
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Account> {
        self.by_url.values().flat_map(|accounts| &accounts.entries)
    }

    /// The entries for this very reference.
    pub fn at(&self, image: &str) -> impl Iterator<Item = &Account> + use<'_> {
        self.by_url.get(image).into_iter().flat_map(|accounts| &accounts.entries)
    }

    /// This reference if it has entries, or else those with its digest under other names.
    pub fn urls_of(&self, image: &str) -> impl Iterator<Item = &str> + use<'_> {
        let exact = self.by_url.get_key_value(image).map(|(url, _)| url);
        let digest = digest_of(image).filter(|_| exact.is_none());
        let others = digest.and_then(|digest| self.urls_by_digest.get(digest));
        exact.into_iter().chain(others.into_iter().flatten()).map(String::as_str)
    }

    /// Whether an entry ties `tag` to this very reference.
    pub fn ties(&self, image: &str, tag: &str) -> bool {
        self.by_url.get(image).is_some_and(|accounts| accounts.tags.contains_key(tag))
    }

    /// Whether an entry ties `tag` to another digest than that of `image`.
    pub fn ties_elsewhere(&self, image: &str, tag: &str) -> bool {
        self.by_url.keys().any(|url| self.ties(url, tag) && digest_of(url) != digest_of(image))
    }

    /// Whether a lock put `image` where it is.
    pub fn is_from_lock(&self, image: &str) -> bool {
        self.by_url.get(image).is_some_and(|accounts| accounts.is_from_lock)
    }

    /// Whether a lock pinned `tag` to `image`. `None` where `tag` cannot be what it stood for.
    pub fn was_pinned(&self, image: &str, tag: &str) -> Option<bool> {
        let accounts = self.by_url.get(image)?;
        accounts.tags.get(tag).copied().or(accounts.has_untagged_pin.then_some(true))
    }

    /// Whether both have the same entries, in any order.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let theirs = other.by_url.values().map(|accounts| &accounts.entries);
        self.by_url.values().map(|accounts| &accounts.entries).eq(theirs)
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
        (!self.by_url.is_empty()).then(|| yaml::json_to_block(&entries.collect()))
    }
}
