//! `images`: see which version runs, even when it is pinned by digest.
//!
//! Each object goes through three steps. Its references are settled against the locks ([`pin`]),
//! its history is brought up to date ([`record`]), and each container gets its tag ([`choice`]).

mod choice;
mod gaps;
mod history;
mod lock;
mod lock_sources;
mod origins;
mod pin;
mod record;
mod search;
mod settings;
mod tags;

use std::collections::BTreeMap;

use self::choice::Evidence;
use self::gaps::Gap;
use self::history::History;
use self::lock::Locks;
use self::pin::{By, Settled};
use self::record::Occurrence;
pub use self::settings::Images;
use self::tags::{TagSlot, Tags};
use super::{Context, Draft, Outcome, Transformer};
use crate::kinds::{Container, SourceKind, Workload};
use crate::krm::{Diagnostic, Image, Object, digest_of, keys};
use crate::yaml::Path;

impl Transformer for Images {
    fn reads(&self) -> &'static [&'static str] {
        if self.pin { &[keys::KBLD_IMAGES, keys::IMAGE_PREFIX] } else { &[] }
    }

    fn transform(&self, context: &Context) -> Result<Outcome, Diagnostic> {
        let locks = lock_sources::load(self, context)?;

        let (outcome, gaps) = context.edit_and_gather(self.selection(), |draft| {
            let object = draft.object;
            let workload = context.table.workload(object);
            let is_stand_in = context.table.producer(object).is_some() && workload.is_empty();
            let is_secret = is_stand_in || SourceKind::Secret.is_kind_of(object);
            let (locks, workload) = (&locks, &workload);
            Ok(Editor { settings: self, locks, object, is_secret, workload }.edit(draft))
        })?;
        // Whoever did not ask for `images` should not be nagged about it.
        let gaps = gaps.into_iter().flatten().filter(|_| !context.is_default);
        Ok(Outcome { diagnostics: gaps::warnings(gaps), ..outcome })
    }
}

/// The work on one object.
struct Editor<'a> {
    settings: &'a Images,
    locks: &'a Locks,
    object: &'a Object<'a>,
    /// A Secret, or an object that stands in for one.
    is_secret: bool,
    workload: &'a Workload<'a>,
}

impl<'a> Editor<'a> {
    fn edit(&self, draft: &mut Draft) -> Vec<(Gap, String)> {
        let annotation = self.object.annotation(keys::KBLD_IMAGES);
        let before = annotation.map(History::read).unwrap_or_default();
        let uses = if self.settings.pin { self.pin(draft, &before) } else { self.containers() };

        // Without a lock, the history is kbld's business alone. And a Secret's would show its values.
        let records = (self.settings.pin || !self.locks.is_empty()) && !self.is_secret;
        let recorded = records.then(|| self.record(draft, &uses, &before));
        let after = recorded.as_ref().unwrap_or(&before);

        self.tag(draft, &uses, &Evidence { locks: self.locks, before: &before, after })
    }

    /// The use of an image that stays as it is.
    fn found(&self, image: &str, container: Option<&Container>) -> Occurrence<'a> {
        let slot = container.and_then(|container| TagSlot::of(container, self.workload));
        let written = slot.as_ref().map(|slot| slot.written(self.object, self.workload));
        let settled = Settled::unchanged(image, By::Unknown);
        Occurrence { settled, slot, written: written.unwrap_or_default() }
    }

    /// The containers that are to get a tag. Most objects have none, and so cost nothing more.
    fn containers(&self) -> Vec<Occurrence<'a>> {
        let containers = self.workload.containers.iter();
        containers
            .filter(|container| self.settings.all || digest_of(container.image).is_some())
            .map(|container| self.found(container.image, Some(container)))
            .collect()
    }

    /// Replaces each image that the search finds, in a container or not.
    fn pin(&self, draft: &mut Draft, before: &History) -> Vec<Occurrence<'a>> {
        let containers: BTreeMap<&Path, &Container> =
            self.workload.containers.iter().map(|each| (&each.image_field, each)).collect();
        let mut unvisited = containers.clone();
        let mut uses = Vec::new();
        let mut replace = |field: Option<&Path<'a>>, image: &str| {
            // With no history, only the lock tells that a Secret's image is pinned already.
            if self.is_secret && self.locks.produce(image) {
                return None;
            }
            let mut used = self.found(image, field.and_then(|field| unvisited.remove(field)));
            used.settled = pin::pin(image, &used.written, self.locks, before);
            let replacement = (used.settled.image != image).then(|| used.settled.image.clone());
            uses.push(used);
            replacement
        };
        let is_known = |field: &Path<'a>| containers.contains_key(field);
        for (field, text) in self.locks.search.rewrite(self.object.root(), &is_known, &mut replace)
        {
            draft.set(field, text);
        }
        // A container that a rule keeps from being pinned still shows its tag.
        uses.extend(unvisited.into_values().map(|spared| self.found(spared.image, Some(spared))));
        uses
    }

    /// Brings `kbld.k14s.io/images` up to date, and returns what it then says.
    fn record(&self, draft: &mut Draft, uses: &[Occurrence], before: &History) -> History {
        let after = record::updated(before, uses, self.locks, self.object.root());
        if !after.is_same_as(before) {
            match after.to_annotation(self.object) {
                Some(text) => draft.annotate(keys::KBLD_IMAGES, text),
                None => draft.unannotate(keys::KBLD_IMAGES),
            }
        }
        after
    }

    /// Gives each container its tag, and returns the images that something is missing for.
    fn tag(
        &self,
        draft: &mut Draft,
        uses: &[Occurrence<'a>],
        evidence: &Evidence,
    ) -> Vec<(Gap, String)> {
        let (mut tags, mut gaps) = (Tags::default(), Vec::new());
        for Occurrence { settled, slot, written } in uses {
            let (Some(slot), Some(image)) = (slot, Image::parse(&settled.image)) else { continue };
            if image.digest.is_some() {
                let found = evidence.tags(settled, written);
                if found.is_empty() {
                    gaps.push((Gap::TagUnknown, settled.image.clone()));
                }
                found.into_iter().for_each(|tag| tags.add(slot, tag));
            } else if self.settings.all {
                tags.add(slot, format!("{}:{}", image.repository, image.tag.unwrap_or("latest")));
            }
            gaps.extend(self.missing_lock(settled).map(|gap| (gap, settled.image.clone())));
        }
        tags.write(draft, self.workload);
        gaps
    }

    fn missing_lock(&self, Settled { image, by, .. }: &Settled) -> Option<Gap> {
        match by {
            By::Author if digest_of(image).is_none() => Some(Gap::NotLocked),
            By::EarlierLock if !self.locks.produce(image) && !self.locks.may_be_hidden => {
                Some(Gap::NoLongerLocked)
            }
            _ => None,
        }
    }
}
