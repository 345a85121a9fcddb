//! What a place in a document holds, pending changes included.

use serde::ser::{Serialize, Serializer};

use super::layout::{self, BOM, LINE_BREAKS};
use super::node::Node;
use super::patch::{Leaf, Patch};
use super::path::{Path, Step};
use super::scalar::Scalar;
use super::tree::{Form, Tree};

/// A view of one place. The place may hold nothing, so that lookups chain: every question about
/// an absent value has an empty answer.
#[derive(Clone, Copy, Default)]
pub struct Value<'a> {
    /// Never an alias.
    pub(super) node: Option<Node<'a>>,
    pub(super) patch: Option<&'a Patch>,
}

/// A key of a mapping, with its value.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// As it is spelled, without quotes.
    pub key: &'a str,
    pub value: Value<'a>,
    pub(super) key_node: Option<Node<'a>>,
}

impl<'a> Entry<'a> {
    /// YAML allows a collection as a key. Kubernetes does not.
    pub fn has_scalar_key(&self) -> bool {
        self.key_node.is_none_or(|key| key.scalar().is_some())
    }

    /// The line on which the key is written, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.key_node.map(Node::line)
    }

    /// The key with its type: to kubectl, an unquoted `on` is `true`.
    pub fn typed_key(&self) -> Scalar<'a> {
        self.key_node.and_then(Node::scalar).unwrap_or(Scalar::Str(self.key))
    }
}

impl Tree<'_> {
    pub fn text(&self) -> &str {
        self.text
    }

    /// The documents of the stream, as a sequence.
    pub fn documents(&self) -> Value<'_> {
        Value::new(Some(self.root()), None)
    }

    /// The documents, short of empty ones.
    pub fn filled_documents(&self) -> impl Iterator<Item = Value<'_>> {
        self.documents().elements().filter(|document| !document.is_null())
    }

    /// The first YAML document that follows another with no `---`, as YAML allows after `...`.
    pub fn unmarked_document(&self) -> Option<Value<'_>> {
        let root = Some(self.root()).filter(|root| root.form() == Form::Documents)?;
        let (_, document) =
            root.children().zip(root.children().skip(1)).find(|(before, next)| {
                let gap = layout::between(self.text, before.end(), next.start());
                !gap.split(LINE_BREAKS).any(|line| line.trim_start_matches(BOM).starts_with("---"))
            })?;
        Some(Value::new(Some(document), None))
    }
}

impl<'a> Value<'a> {
    pub(super) fn new(node: Option<Node<'a>>, patch: Option<&'a Patch>) -> Self {
        match patch.and_then(Patch::leaf) {
            Some(Leaf::Remove) => Self::default(),
            Some(Leaf::Text(_) | Leaf::Number(_)) => Self { node: None, patch },
            None => Self { node: node.map(Node::resolve), patch: patch.filter(|p| !p.is_empty()) },
        }
    }

    /// The value as written, seen through `patch`.
    pub fn patched(self, patch: &'a Patch) -> Self {
        Self::new(self.node, Some(patch))
    }

    /// The pending changes one step further down.
    fn changes(self) -> &'a [(Step<'static>, Patch)] {
        self.patch.map(Patch::children).unwrap_or_default()
    }

    pub fn exists(self) -> bool {
        self.node.is_some() || self.patch.is_some()
    }

    /// Whether the value is null or absent, which Kubernetes does not tell apart.
    pub fn is_null(self) -> bool {
        self.patch.is_none() && self.node.is_none_or(Node::is_null)
    }

    pub fn is_mapping(self) -> bool {
        match self.patch {
            Some(patch) => matches!(patch.children().first(), Some((Step::Key(_), _))),
            None => self.node.is_some_and(Node::is_mapping),
        }
    }

    pub fn is_sequence(self) -> bool {
        match self.patch {
            Some(patch) => matches!(patch.children().first(), Some((Step::Index(_), _))),
            None => self.node.is_some_and(Node::is_sequence),
        }
    }

    /// What the value is, for messages that must not show the value itself.
    pub fn shape(self) -> &'static str {
        match self.scalar() {
            Some(Scalar::Str(_)) => "a string",
            Some(Scalar::Bool(_)) => "a boolean",
            Some(Scalar::Int(_) | Scalar::Float(_)) => "a number",
            None if self.is_mapping() => "a mapping",
            None if self.is_sequence() => "a list",
            _ => "empty",
        }
    }

    pub fn scalar(self) -> Option<Scalar<'a>> {
        match self.patch {
            Some(patch) => match patch.leaf()? {
                Leaf::Text(text) => Some(Scalar::Str(text)),
                Leaf::Number(number) => Some(Scalar::Int((*number).into())),
                Leaf::Remove => None,
            },
            None => self.node?.scalar(),
        }
    }

    /// The value if it is a string to a YAML 1.1 reader.
    pub fn as_str(self) -> Option<&'a str> {
        match self.scalar()? {
            Scalar::Str(text) => Some(text),
            _ => None,
        }
    }

    /// The spelling of any scalar but null: `1.10` stays `1.10`.
    pub fn text(self) -> Option<&'a str> {
        match self.patch {
            Some(_) => self.as_str(),
            None => {
                self.node.filter(|node| !node.is_collection() && !node.is_null()).map(Node::text)
            }
        }
    }

    /// A value in a mapping of strings, such as labels, where the API server stores null as "".
    pub fn stored_text(self) -> Option<&'a str> {
        self.exists().then(|| self.text().unwrap_or_default())
    }

    /// A boolean, quoted or not: kustomize turns `yes` into `"yes"`, and annotations hold strings.
    pub fn as_bool(self) -> Option<bool> {
        match Scalar::from_plain(self.text()?) {
            Scalar::Bool(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_true(self) -> bool {
        self.as_bool() == Some(true)
    }

    pub fn get(self, key: &str) -> Self {
        let node = self.node.and_then(|node| node.get(key));
        Self::new(node, self.patch.and_then(|patch| patch.child(&key.into())))
    }

    pub fn step(self, step: &Step) -> Self {
        let node = self.node.and_then(|node| match step {
            Step::Key(key) => node.get(key),
            Step::Index(index) => node.element(*index),
        });
        Self::new(node, self.patch.and_then(|patch| patch.child(step)))
    }

    pub fn at(self, path: &[Step]) -> Self {
        path.iter().fold(self, Self::step)
    }

    /// A sequence's elements.
    pub fn elements(self) -> impl Iterator<Item = Self> {
        let mut written = self.node.filter(|node| node.is_sequence()).map(Node::children);
        (0..).map_while(move |index| {
            let node = written.as_mut().and_then(Iterator::next);
            let change = self.patch.and_then(|patch| patch.child(&Step::Index(index)));
            Some(Self::new(node, change)).filter(|element| element.exists())
        })
    }

    /// A mapping's entries, sorted by key, each key once.
    pub fn entries(self) -> Vec<Entry<'a>> {
        self.entries_where(|_| true)
    }

    /// Those of [`Self::entries`] whose key is wanted.
    pub fn entries_where(self, is_wanted: impl Fn(&str) -> bool) -> Vec<Entry<'a>> {
        let mut entries = Vec::new();
        if let Some(mapping) = self.node {
            mapping.each_entry(&mut |key_node, value| {
                let key = key_node.text();
                if is_wanted(key) {
                    let value = Self::new(Some(value), None);
                    entries.push(Entry { key, value, key_node: Some(key_node) });
                }
            });
        }
        let changes = self.patch.into_iter().flat_map(Patch::entries);
        for (key, patch) in changes.filter(|(key, _)| is_wanted(key)) {
            entries.push(Entry { key, value: Self::new(None, Some(patch)), key_node: None });
        }
        // The sort is stable: a key's entries stay in written order, with its patch after them.
        entries.sort_by_key(|entry| entry.key);
        entries.dedup_by(|later, kept| {
            let repeats = later.key == kept.key;
            if repeats && later.key_node.is_none() && later.value.exists() {
                kept.value = Self::new(kept.value.node, later.value.patch);
            } else if repeats {
                *kept = *later;
            }
            repeats
        });
        entries.retain(|entry| entry.value.exists());
        entries
    }

    /// A mapping's own entries in the order in which they are written, repeated keys included.
    pub fn written_entries(self) -> impl Iterator<Item = Entry<'a>> {
        self.node.into_iter().flat_map(Node::pairs).map(|(key, value)| Entry {
            key: key.text(),
            value: Self::new(Some(value), None),
            key_node: Some(key),
        })
    }

    /// Visits each scalar inside the value, with its path from here.
    pub fn walk(self, visit: &mut dyn FnMut(&Path<'a>, Self)) {
        self.walk_from(&mut Path::default(), visit);
    }

    fn walk_from(self, path: &mut Path<'a>, visit: &mut dyn FnMut(&Path<'a>, Self)) {
        let mut enter = |step, child: Self| {
            path.0.push(step);
            match child.is_mapping() || child.is_sequence() {
                true => child.walk_from(path, visit),
                false => visit(path, child),
            }
            path.0.pop();
        };
        if self.is_mapping() {
            self.entries().into_iter().for_each(|entry| enter(entry.key.into(), entry.value));
        } else {
            self.elements().enumerate().for_each(|(index, element)| enter(index.into(), element));
        }
    }

    /// Whether this is a mapping whose last entry a pending change removes.
    pub(super) fn is_emptied(self) -> bool {
        let only_removes =
            || self.changes().iter().all(|(_, child)| child.leaf() == Some(&Leaf::Remove));
        self.patch.is_some() && self.is_mapping() && only_removes() && self.entries().is_empty()
    }

    /// The line on which the value is written, counted from 1.
    pub fn line(self) -> Option<usize> {
        self.node.map(Node::line)
    }

    /// Where the value is written, in bytes.
    pub fn span(self) -> Option<std::ops::Range<usize>> {
        self.node.map(|node| node.start()..node.end())
    }

    /// Whether a comment that starts with `marker` is inside the value, or ends its last line.
    pub fn has_comment(self, marker: &str) -> bool {
        self.node.is_some_and(|node| node.gaps().any(|gap| gap.contains(marker)))
    }

    /// A quick way to know that two collections hold the same data. False says nothing.
    pub fn is_written_like(self, other: Value) -> bool {
        let unpatched = self.patch.is_none() && other.patch.is_none();
        unpatched
            && self.node.zip(other.node).is_some_and(|(ours, theirs)| ours.is_written_like(theirs))
    }

    /// Whether both hold the same data, however it is written.
    pub fn same_as(self, other: Value) -> bool {
        if self.is_mapping() && other.is_mapping() {
            let (ours, theirs) = (self.entries(), other.entries());
            let same = |(a, b): (&Entry, &Entry)| a.key == b.key && a.value.same_as(b.value);
            return ours.len() == theirs.len() && ours.iter().zip(&theirs).all(same);
        }
        if self.is_sequence() && other.is_sequence() {
            return self.elements().count() == other.elements().count()
                && self.elements().zip(other.elements()).all(|(a, b)| a.same_as(b));
        }
        // Numbers are compared as text so that 1 is 1.0, as it is in JSON.
        self.shape() == other.shape()
            && self.scalar().map(Scalar::to_text).unwrap_or_default()
                == other.scalar().map(Scalar::to_text).unwrap_or_default()
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.scalar() {
            Some(Scalar::Bool(value)) => serializer.serialize_bool(value),
            Some(Scalar::Int(value)) => serializer.serialize_i128(value),
            Some(Scalar::Float(value)) => serializer.serialize_f64(value),
            Some(Scalar::Str(value)) => serializer.serialize_str(value),
            None if self.is_sequence() => serializer.collect_seq(self.elements()),
            None if self.is_mapping() => {
                serializer.collect_map(self.entries().iter().map(|entry| (entry.key, entry.value)))
            }
            _ => serializer.serialize_unit(),
        }
    }
}
