//! The ConfigMaps and Secrets that differ between the renders. Each is compared once, however
//! many workloads read it.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::cause::{Alteration, Cause};
use crate::graph::digest::Content;
use crate::graph::{Consumer, Graph, Source};
use crate::krm::{Identity, Object, names};
use crate::parallel;
use crate::reports::markup::count;

/// How many changed keys of one source are named before the rest are only counted.
const LISTED_KEYS: usize = 10;

/// A source with one key that is read, or with `None` where all are.
pub type Reading<'a> = (Identity<&'a str>, Option<&'a str>);

pub struct SourceChanges<'a> {
    /// By the name in the new render.
    edits: HashMap<Identity<&'a str>, SourceEdit<'a>>,
    /// The base name of each source that was added, removed or edited.
    touched: HashSet<&'a str>,
}

/// A source whose content differs from that of its predecessor.
pub struct SourceEdit<'a> {
    old: &'a Source<'a>,
    new: &'a Source<'a>,
    keys: BTreeMap<&'a str, Alteration>,
}

/// The name that all versions of a source share.
pub fn base_name(name: &str) -> &str {
    names::without_hash_suffix(name).unwrap_or(name)
}

fn base_of<'a>(source: &Source<'a>) -> Identity<&'a str> {
    Identity { name: base_name(source.name), ..source.identity() }
}

impl<'a> SourceChanges<'a> {
    pub fn new(old: &'a Graph<'a>, new: &'a Graph<'a>) -> Self {
        let mut gone: HashMap<_, _> =
            old.sources().iter().map(|source| (source.identity(), source)).collect();
        let (mut pairs, mut added) = (Vec::new(), Vec::new());
        for source in new.sources() {
            match gone.remove(&source.identity()) {
                Some(former) => pairs.push((former, source)),
                None => added.push(source),
            }
        }
        let gone = old.sources().iter().filter(|source| gone.contains_key(&source.identity()));
        let versions: HashMap<_, _> = gone.map(|source| (base_of(source), source)).collect();
        for source in &added {
            pairs.extend(versions.get(&base_of(source)).map(|former| (*former, *source)));
        }

        let edits = parallel::map(pairs, |(old, new)| SourceEdit::new(old, new));
        let edits: HashMap<_, _> =
            edits.into_iter().flatten().map(|edit| (edit.new.identity(), edit)).collect();
        let edited = edits.values().map(|edit| edit.new);
        let touched = edited.chain(added).chain(versions.into_values());
        Self { touched: touched.map(|source| base_name(source.name)).collect(), edits }
    }

    pub fn is_empty(&self) -> bool {
        self.touched.is_empty()
    }

    /// Whether any change may bear on `consumer`.
    pub fn concern(&self, consumer: &Consumer) -> bool {
        consumer.uses.iter().any(|used| self.touched.contains(base_name(used.source_name())))
    }

    /// How `new` differs from `old`, if it is its successor and does.
    pub fn edit(&self, old: &Source, new: &Source<'a>) -> Option<&SourceEdit<'a>> {
        self.edits.get(&new.identity()).filter(|edit| edit.old.id == old.id)
    }

    /// What `consumer` reads of the edited sources.
    pub fn readings(&self, consumer: &Consumer<'a>) -> Vec<Reading<'a>> {
        let mut readings = Vec::new();
        for used in consumer.uses.iter().filter(|used| used.reference.restarts) {
            let name = used.resolution.source().map(Source::identity);
            let Some(name) = name.filter(|name| self.edits.contains_key(name)) else { continue };
            match &used.reference.keys[..] {
                [] => readings.push((name, None)),
                keys => readings.extend(keys.iter().map(|&key| (name, Some(key)))),
            }
        }
        readings
    }

    /// The edits in place that no workload reads. A program may still fetch them from the API.
    pub fn unread(&self, readings: &HashSet<Reading<'a>>) -> Vec<(&'a Object<'a>, Vec<Cause>)> {
        let read_sources: HashSet<_> = readings.iter().map(|(name, _)| name).collect();
        let mut unread = Vec::new();
        for source in self.edited_in_place() {
            let (name, edit) = (source.identity(), &self.edits[&source.identity()]);
            let mut keys: Vec<&str> = edit.keys.keys().copied().collect();
            keys.retain(|&key| !readings.contains(&(name, Some(key))));
            if readings.contains(&(name, None)) || keys.is_empty() && read_sources.contains(&name) {
                continue;
            }
            let mut causes = edit.causes(&keys);
            causes.push(Cause::new("no workload in the render consumes this"));
            unread.extend(source.providers.first().map(|provider| (provider.object, causes)));
        }
        unread
    }

    /// In the order of the input.
    fn edited_in_place(&self) -> Vec<&'a Source<'a>> {
        let in_place = self.edits.values().filter(|edit| edit.old.name == edit.new.name);
        let mut sources: Vec<_> = in_place.map(|edit| edit.new).collect();
        sources.sort_by_key(|source| source.id);
        sources
    }
}

impl<'a> SourceEdit<'a> {
    /// `None` if the content is the same, or is not known.
    fn new(old: &'a Source<'a>, new: &'a Source<'a>) -> Option<Self> {
        let is_known = old.shows_content() && new.shows_content();
        if !is_known || is_written_alike(old, new) || contents(old, &[]) == contents(new, &[]) {
            return None;
        }
        let mut keys = BTreeMap::new();
        for key in old.payloads().chain(new.payloads()).flat_map(|payload| payload.keys()) {
            let (before, after) = (values(old, key), values(new, key));
            if before != after {
                keys.insert(key, Alteration::of(!before.is_empty(), !after.is_empty()));
            }
        }
        Some(Self { old, new, keys })
    }

    /// What changed for a reader of `keys`, which are sorted and distinct. No keys means all.
    pub fn causes(&self, keys: &[&str]) -> Vec<Cause> {
        let (kind, name) = (self.new.kind.as_str(), base_name(self.new.name));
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
        if total == 0 && contents(self.old, keys) != contents(self.new, keys) {
            causes.push(Cause::new("what").words(kind).name(name).words("is made from changed"));
        }
        causes
    }
}

/// A quick way to know that nothing changed, which spares hashing the payloads.
fn is_written_alike(old: &Source, new: &Source) -> bool {
    let mut pairs = old.providers.iter().zip(&new.providers);
    old.providers.len() == new.providers.len()
        && pairs.all(|(old, new)| old.object.root().is_written_like(new.object.root()))
}

fn contents(source: &Source, keys: &[&str]) -> BTreeSet<Content> {
    source.payloads().map(|payload| payload.content(keys)).collect()
}

fn values(source: &Source, key: &str) -> BTreeSet<Content> {
    source.payloads().filter_map(|payload| payload.value(key)).collect()
}
