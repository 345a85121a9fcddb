//! How the configuration that one workload consumes differs between the renders.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::cause::{Alteration, Cause};
use super::fields::Difference;
use super::sources::{SourceChanges, SourceEdit};
use crate::graph::{Consumer, Exclusion, Source, Use};
use crate::kinds::SourceKind;
use crate::krm::names;
use crate::yaml::{Path, Step};

/// What the change of some keys of one source means for one workload.
pub struct ConfigChange<'a> {
    /// As it is now, or as it was if it is gone.
    pub source: Option<&'a Source<'a>>,
    /// Empty where only random keys differ.
    pub causes: Vec<Cause>,
    /// The workload's references to the source.
    pub uses: Vec<&'a Use<'a>>,
    /// Why the keys do not count toward the checksum.
    pub exclusion: Option<Exclusion>,
    pub renaming: Renaming,
    /// Whether the workload gets something new from it in every render.
    pub is_random: bool,
    /// Whether Reloader would restart the workload for it.
    pub is_for_reloader: bool,
}

/// Whether a source has a name for each version, which makes its consumers change too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Renaming {
    None,
    /// The new render has another hash suffix.
    Rendered,
    /// kapp will give it a new name as it deploys.
    ByKapp,
}

/// Some keys of a source. `None` is all of them.
type Keys<'a> = Option<BTreeSet<&'a str>>;

/// Pairs each source that `new` reads with the one that `old` read in its place.
pub fn changes<'a>(
    old: &'a Consumer<'a>,
    new: &'a Consumer<'a>,
    sources: &'a SourceChanges<'a>,
) -> Vec<ConfigChange<'a>> {
    let before = by_source(old);
    let by_name: HashMap<_, _> = before.iter().map(|((name, _), uses)| (*name, uses)).collect();
    let by_base: HashMap<_, _> =
        before.iter().map(|(((kind, name), _), uses)| ((*kind, names::base(name)), uses)).collect();
    let change_of = |(((kind, name), _), uses): (_, Vec<&'a Use<'a>>)| {
        let former = by_name.get(&(kind, name)).or(by_base.get(&(kind, names::base(name))))?;
        compare(former, &uses, new, sources)
    };
    by_source(new).into_iter().filter_map(change_of).flatten().collect()
}

/// By the kind and name of each source, and by its id if it is in the render.
type UsesBySource<'a> = BTreeMap<((SourceKind, &'a str), Option<usize>), Vec<&'a Use<'a>>>;

fn by_source<'a>(consumer: &'a Consumer<'a>) -> UsesBySource<'a> {
    let mut groups = UsesBySource::new();
    for used in consumer.uses.iter().filter(|used| used.reference.restarts) {
        let id = used.resolution.source().map(|source| source.id);
        groups.entry(((used.reference.kind, used.source_name()), id)).or_default().push(used);
    }
    groups
}

/// One change for the keys that count, and one for each reason why others do not.
fn compare<'a>(
    former: &[&'a Use<'a>],
    uses: &[&'a Use<'a>],
    consumer: &Consumer,
    sources: &'a SourceChanges<'a>,
) -> Option<Vec<ConfigChange<'a>>> {
    let (was, now) = (former.first()?, uses.first()?);
    let (kind, name) = (now.reference.kind.as_str(), now.source_name());
    let (old, new) = (was.resolution.source(), now.resolution.source());
    let edit = old.zip(new).and_then(|(old, new)| sources.edit(old, new));
    let change = |exclusion, keys: &Keys| {
        let keys = Vec::from_iter(keys.iter().flatten().copied());
        let mut causes = edit.map(|edit| edit.causes(&keys)).unwrap_or_default();
        if old.is_some() != new.is_some() {
            let verb = Alteration::of(old.is_some(), new.is_some()).verb();
            causes.push(Cause::new(kind).name(name).words(verb));
        }
        if old.is_some() && new.is_none() && uses.iter().any(|used| !used.reference.optional) {
            causes.push(
                Cause::new(kind)
                    .name(name)
                    .words("is still required, so something else must make it"),
            );
        }
        let is_random = edit.is_some_and(|edit| edit.is_random_for(&keys));
        let (source, uses, renaming) = (new.or(old), uses.to_vec(), Renaming::None);
        ConfigChange {
            source,
            causes,
            uses,
            exclusion,
            renaming,
            is_random,
            is_for_reloader: false,
        }
    };
    let keys = keys_by_exclusion(former, uses, edit);
    let mut changes = Vec::from_iter(keys.iter().map(|(exclusion, keys)| change(*exclusion, keys)));

    // kapp waits for a new generation, and a new name in an annotation makes none.
    let is_rewritten = |used: &&Use| !used.reference.is_in_our_list() && !is_in_metadata(used);
    let renaming = if was.source_name() != name {
        let former = Cause::new("versioned").words(kind).name(was.source_name());
        Some((Renaming::Rendered, former.words("is now").name(name)))
    } else if edit.is_some_and(|edit| edit.is_versioned_by_kapp) {
        let cause = Cause::new("kapp will make a new version of").words(kind).name(name);
        uses.iter().any(is_rewritten).then_some((Renaming::ByKapp, cause))
    } else {
        None
    };
    if let Some((renaming, cause)) = renaming {
        // A new name reaches the readers of all keys.
        let first = changes.first_mut()?;
        (first.renaming, first.is_random) =
            (renaming, edit.is_some_and(|it| it.is_random_for(&[])));
        let is_only_random = first.is_random && edit.is_some_and(|edit| edit.keys.is_empty());
        first.causes.extend((!is_only_random).then_some(cause));
    } else if edit.is_some() && uses.iter().any(|used| consumer.has_reloader_follow(used)) {
        changes.push(ConfigChange {
            is_for_reloader: true,
            ..change(Some(Exclusion::Watched), &None)
        });
    }
    changes.retain(|change| change.is_random || !change.causes.is_empty());
    Some(changes)
}

/// The keys that count, under `None`, and the other changed keys that the references name.
fn keys_by_exclusion<'a>(
    former: &[&'a Use<'a>],
    uses: &[&'a Use<'a>],
    edit: Option<&SourceEdit<'a>>,
) -> BTreeMap<Option<Exclusion>, Keys<'a>> {
    let mut all: BTreeMap<_, Keys> = BTreeMap::new();
    let mut add = |exclusion, keys: &[&'a str]| {
        let known = all.entry(exclusion).or_insert(Some(BTreeSet::new()));
        known.take_if(|_| keys.is_empty());
        known.iter_mut().for_each(|known| known.extend(keys));
    };
    for used in uses {
        add(
            used.exclusion,
            if used.exclusion.is_none() { &used.reference.keys } else { used.named_keys() },
        );
        used.narrowing.iter().for_each(|(why, named)| add(Some(*why), named));
    }
    // A narrowed use has only the keys that its source has, so a removed key is in the old one.
    let narrowed =
        former.iter().filter(|used| used.exclusion.is_none() && used.narrowing.is_some());
    narrowed.for_each(|used| add(None, &used.reference.keys));

    if let Some(counted) = all.remove(&None) {
        let changed = edit.iter().flat_map(|edit| edit.keys.keys().chain(&edit.random_keys));
        let has = |keys: &Keys, key: &str| keys.as_ref().is_none_or(|keys| keys.contains(key));
        let uncounted = changed.copied().filter(|key| !has(&counted, key));
        all.retain(|_, keys| {
            let rest = BTreeSet::from_iter(uncounted.clone().filter(|key| has(keys, key)));
            !keys.insert(rest).is_empty()
        });
        all.insert(None, counted);
    }
    all
}

/// Tells the differences that only give a versioned source its new name.
pub fn is_renaming(config: &[ConfigChange]) -> impl Fn(&Difference) -> bool {
    let renamed = config.iter().filter(|change| change.renaming == Renaming::Rendered);
    let uses = Vec::from_iter(renamed.flat_map(|change| &change.uses));
    let fields: HashSet<&Path> = uses.iter().map(|used| &used.reference.field).collect();
    // A list element that goes by the source's name shows as one removed and one added.
    let elements: HashSet<_> = (uses.iter())
        .filter_map(|used| match &used.reference.field[..] {
            [list @ .., Step::Index(_), _] => Some((list, names::base(used.source_name()))),
            _ => None,
        })
        .collect();
    move |found| {
        let name = found.old.get("name").text().or(found.new.get("name").text()).map(names::base);
        let list = found.field.split_last().map(|(_, list)| list);
        fields.contains(&found.field) || list.zip(name).is_some_and(|it| elements.contains(&it))
    }
}

pub fn is_in_metadata(used: &Use) -> bool {
    used.reference.field.first().and_then(Step::as_key) == Some("metadata")
}
