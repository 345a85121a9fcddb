//! Names in fields that are no references: a chart's values, a variable, an argument, a URL.
//!
//! The name of a ConfigMap, Secret or Service counts in any field. That of another kind counts only
//! where the field says the kind, as `storageClassName` does. Each mention comes with its grounds,
//! since a wrong guess costs a hint, a rename and a deletion different things.

mod fields;
mod words;

use std::cell::LazyCell;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use self::fields::Surroundings;
use self::words::{Token, Topics, Word, mentionable_kinds};
use super::Graph;
use crate::kinds::Table;
use crate::kinds::needs::SERVICE;
use crate::krm::{Identity, Object, names};
use crate::yaml::{Path, Step};

/// One place that seems to name a sought object.
pub struct Mention<'a, T> {
    pub target: T,
    pub field: Path<'a>,
    /// As it is written there.
    pub name: String,
    /// The name is the field's whole value, and the field is outside the object's own metadata.
    pub is_whole: bool,
    pub grounds: Grounds,
}

/// What speaks for a mention, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grounds {
    /// Only the name: it stands alone, or is no plain word.
    Name,
    /// The text around it speaks of the kind, gives the namespace, or makes it a host.
    Context,
    /// The field's own name says that it holds this kind.
    FieldName,
}

/// The objects that have one name, by kind.
type Bearers<'a, T> = BTreeMap<&'a str, ByNamespace<'a, T>>;
/// The empty name stands for no namespace, or an unknown one.
type ByNamespace<'a, T> = BTreeMap<&'a str, Vec<T>>;

/// A search for mentions of some objects, each of which the caller knows by a `T`.
pub struct Mentions<'a, T> {
    table: &'a Table,
    sought: HashMap<&'a str, Bearers<'a, T>>,
    seeks_hosts: bool,
    any_suffix: bool,
}

/// A word of a field that is a sought name.
struct Hit<'t, 'a, T> {
    word: Word<'t>,
    bearers: &'t Bearers<'a, T>,
    stands_alone: bool,
    /// Of its line, and the one above.
    topics: Topics,
}

impl<'a, T: Copy> Mentions<'a, T> {
    /// An object whose namespace is not known may turn out to be in any.
    pub fn of(table: &'a Table, objects: impl IntoIterator<Item = (Identity<&'a str>, T)>) -> Self {
        let (mut sought, mut seeks_hosts) = (HashMap::<_, Bearers<T>>::default(), false);
        for (Identity { kind, namespace, name, .. }, target) in objects {
            let of_kind = sought.entry(name).or_default().entry(kind).or_default();
            of_kind.entry(namespace.unwrap_or_default()).or_default().push(target);
            seeks_hosts |= kind == SERVICE;
        }
        Self { table, sought, seeks_hosts, any_suffix: false }
    }

    /// Also finds each name with a hash suffix behind it.
    pub fn with_any_suffix(self) -> Self {
        Self { any_suffix: true, ..self }
    }

    /// The mentions in `object`, outside the fields that `graph` knows for references.
    pub fn find<'o>(&self, object: &'o Object, graph: &Graph) -> Vec<Mention<'o, T>> {
        let mut mentions = Vec::new();
        if self.sought.is_empty() {
            return mentions;
        }
        // Few objects have any hit, so their references are not read ahead.
        let known = LazyCell::new(|| {
            let references = graph.references(object).unwrap_or_default();
            HashSet::from_iter(references.into_iter().map(|(known, _)| known.field.into_owned()))
        });
        fields::each_text(object, &mut |field, text| {
            let flag = fields::split_flag(text);
            let hits = self.hits(flag.map_or(text, |(_, value)| value));
            if !hits.is_empty() && !known.contains(&field.clone().into_owned()) {
                let around = Surroundings::of(object, field, flag.map(|(flag, _)| flag));
                self.weigh(object, field, text, &hits, &around, &mut mentions);
            }
        });
        mentions
    }

    /// Adds the mentions that the `hits` in one field amount to.
    fn weigh<'o>(
        &self,
        object: &Object,
        field: &Path<'o>,
        text: &str,
        hits: &[Hit<T>],
        around: &Surroundings,
        mentions: &mut Vec<Mention<'o, T>>,
    ) {
        let is_in_metadata = field.first().and_then(Step::as_key) == Some("metadata");
        for hit in hits {
            let name = hit.word.name;
            let is_whole = name == text && !is_in_metadata;
            for (kind, by_namespace) in hit.bearers {
                let Some(grounds) = hit.grounds(kind, around, by_namespace) else { continue };
                let targets = self.in_reach(object, hit.word, around, grounds, by_namespace);
                mentions.extend(targets.into_iter().flatten().map(|&target| Mention {
                    target,
                    field: field.clone(),
                    name: name.to_owned(),
                    is_whole,
                    grounds,
                }));
            }
        }
    }

    fn hits<'t>(&'t self, text: &'t str) -> Vec<Hit<'t, 'a, T>> {
        let (mut hits, mut line_above) = (Vec::new(), "");
        for line in text.lines() {
            let mut topics = None;
            for token in words::tokens(line) {
                for (word, bearers) in self.readings(token) {
                    let of_lines = || Topics::of(line_above).and(Topics::of(line));
                    let topics = *topics.get_or_insert_with(of_lines);
                    hits.push(Hit { word, bearers, stands_alone: token.stands_alone(), topics });
                }
            }
            line_above = line;
        }
        hits
    }

    fn readings<'t>(&self, token: Token<'t>) -> impl Iterator<Item = (Word<'t>, &Bearers<'a, T>)> {
        let hosts = self.seeks_hosts.then(|| [token.as_host(), token.as_numbered_host()]);
        token.as_name().into_iter().chain(hosts.into_iter().flatten().flatten()).filter_map(
            |word| {
                let unsuffixed =
                    || names::without_hash_suffix(word.name).filter(|_| self.any_suffix);
                Some((word, self.sought.get(word.name).or_else(|| self.sought.get(unsuffixed()?))?))
            },
        )
    }

    /// Those of one kind and name that are in a namespace which the field can mean.
    fn in_reach<'s>(
        &self,
        object: &Object,
        word: Word,
        around: &Surroundings,
        grounds: Grounds,
        by_namespace: &'s ByNamespace<T>,
    ) -> Vec<&'s Vec<T>> {
        let mut namespaces =
            match (word.namespace.or(around.namespace), self.table.namespace_of(object)) {
                (Some(stated), _) => vec![stated],
                (None, Some(own)) => [&[own], &around.other_namespaces[..]].concat(),
                (None, None) if !self.table.is_cluster_scoped(object) => {
                    return by_namespace.values().collect();
                }
                (None, None) if !around.other_namespaces.is_empty() => {
                    around.other_namespaces.clone()
                }
                // A word that happens to be a name somewhere in the cluster means nothing.
                (None, None) if grounds < Grounds::FieldName => return Vec::new(),
                (None, None) => return by_namespace.values().collect(),
            };
        namespaces.push("");
        namespaces.sort_unstable();
        namespaces.dedup();
        namespaces.into_iter().filter_map(|namespace| by_namespace.get(namespace)).collect()
    }
}

impl<T> Hit<'_, '_, T> {
    /// What speaks for this word being the name of a `kind`, if it can be one.
    fn grounds(
        &self,
        kind: &str,
        around: &Surroundings,
        by_namespace: &ByNamespace<T>,
    ) -> Option<Grounds> {
        let Self { word, stands_alone, .. } = *self;
        if let Some(stated) = word.kind {
            return (stated == kind).then_some(Grounds::Context);
        }
        if stands_alone && around.declares(kind) {
            return Some(Grounds::FieldName);
        }
        if mentionable_kinds().all(|it| it != kind) || stands_alone && around.rules_out(kind) {
            return None;
        }
        let topics = self.topics.and(around.topics);
        let is_qualified = word.namespace.is_some_and(|it| by_namespace.contains_key(it));
        if topics.has(kind) || is_qualified {
            return Some(Grounds::Context);
        }
        let is_distinct = word.name.contains(['-', '.']) && !topics.has_source();
        (stands_alone || is_distinct).then_some(Grounds::Name)
    }
}
