//! What a patch means for the entries of one collection as they are written, in any style.

use foldhash::{HashMap, HashSet};

use crate::yaml::layout;
use crate::yaml::node::Node;
use crate::yaml::patch::Patch;
use crate::yaml::value::{Entry, Value};

/// A written `key: value`, and what becomes of it.
pub struct Pair<'a> {
    pub key: Node<'a>,
    pub value: Node<'a>,
    pub fate: Fate<'a>,
}

impl Pair<'_> {
    pub fn stays(&self) -> bool {
        matches!(self.fate, Fate::Stays(_))
    }

    /// The position after the colon. `? key` and `{key}` have none.
    pub fn after_colon(&self, text: &str) -> Option<usize> {
        layout::after(text, self.key.end(), ':').filter(|&at| at <= self.value.start())
    }
}

#[derive(Clone, Copy)]
pub enum Fate<'a> {
    Stays(Option<&'a Patch>),
    Goes,
}

pub struct MappingPlan<'a> {
    pub pairs: Vec<Pair<'a>>,
    /// To be written after the pairs, where they override any `<<` for every reader.
    pub added: Vec<Entry<'a>>,
}

impl<'a> MappingPlan<'a> {
    pub fn new(text: &str, mapping: Node<'a>, patch: Option<&'a Patch>) -> Self {
        let stays = |(key, value)| Pair { key, value, fate: Fate::Stays(None) };
        let mut plan = Self { pairs: mapping.pairs().map(stays).collect(), added: Vec::new() };
        let Some(patch) = patch else { return plan };

        let merged = Merged::of(&plan.pairs);
        // For each changed key that is written, whether the change is made in one of its pairs.
        let mut is_placed = HashMap::default();
        // Backwards, since the last of a repeated key is the one that counts.
        for (position, pair) in plan.pairs.iter_mut().enumerate().rev() {
            let key = pair.key.text();
            let Some(change) = patch.child(&key.into()) else { continue };
            pair.fate = match is_placed.get(key) {
                Some(true) => Fate::Stays(None),
                None if !merged.overrides(key, position) && is_editable(text, pair, change) => {
                    Fate::Stays(Some(change))
                }
                _ => Fate::Goes,
            };
            is_placed.insert(key, pair.stays());
        }

        let whole = Value::new(Some(mapping), Some(patch));
        // Then new entries go before the `<<`, which would override them.
        let ends_in_merge =
            plan.pairs.last().is_some_and(|last| last.key.is_merge() && last.value.ends_open());
        let mut must_dissolve = false;
        for (key, change) in patch.entries().filter(|(key, _)| is_placed.get(key) != Some(&true)) {
            let is_inside = change.leaf().is_none();
            let value = if is_inside { whole.get(key) } else { Value::new(None, Some(change)) };
            let is_added = value.exists() && !value.is_emptied();
            plan.added.extend(is_added.then_some(Entry { key, value, key_node: None }));
            must_dissolve |= merged.last_source.contains_key(key) && (!is_added || ends_in_merge);
        }
        if must_dissolve {
            plan.dissolve_merges(whole, &merged, patch);
        }
        plan
    }

    /// Replaces each `<<` by the entries it brings: YAML cannot take one key out of a merge.
    fn dissolve_merges(&mut self, whole: Value<'a>, merged: &Merged, patch: &Patch) {
        let mut own = HashSet::default();
        for (position, pair) in self.pairs.iter_mut().enumerate() {
            if pair.key.is_merge() || merged.overrides(pair.key.text(), position) {
                pair.fate = Fate::Goes;
            } else {
                own.insert(pair.key.text());
            }
        }
        let mut inherited = whole.entries();
        inherited
            .retain(|entry| !own.contains(entry.key) && patch.child(&entry.key.into()).is_none());
        self.added.splice(0..0, inherited);
    }

    pub fn leaves_nothing(&self) -> bool {
        self.added.is_empty() && !self.pairs.iter().any(Pair::stays)
    }
}

/// Whether the change can be made in the pair's value. If not, the pair goes: it is removed, it
/// has no colon, or it is a mapping that loses its last entry and holds no comment.
fn is_editable(text: &str, pair: &Pair, change: &Patch) -> bool {
    let value = Value::new(Some(pair.value), Some(change));
    let gap_has_comment =
        |from: usize, to: Node| layout::between(text, from, to.start()).contains('#');
    let has_comment = || {
        let mut previous_end = pair.key.end();
        pair.value.pairs().any(|(key, value)| {
            gap_has_comment(std::mem::replace(&mut previous_end, value.end()), key)
        })
    };
    value.exists() && pair.after_colon(text).is_some() && (!value.is_emptied() || has_comment())
}

/// The keys that `<<` brings into a mapping.
struct Merged<'a> {
    /// For each, the position of the last `<<` that brings it.
    last_source: HashMap<&'a str, usize>,
}

impl<'a> Merged<'a> {
    fn of(pairs: &[Pair<'a>]) -> Self {
        let mut last_source = HashMap::default();
        for (position, pair) in pairs.iter().enumerate().filter(|(_, pair)| pair.key.is_merge()) {
            pair.value
                .each_merged_entry(&mut |key, _| _ = last_source.insert(key.text(), position));
        }
        Self { last_source }
    }

    fn overrides(&self, key: &str, position: usize) -> bool {
        self.last_source.get(key).is_some_and(|&merge| merge > position)
    }
}
