//! The ConfigMaps and Secrets of a build, and the objects that stand in for Secrets.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::digest::Payload;
use crate::decode::{Pattern, Trail};
use crate::kinds::{ProducerRule, SourceKind, Table};
use crate::krm::{Diagnostic, Identity, Object, Protection, Selector};
use crate::tools::kustomize::Affixes;
use crate::tools::{deployers, helm};
use crate::yaml::{Path, Value};

/// One ConfigMap or Secret, as the cluster will know it.
pub struct Source<'a> {
    /// Its position in [`super::Graph::sources`].
    pub id: usize,
    pub kind: SourceKind,
    pub namespace: Option<&'a str>,
    pub name: &'a str,
    pub(super) affixes: Affixes<'a>,
    /// Several, where objects repeat one identity, as Helm hooks do.
    pub providers: Vec<Provider<'a>>,
    /// How many of them, at the end, give way to another copy of the same object.
    superseded: usize,
    /// One provider for each distinct content.
    distinct: OnceLock<Vec<usize>>,
    keys: OnceLock<Arc<[Box<str>]>>,
}

/// An object that gives a source its content.
pub struct Provider<'a> {
    pub object: &'a Object<'a>,
    /// The object's position in the build.
    pub index: usize,
    pub name_field: Path<'a>,
    /// For a stand-in: its rule, and the place that the rule's paths start from.
    producer: Option<(&'a ProducerRule, Value<'a>)>,
    payload: OnceLock<Payload>,
}

impl<'a> Provider<'a> {
    pub fn is_stand_in(&self) -> bool {
        self.producer.is_some()
    }

    /// Whether the source's name is the object's own, and so takes kustomize's prefixes.
    pub fn names_itself(&self) -> bool {
        self.name_field.first().and_then(|step| step.as_key()) == Some("metadata")
    }

    /// Whether the object tells anything about the content.
    pub fn shows_content(&self) -> bool {
        let describes = |rule: &ProducerRule| {
            rule.data.is_some() || rule.inputs.is_some() || rule.templates.is_some()
        };
        self.object.protection() != Some(Protection::Ignored)
            && self.producer.is_none_or(|(rule, _)| describes(rule))
    }

    /// Where a stand-in has templates.
    pub fn templates(&self) -> Vec<Path<'a>> {
        let mut paths = Vec::new();
        // With `each`, the paths do not start at the object.
        if let Some((ProducerRule { templates: Some(pattern), each: None, .. }, start)) =
            self.producer
        {
            pattern.walk(&mut Trail::new(start), &mut |trail| paths.push(trail.path()));
        }
        paths
    }

    /// Read on first use, since many sources have no consumer.
    pub fn payload(&self) -> &Payload {
        self.payload.get_or_init(|| {
            let Some((rule, start)) = self.producer else { return Payload::of(self.object) };
            let defaults = rule.defaults.iter().flat_map(|default| {
                let values = default.path.values(start).into_iter();
                values.filter(|value| value.text() == Some(&default.value)).filter_map(Value::span)
            });
            let defaults: HashSet<_> = defaults.collect();
            let counts = |value: Value| value.span().is_none_or(|span| !defaults.contains(&span));
            let found = |path: &'a Option<Pattern>| {
                Vec::from_iter(
                    path.iter().flat_map(|path| path.values(start)).filter(|&it| counts(it)),
                )
            };
            let mut entries = Vec::new();
            for data in found(&rule.data) {
                entries.extend(data.entries().iter().map(|entry| (entry.key, entry.value)));
                let key_of = |element: Value<'a>| element.get(rule.key_field.as_ref()?).text();
                entries.extend(
                    data.elements().filter_map(|element| Some((key_of(element)?, element))),
                );
            }
            Payload::of_stand_in(
                entries,
                rule.plaintext,
                &found(&rule.inputs),
                &found(&rule.templates),
                &counts,
            )
        })
    }
}

impl<'a> Source<'a> {
    /// The sources that `object` provides, each with this one provider.
    pub fn all_of(table: &'a Table, index: usize, object: &'a Object<'a>) -> Vec<Self> {
        let mut sources = Vec::new();
        let mut add = |kind, name, name_field, producer| {
            let provider =
                Provider { object, index, name_field, producer, payload: OnceLock::new() };
            let (namespace, affixes) = (table.namespace_of(object), Affixes::of(object));

            sources.push(Source {
                id: 0,
                kind,
                namespace,
                name,
                affixes,
                providers: vec![provider],
                superseded: 0,
                distinct: OnceLock::new(),
                keys: OnceLock::new(),
            });
        };
        if let Some(kind) = SourceKind::of(object) {
            add(kind, object.name(), Path::of(&["metadata", "name"]), None);
        } else if let Some(rule) = table.producer(object) {
            let mut produce = |trail: &mut Trail<'a>| {
                let start = trail.value();
                let mut names = Vec::new();
                rule.name.walk(trail, &mut |trail| {
                    let name = trail.value().text().filter(|name| !name.is_empty());
                    names.extend(name.map(|name| (name, trail.path())));
                });
                let is_made = !rule.unless.iter().any(|condition| condition.holds(start));
                if let Some((name, field)) = names.into_iter().next().filter(|_| is_made) {
                    add(SourceKind::Secret, name, field, Some((rule, start)));
                }
            };
            let mut trail = Trail::new(object.root());
            match &rule.each {
                Some(each) => each.walk(&mut trail, &mut produce),
                None => produce(&mut trail),
            }
        }
        sources
    }

    pub fn identity(&self) -> Identity<&'a str> {
        Identity::named(self.kind.as_str(), self.namespace, self.name)
    }

    /// The objects that give it its content.
    pub fn objects(&self) -> impl Iterator<Item = &'a Object<'a>> {
        self.providers.iter().map(|provider| provider.object)
    }

    /// Of the copies of one object in a plain stream, kubectl leaves the last. Helm's hooks come and
    /// go, so any other copy outranks them.
    pub(super) fn supersede_repeats(&mut self) {
        if self.providers.len() == 1 {
            return;
        }
        self.providers.sort_by_cached_key(|Provider { object, index, .. }| {
            (deployers::is_hook(object), helm::is_install_only(object), Reverse(*index))
        });
        let mut best = HashMap::default();
        let is_superseded = |it: &mut Provider<'a>| {
            *best.entry(it.object.identity()).or_insert(it.index) != it.index
        };
        let superseded = Vec::from_iter(self.providers.extract_if(.., is_superseded));
        self.superseded = superseded.len();
        self.providers.extend(superseded);
    }

    /// The providers that no other copy supersedes.
    pub fn in_effect(&self) -> impl Iterator<Item = &Provider<'a>> {
        self.providers.iter().take(self.providers.len() - self.superseded)
    }

    /// The annotations that the source will have, by each provider.
    pub fn annotations(&self) -> impl Iterator<Item = Value<'a>> {
        self.in_effect().map(|provider| {
            let stated = provider
                .producer
                .and_then(|(rule, start)| rule.annotations.as_ref()?.values(start).pop());
            stated.unwrap_or(provider.object.annotations())
        })
    }

    /// Whether the objects that have its name differ in content, superseded ones too.
    pub fn has_differing_copies(&self) -> bool {
        let mut contents = self
            .providers
            .iter()
            .filter(|it| it.shows_content())
            .map(|it| it.payload().content(&[]));
        contents.next().is_some_and(|first| contents.any(|other| other != first))
    }

    /// Whether the source will have `key`, or may.
    pub fn may_have(&self, key: &str) -> bool {
        self.payloads().any(|payload| payload.may_have(key))
    }

    pub fn shows_content(&self) -> bool {
        self.in_effect().any(Provider::shows_content)
    }

    /// The distinct payloads that count.
    pub fn payloads(&self) -> impl Iterator<Item = &Payload> {
        let distinct = self.distinct.get_or_init(|| {
            let mut seen = HashSet::default();
            let is_new = |&index: &usize| {
                let provider = &self.providers[index];
                provider.shows_content() && seen.insert(provider.payload().content(&[]))
            };
            (0..self.in_effect().count()).filter(is_new).collect()
        });
        distinct.iter().map(|&index| self.providers[index].payload())
    }

    /// The keys of all payloads, sorted. They are gathered once, however many consumers ask.
    pub fn keys(&self) -> &Arc<[Box<str>]> {
        self.keys.get_or_init(|| {
            let keys: BTreeSet<&str> = self.payloads().flat_map(Payload::keys).collect();
            keys.into_iter().map(Box::from).collect()
        })
    }

    /// What is wrong with the payloads that have been read.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.providers
            .iter()
            .filter_map(|provider| provider.payload.get())
            .flat_map(|payload| &payload.problems)
    }

    /// Whether `selector` matches the source, or an object that stands in for it.
    pub fn is_matched_by(&self, selector: &Selector) -> bool {
        let is_named = selector.matches_identity(self.identity());
        self.providers.iter().any(|provider| {
            is_named && selector.matches_metadata(Some(provider.object))
                || provider.is_stand_in() && selector.matches(provider.object, self.namespace)
        })
    }
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.name)
    }
}
