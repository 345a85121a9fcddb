//! The ConfigMaps and Secrets that differ between the renders. Each is compared once, however
//! many workloads read it.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use super::cause::{Alteration, Cause};
use super::noise::Noise;
use super::pairs::{Name, Pairs, base_of};
use crate::graph::digest::{Content, Payload};
use crate::graph::{Consumer, Graph, Provider, Source};
use crate::krm::names;
use crate::parallel;
use crate::reports::markup::count;
use crate::tools::kapp;

/// How many changed keys of one source are named before the rest are only counted.
const LISTED_KEYS: usize = 10;

/// The id of a new source with one key that is read, or with `None` where all are.
pub type Reading<'a> = (usize, Option<&'a str>);

pub struct SourceChanges<'a> {
    /// By the id of the new source.
    edits: BTreeMap<usize, SourceEdit<'a>>,
    /// For each old source that was edited, the id of the new one.
    successors: BTreeMap<usize, usize>,
    /// The base name of each source that was added, removed, renamed or edited.
    touched: HashSet<&'a str>,
}

/// A source whose content differs from that of its predecessor.
pub struct SourceEdit<'a> {
    pub old: &'a Source<'a>,
    pub new: &'a Source<'a>,
    pub keys: BTreeMap<&'a str, Alteration>,
    /// The keys that differ in every render. They are not among `keys`.
    pub random_keys: BTreeSet<&'a str>,
    pub is_versioned_by_kapp: bool,
}

impl<'a> SourceChanges<'a> {
    pub fn new(old: &'a Graph<'a>, new: &'a Graph<'a>, noise: &Noise) -> Self {
        let base = |source: &Source<'a>| base_of(source.identity());
        let Pairs { both, removed, added } =
            Pairs::new(old.sources(), new.sources(), Source::identity, base);
        let renamed = both.iter().filter(|(old, new)| old.name != new.name).map(|(_, new)| *new);
        let edits = parallel::flat_map(&both, |(old, new)| SourceEdit::new(old, new, noise));
        let edited = edits.iter().map(|edit| edit.new);
        let touched = edited.chain(renamed).chain(added).chain(removed);
        Self {
            touched: touched.map(|source| names::base(source.name)).collect(),
            successors: edits.iter().map(|edit| (edit.old.id, edit.new.id)).collect(),
            edits: edits.into_iter().map(|edit| (edit.new.id, edit)).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.touched.is_empty()
    }

    /// In the order of the new render.
    pub fn edits(&self) -> impl Iterator<Item = &SourceEdit<'a>> {
        self.edits.values()
    }

    /// Whether any change may bear on `consumer`.
    pub fn concern(&self, consumer: &Consumer) -> bool {
        consumer.uses.iter().any(|used| self.touched.contains(names::base(used.source_name())))
    }

    /// How `new` differs from `old`, if it is its successor and does.
    pub fn edit(&self, old: &Source, new: &Source) -> Option<&SourceEdit<'a>> {
        self.edits.get(&new.id).filter(|edit| edit.old.id == old.id)
    }

    /// What a consumer of the new render reads of the edited sources.
    pub fn readings(&self, consumer: &Consumer<'a>) -> Vec<Reading<'a>> {
        readings(consumer, |id| self.edits.contains_key(&id).then_some(id))
    }

    /// What a consumer of the old render read of them.
    pub fn former_readings(&self, consumer: &Consumer<'a>) -> Vec<Reading<'a>> {
        readings(consumer, |id| self.successors.get(&id).copied())
    }
}

fn readings<'a>(
    consumer: &Consumer<'a>,
    edited: impl Fn(usize) -> Option<usize>,
) -> Vec<Reading<'a>> {
    let mut readings = Vec::new();
    for used in consumer.uses.iter().filter(|used| used.reference.restarts) {
        let Some(id) = used.resolution.source().and_then(|source| edited(source.id)) else {
            continue;
        };
        match used.named_keys() {
            _ if consumer.has_reloader_follow(used) => readings.push((id, None)),
            [] => readings.push((id, None)),
            keys => readings.extend(keys.iter().map(|&key| (id, Some(key)))),
        }
    }
    readings
}

impl<'a> SourceEdit<'a> {
    /// `None` if the content is the same, or is not known.
    fn new(old: &'a Source<'a>, new: &'a Source<'a>, noise: &Noise) -> Option<Self> {
        if is_written_alike(old, new) || contents(old, &[]) == contents(new, &[]) {
            return None;
        }
        let is_versioned_by_kapp = new.in_effect().any(|it| kapp::is_versioned(it.object));
        let (keys, random_keys) = Default::default();
        let mut edit = Self { old, new, keys, random_keys, is_versioned_by_kapp };
        for key in payloads(old).chain(payloads(new)).flat_map(Payload::keys) {
            let (before, after) = (values(old, key), values(new, key));
            if before != after && noise.keys.has(edit.name(), key) {
                edit.random_keys.insert(key);
            } else if before != after {
                edit.keys.insert(key, Alteration::of(!before.is_empty(), !after.is_empty()));
            }
        }
        Some(edit)
    }

    /// The name that its versions share.
    pub fn name(&self) -> Name<'a> {
        base_of(self.new.identity())
    }

    /// Whether a reader of `keys` gets a random value. No keys means all.
    pub fn is_random_for(&self, keys: &[&str]) -> bool {
        match keys {
            [] => !self.random_keys.is_empty(),
            _ => keys.iter().any(|key| self.random_keys.contains(key)),
        }
    }

    /// What changed for a reader of `keys`, which are sorted and distinct. No keys means all.
    pub fn causes(&self, keys: &[&str]) -> Vec<Cause> {
        let (kind, name) = (self.new.kind.as_str(), names::base(self.new.name));
        let of_source = |cause: Cause| cause.words("of").words(kind).name(name);
        let cause = |(key, change): (&&str, &Alteration)| {
            of_source(Cause::new("key").name(key)).words(change.verb())
        };
        let read: Vec<_> = keys.iter().filter_map(|key| self.keys.get_key_value(*key)).collect();
        let (mut causes, total): (Vec<_>, _) = match keys {
            [] => (self.keys.iter().take(LISTED_KEYS).map(cause).collect(), self.keys.len()),
            _ => (read.iter().copied().take(LISTED_KEYS).map(cause).collect(), read.len()),
        };
        if total > LISTED_KEYS {
            let more = Cause::new(count(total - LISTED_KEYS, "more key"));
            causes.push(of_source(more).words("changed"));
        }
        // A stand-in has templates and inputs that belong to no one key.
        let is_unexplained = total == 0 && self.random_keys.is_empty();
        if is_unexplained && contents(self.old, keys) != contents(self.new, keys) {
            causes.push(Cause::new("what").words(kind).name(name).words("is made from changed"));
        }
        causes
    }
}

/// A quick way to know that nothing changed, which spares hashing the payloads. What a stand-in
/// makes can depend on other objects.
fn is_written_alike(old: &Source, new: &Source) -> bool {
    let mut pairs = old.providers.iter().zip(&new.providers);
    old.providers.len() == new.providers.len()
        && pairs.all(|(old, new)| {
            !new.is_stand_in() && old.object.root().is_written_like(new.object.root())
        })
}

/// A source that is marked to be ignored has none that count, but its changes are still told.
fn payloads<'s>(source: &'s Source) -> impl Iterator<Item = &'s Payload> {
    let uncounted = source.providers.last().filter(|_| !source.shows_content());
    source.payloads().chain(uncounted.map(Provider::payload))
}

fn contents(source: &Source, keys: &[&str]) -> BTreeSet<Content> {
    payloads(source).map(|payload| payload.content(keys)).collect()
}

fn values(source: &Source, key: &str) -> BTreeSet<Content> {
    payloads(source).filter_map(|payload| payload.value(key)).collect()
}
