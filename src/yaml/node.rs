//! Finding one's way in a span tree.

use std::sync::Arc;

use super::layout;
use super::scalar::{self, Scalar};
use super::tree::{Form, Meaning, Record, Tree};
use crate::parallel;

/// Up to so many members, a collection is searched from its start.
const SHORT: usize = 32;

impl<'a> Tree<'a> {
    pub(super) fn root(&'a self) -> Node<'a> {
        Node { tree: self, index: 0 }
    }
}

/// A node as it is written: an alias is a node of its own, and `<<` is a key like any other.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    tree: &'a Tree<'a>,
    index: usize,
}

impl<'a> Node<'a> {
    pub fn record(self) -> &'a Record {
        &self.tree.records[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    pub fn form(self) -> Form {
        self.record().form
    }

    pub fn start(self) -> usize {
        self.record().start as usize
    }

    pub fn end(self) -> usize {
        self.record().end as usize
    }

    pub fn line(self) -> usize {
        let find = || memchr::memchr_iter(b'\n', self.tree.text.as_bytes()).collect();
        self.tree.line_feeds.get_or_init(find).partition_point(|&feed| feed < self.start()) + 1
    }

    /// Tells this node from every other in the stream.
    pub fn id(self) -> usize {
        self.index
    }

    pub fn is_mapping(self) -> bool {
        self.form().is_mapping()
    }

    pub fn is_sequence(self) -> bool {
        self.form().is_sequence()
    }

    pub fn is_collection(self) -> bool {
        self.form().is_collection()
    }

    pub fn is_merge(self) -> bool {
        self.record().meaning == Meaning::Merge
    }

    /// The node that an alias stands for; any other node is itself.
    pub fn resolve(self) -> Self {
        match self.form() {
            Form::Alias => self.at(self.index - self.record().link as usize),
            _ => self,
        }
    }

    /// A scalar's text, without quotes or escapes. For a collection, which go-yaml allows as a
    /// key though Kubernetes does not, it is the source.
    pub fn text(self) -> &'a str {
        let record = self.resolve().record();
        match record.is_decoded() {
            true => &self.tree.decoded[record.link as usize - 1],
            false => self.tree.text.get(record.inside_quotes()).unwrap_or_default(),
        }
    }

    /// Compares lengths before it looks at the input, which is seldom in the cache.
    fn has_text(self, text: &str) -> bool {
        let record = self.record();
        (record.link != 0 || record.inside_quotes().len() == text.len()) && self.text() == text
    }

    pub fn is_null(self) -> bool {
        self.record().meaning == Meaning::BySpelling && scalar::is_null(self.text())
    }

    pub fn scalar(self) -> Option<Scalar<'a>> {
        let node = self.resolve();
        (!node.is_collection()).then(|| match node.record().meaning {
            Meaning::BySpelling => Scalar::from_plain(node.text()),
            _ => Scalar::Str(node.text()),
        })
    }

    fn after_descendants(self) -> usize {
        self.index + 1 + self.record().descendants()
    }

    /// This node and those inside it.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        (self.index..self.after_descendants()).map(move |index| self.at(index))
    }

    /// The text between the scalars inside this node, and on to the end of its last line.
    pub fn gaps(self) -> impl Iterator<Item = &'a str> {
        let text = self.tree.text;
        let rest_of_line = layout::from(text, self.end()).trim_start_matches([' ', '\t']);
        let has_comment = rest_of_line.starts_with('#');
        let end = if has_comment { layout::line_end(text, self.end()) } else { self.end() };
        let scalars = self.subtree().filter(|node| !node.is_collection());
        let mut gap_start = self.start();
        scalars.map(|node| node.start()..node.end()).chain(std::iter::once(end..end)).map(
            move |span| {
                layout::between(text, std::mem::replace(&mut gap_start, span.end), span.start)
            },
        )
    }

    /// Whether both are collections of the same nodes in the same order, and have no alias.
    pub fn is_written_like(self, other: Node) -> bool {
        let is_alike = |(ours, theirs): (Node, Node)| {
            let (a, b) = (ours.record(), theirs.record());
            (a.form, a.meaning, a.descendants()) == (b.form, b.meaning, b.descendants())
                && a.form != Form::Alias
                && (ours.is_collection() || ours.text() == theirs.text())
        };
        self.is_collection() && self.subtree().zip(other.subtree()).all(is_alike)
    }

    /// The node that is written last inside this one.
    pub fn last_leaf(self) -> Self {
        self.children().last().map_or(self, Self::last_leaf)
    }

    /// Whether this ends the input with a block scalar that has no final line break. Adding a line
    /// after it would add one, and so change its value.
    pub fn ends_open(self) -> bool {
        self.end() == self.tree.text.len() && self.last_leaf().form() == Form::BlockScalar
    }

    /// A sequence's elements, or a mapping's keys and values in turn.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let (mut index, end) = (self.index + 1, self.after_descendants());
        std::iter::from_fn(move || {
            let child = (index < end).then(|| self.at(index))?;
            index = child.after_descendants();
            Some(child)
        })
    }

    /// A mapping's keys, each with its value.
    pub fn pairs(self) -> impl Iterator<Item = (Self, Self)> {
        let end = if self.is_mapping() { self.after_descendants() } else { 0 };
        let mut index = self.index + 1;
        std::iter::from_fn(move || {
            let key = (index < end).then(|| self.at(index))?;
            let value = self.at(key.after_descendants());
            index = value.after_descendants();
            Some((key, value))
        })
    }

    /// Visits a mapping's own and merged entries so that the last of a key is the one that
    /// counts. As in kubectl, `<<` overrides the keys before it.
    pub fn each_entry(self, visit: &mut dyn FnMut(Self, Self)) {
        for (key, value) in self.resolve().pairs() {
            if key.is_merge() {
                value.each_merged_entry(visit);
            } else {
                visit(key, value);
            }
        }
    }

    /// Like [`Self::each_entry`], for the value of a `<<`. In a list, the first mapping wins.
    pub fn each_merged_entry(self, visit: &mut dyn FnMut(Self, Self)) {
        if !self.resolve().is_sequence() {
            return self.each_entry(visit);
        }
        let mappings: Vec<Self> = self.resolve().children().collect();
        mappings.into_iter().rev().for_each(|mapping| mapping.each_entry(visit));
    }

    /// The value that counts for `key` in a mapping.
    pub fn get(self, key: &str) -> Option<Self> {
        let mut found = None;
        for (position, (candidate, value)) in self.pairs().enumerate() {
            if position == SHORT || candidate.is_merge() {
                let keys = self.members();
                let after = keys.partition_point(|&index| self.at(index).text() <= key);
                let last = self.at(*keys[..after].last()?);
                return last.has_text(key).then(|| self.at(last.after_descendants()));
            } else if candidate.has_text(key) {
                found = Some(value);
            }
        }
        found
    }

    /// The element at `position` of a sequence.
    pub fn element(self, position: usize) -> Option<Self> {
        match position {
            _ if !self.is_sequence() => None,
            ..SHORT => self.children().nth(position),
            _ => self.members().get(position).map(|&index| self.at(index)),
        }
    }

    /// See [`Tree::members`]. The sort is stable, so the last of a key is the one that counts.
    fn members(self) -> Arc<[usize]> {
        let list = || {
            if self.is_sequence() {
                return self.children().map(Self::id).collect();
            }
            let mut keys = Vec::new();
            self.each_entry(&mut |key, _| keys.push(key.index));
            keys.sort_by_key(|&index| self.at(index).text());
            keys.into()
        };
        Arc::clone(parallel::lock(&self.tree.members).entry(self.index).or_insert_with(list))
    }
}
