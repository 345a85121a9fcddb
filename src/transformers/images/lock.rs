//! imgpkg's `ImagesLock` and kbld's `Config`, read into one list.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::origins::{ImageOrigin, tags_in};
use super::search::{Search, SearchRule};
use crate::decode;
use crate::krm::url::without_credentials;
use crate::krm::{Image, digest_of};
use crate::yaml::{self, Value};

const ID: &str = "kbld.carvel.dev/id";
const ORIGINS: &str = "kbld.carvel.dev/origins";
const KBLD_KINDS: [&str; 5] =
    ["Config", "ImageOverrides", "Sources", "ImageDestinations", "ImageKeys"];

/// One entry of a lock.
pub struct Locked {
    /// What references are replaced with.
    pub image: String,
    pub origins: Vec<ImageOrigin>,
    /// Each `repository:tag` that the entry ties to its digest, the best attested first.
    pub tags: Vec<String>,
    /// Whether an earlier entry matches the same references, so that this one pins nothing.
    is_shadowed: bool,
}

impl Locked {
    /// `names` are the references that the entry has for `image`.
    fn new(image: String, origins: Vec<ImageOrigin>, names: [&str; 2]) -> Self {
        let is_this_image = |name: &Image| name.digest.is_none_or(|d| digest_of(&image) == Some(d));
        let named = names.into_iter().filter_map(Image::parse).filter(is_this_image);
        let mut tags = tags_in(&origins, &image);
        tags.extend(named.filter_map(Image::tagged));
        Self { image, origins, tags, is_shadowed: false }
    }

    /// Whether it replaces some reference by exactly `image`.
    pub fn produces(&self, image: &str) -> bool {
        self.image == image && !self.is_shadowed
    }
}

/// The references that an entry replaces.
enum LockKey<'a> {
    Id(&'a str),
    Repository(&'a str),
}

/// The positions of entries, each after whether it lacks a tag, so that those with one come first.
type Ranked = BTreeSet<(bool, usize)>;

/// All entries of all locks. Where several match, the first wins.
#[derive(Default)]
pub struct Locks {
    entries: Vec<Locked>,
    by_id: HashMap<String, usize>,
    by_repository: HashMap<String, usize>,
    by_tag: HashMap<String, Vec<usize>>,
    by_image: HashMap<String, Ranked>,
    /// By digest, or by the whole reference where that has none.
    by_result: HashMap<String, Ranked>,
    /// Whether entries will replace references, which asks more of them.
    pins: bool,
    pub search: Search,
    /// Whether there may be a lock that this run cannot see.
    pub may_be_hidden: bool,
}

/// Unlike imgpkg's, this may have the `metadata` that kustomize and kpt ask of a resource.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ImagesLock {
    #[serde(rename = "apiVersion")]
    _api_version: IgnoredAny,
    #[serde(rename = "kind")]
    _kind: IgnoredAny,
    #[serde(rename = "metadata")]
    _metadata: IgnoredAny,
    images: Vec<LockedImage>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LockedImage {
    image: String,
    #[serde(default)]
    annotations: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct KbldConfig {
    overrides: Vec<Override>,
    keys: Vec<String>,
    search_rules: Vec<SearchRule>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Override {
    image: String,
    image_repo: String,
    new_image: String,
    preresolved: bool,
    origins: Vec<ImageOrigin>,
}

fn read<T: DeserializeOwned>(document: Value) -> Result<T, String> {
    decode::read(document, &[]).map_err(|error| error.to_string())
}

/// Reading. Each error is a cause with its fix.
impl Locks {
    pub fn new(pins: bool) -> Self {
        Self { pins, ..Self::default() }
    }

    /// Adds the documents of `text`, which must all be locks.
    pub fn add_text(&mut self, text: &str) -> Result<(), String> {
        let tree = yaml::parse(text).map_err(|error| error.to_string())?;
        let added = tree
            .filled_documents()
            .map(|document| self.add(document))
            .collect::<Result<Vec<_>, _>>()?;
        if added.is_empty() || added.contains(&false) {
            return Err("this is no lock; give an imgpkg ImagesLock or a kbld Config".to_owned());
        }
        Ok(())
    }

    /// Adds the document if it is a lock, and returns whether it is.
    pub fn add(&mut self, document: Value) -> Result<bool, String> {
        let text = |key| document.get(key).text().unwrap_or_default();
        match (text("apiVersion"), text("kind")) {
            ("imgpkg.carvel.dev/v1alpha1", "ImagesLock") => {
                for (index, entry) in read::<ImagesLock>(document)?.images.iter().enumerate() {
                    self.add_image(entry).map_err(|cause| format!("images[{index}]: {cause}"))?;
                }
            }
            ("kbld.k14s.io/v1alpha1", kind) if KBLD_KINDS.contains(&kind) => {
                let config: KbldConfig = read(document)?;
                self.search.add(config.keys, config.search_rules)?;
                for (index, entry) in config.overrides.into_iter().enumerate() {
                    self.add_override(entry)
                        .map_err(|cause| format!("overrides[{index}]: {cause}"))?;
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn add_image(&mut self, entry: &LockedImage) -> Result<(), String> {
        let image = Image::parse(&entry.image)
            .and_then(Image::canonical)
            .ok_or("`image` has no digest; write it as `repository@sha256:...`")?;
        let annotation = |key| entry.annotations.get(key).map_or("", String::as_str);
        let id = annotation(ID);
        if id.is_empty() && self.pins {
            return Err(format!(
                "the annotation {ID} is missing; set it to the reference that this entry pins"
            ));
        }
        let origins: Option<Vec<ImageOrigin>> = decode::read_text(annotation(ORIGINS))
            .map_err(|error| format!("{ORIGINS}: {error}"))?;
        self.push(
            LockKey::Id(id),
            Locked::new(image, origins.unwrap_or_default(), [id, &entry.image]),
        )
    }

    fn add_override(&mut self, entry: Override) -> Result<(), String> {
        let Override { image: id, image_repo, new_image, preresolved, origins } = entry;
        if id.is_empty() && image_repo.is_empty() || new_image.is_empty() {
            return Err(
                "a field is missing; give `newImage`, and `image` or `imageRepo`".to_owned()
            );
        }
        let image = if preresolved {
            new_image.clone()
        } else if let Some(canonical) = Image::parse(&new_image).and_then(Image::canonical) {
            canonical
        } else {
            // kbld would ask a registry.
            return Ok(());
        };
        let key = if id.is_empty() { LockKey::Repository(&image_repo) } else { LockKey::Id(&id) };
        self.push(key, Locked::new(image, origins, [&new_image, &id]))
    }

    fn push(&mut self, key: LockKey, mut entry: Locked) -> Result<(), String> {
        if self.pins && !Image::parse(&entry.image).is_some_and(Image::has_sound_digest) {
            let image = without_credentials(&entry.image);
            return Err(format!("no cluster could pull {image:?}; correct the reference"));
        }
        let index = self.entries.len();
        let first = match key {
            LockKey::Id(id) => self.by_id.entry(id.to_owned()),
            LockKey::Repository(repository) => self.by_repository.entry(repository.to_owned()),
        };
        entry.is_shadowed = *first.or_insert(index) != index;
        for tag in &entry.tags {
            self.by_tag.entry(tag.clone()).or_default().push(index);
        }
        let rank = (entry.tags.is_empty(), index);
        self.by_image.entry(entry.image.clone()).or_default().insert(rank);
        self.by_result.entry(result_key(&entry.image).to_owned()).or_default().insert(rank);
        self.entries.push(entry);
        Ok(())
    }
}

/// Looking up.
impl Locks {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The entry that kbld would replace `image` by.
    pub fn matching(&self, image: &str) -> Option<&Locked> {
        let by_repository =
            Image::parse(image).and_then(|image| self.by_repository.get(image.repository));
        self.entries.get(*self.by_id.get(image).into_iter().chain(by_repository).min()?)
    }

    /// The entry for what `repository:tag` means now.
    pub fn for_tag(&self, tag: &str) -> Option<&Locked> {
        let mut tagged = self.with_tag(tag).map(|(_, entry)| entry);
        self.matching(tag).or_else(|| tagged.find(|entry| !entry.is_shadowed))
    }

    /// The entries with the digest of `image`, in whichever registry. Those with a tag come
    /// first, and among them those for this very reference. Some come twice.
    pub fn leading_to(&self, image: &str) -> impl Iterator<Item = &Locked> + use<'_> {
        let sets = [self.by_image.get(image), self.by_result.get(result_key(image))];
        let tagged = sets.into_iter().flatten().flat_map(|set| set.range(..(true, 0)));
        tagged.chain(sets.into_iter().flatten().flatten()).map(|&(_, index)| &self.entries[index])
    }

    /// The entries that tie `tag` to the digest of `image`.
    pub fn tying(&self, image: &str, tag: &str) -> impl Iterator<Item = &Locked> {
        let tagged = self.with_tag(tag).map(|(_, entry)| entry);
        tagged.filter(move |entry| result_key(&entry.image) == result_key(image))
    }

    /// The first of [`Self::leading_to`] that has one of `tags`, or else the first of all.
    pub fn best_for(&self, image: &str, tags: &[&str]) -> Option<&Locked> {
        let tagged = tags.iter().flat_map(|tag| self.with_tag(tag));
        let tying = tagged.filter(|(_, entry)| result_key(&entry.image) == result_key(image));
        let best = tying.min_by_key(|&(index, entry)| (entry.image != image, index));
        best.map(|(_, entry)| entry).or_else(|| self.leading_to(image).next())
    }

    /// Whether an entry replaces some reference by exactly `image`.
    pub fn produce(&self, image: &str) -> bool {
        let mut ranked = self.by_image.get(image).into_iter().flatten();
        ranked.any(|&(_, index)| self.entries[index].produces(image))
    }

    fn with_tag(&self, tag: &str) -> impl Iterator<Item = (usize, &Locked)> + use<'_> {
        self.by_tag.get(tag).into_iter().flatten().map(|&index| (index, &self.entries[index]))
    }
}

fn result_key(image: &str) -> &str {
    digest_of(image).unwrap_or(image)
}
