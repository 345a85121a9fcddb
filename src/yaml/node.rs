//! Finding one's way in a span tree.

use super::common_key::Key;
use super::scalar::{self, Scalar};
use super::tree::{Details, Form, Meaning, Record, Tree};
use super::{common_key, layout};

impl<'a> Tree<'a> {
    pub(super) fn root(&'a self) -> Node<'a> {
        Node { tree: self, index: self.root }
    }
}

/// A node as it is written: an alias is a node of its own, and `<<` is a key like any other.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    tree: &'a Tree<'a>,
    index: usize,
}

impl<'a> Node<'a> {
    #[inline]
    pub fn record(self) -> &'a Record {
        &self.tree.records[self.index]
    }

    #[inline]
    pub fn details(self) -> Details {
        self.tree.details(self.index)
    }

    #[inline]
    fn link(self) -> usize {
        self.details().link as usize
    }

    #[inline]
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
        layout::line_number(self.tree.text, self.start())
    }

    /// The most bytes that this node can take once its aliases are written out, were they all the
    /// aliases of the tree.
    pub fn expanded_bound(self) -> usize {
        self.end() - self.start() + self.tree.expansion
    }

    /// `None` where an escape, a tag or an alias may stand for other text.
    pub fn verbatim(self) -> Option<&'a str> {
        let source = layout::between(self.tree.text, self.start(), self.end());
        let has_stand_ins =
            self.tree.expansion > 0 || memchr::memchr2(b'\\', b'!', source.as_bytes()).is_some();
        (!has_stand_ins).then_some(source)
    }

    /// Tells this node from every other in the stream.
    pub fn id(self) -> (usize, usize) {
        (self.start(), self.index)
    }

    #[inline]
    pub fn is_mapping(self) -> bool {
        self.form().is_mapping()
    }

    #[inline]
    pub fn is_sequence(self) -> bool {
        self.form().is_sequence()
    }

    #[inline]
    pub fn is_collection(self) -> bool {
        self.form().is_collection()
    }

    #[inline]
    pub fn is_merge(self) -> bool {
        self.record().meaning == Meaning::Merge
    }

    /// The node that an alias stands for; any other node is itself.
    #[inline]
    pub fn resolve(self) -> Self {
        match self.form() {
            Form::Alias => Self { index: self.link(), ..self },
            _ => self,
        }
    }

    /// A scalar's text, without quotes or escapes. For a collection, which go-yaml allows as a
    /// key though Kubernetes does not, it is the source.
    #[inline]
    pub fn text(self) -> &'a str {
        let node = self.resolve();
        let (record, text) = (node.record(), self.tree.text);
        let kept_aside = match record.key_tag() {
            Some(tag) => common_key::text_of(tag.into()),
            None if node.is_collection() => None,
            None => node.link().checked_sub(1).map(|place| &*self.tree.decoded[place]),
        };
        kept_aside.or_else(|| text.get(record.inside_quotes())).unwrap_or_default()
    }

    #[inline]
    pub fn is_null(self) -> bool {
        // The length settles most cases without a look at the text.
        self.record().goes_by_spelling()
            && (self.end() - self.start() <= "'null'".len() || self.link() != 0)
            && scalar::is_null(self.text())
    }

    pub fn scalar(self) -> Option<Scalar<'a>> {
        let node = self.resolve();
        (!node.is_collection()).then(|| match node.record().goes_by_spelling() {
            true => Scalar::from_plain(node.text()),
            false => Scalar::Str(node.text()),
        })
    }

    #[inline]
    fn after_descendants(self) -> usize {
        self.index + 1 + if self.is_collection() { self.link() } else { 0 }
    }

    /// This node and those inside it, short of other parts.
    pub fn subtree(self) -> impl DoubleEndedIterator<Item = Self> {
        (self.index..self.after_descendants()).map(move |index| Self { index, ..self })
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
            let is_whole = a.form != Form::Alias && a.meaning != Meaning::InParts;
            let has_same_content = || {
                if ours.is_collection() {
                    ours.link() == theirs.link()
                } else {
                    ours.text() == theirs.text()
                }
            };
            is_whole && a.form == b.form && a.meaning == b.meaning && has_same_content()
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
    #[inline]
    pub fn children(self) -> Children<'a> {
        let end = self.after_descendants();
        match self.record().meaning {
            Meaning::InParts => Children { next: self, end: 0, parts: &self.tree.parts },
            _ => Children { next: Self { index: self.index + 1, ..self }, end, parts: &[] },
        }
    }

    /// A mapping's keys, each with its value.
    #[inline]
    pub fn pairs(self) -> impl Iterator<Item = (Self, Self)> {
        let end = if self.is_mapping() { self.after_descendants() } else { 0 };
        let mut index = self.index + 1;
        std::iter::from_fn(move || {
            if index >= end {
                return None;
            }
            let key = Self { index, ..self };
            let value = Self { index: key.after_descendants(), ..self };
            index = value.after_descendants();
            Some((key, value))
        })
    }

    /// Visits a mapping's own and merged entries so that the last of a key is the one that
    /// counts. As in kubectl, `<<` overrides the keys before it.
    #[inline]
    pub fn each_entry(self, visit: &mut impl FnMut(Self, Self)) {
        for (key, value) in self.resolve().pairs() {
            if key.is_merge() {
                value.each_merged_entry(visit);
            } else {
                visit(key, value);
            }
        }
    }

    /// Like [`Self::each_entry`], for the value of a `<<`. In a list, the first mapping wins.
    #[cold]
    pub fn each_merged_entry(self, mut visit: &mut dyn FnMut(Self, Self)) {
        if !self.resolve().is_sequence() {
            return self.each_entry(&mut visit);
        }
        let mappings: Vec<Self> = self.resolve().children().collect();
        mappings.into_iter().rev().for_each(|mapping| mapping.each_entry(&mut visit));
    }

    /// The value that counts for `key` in a mapping, past any alias.
    ///
    /// After the parser, most of the time goes here. So ordinary entries have a loop of their own,
    /// which goes by the keys' tags. Keys can share a tag, so the text then confirms the match.
    pub fn get(self, key: Key) -> Option<Self> {
        let end = if self.is_mapping() { self.after_descendants() } else { return None };
        let records = self.tree.records.get(..end)?;
        // The root is at zero, and is no key.
        let (mut index, mut found) = (self.index + 1, 0);
        while let Some([candidate, value, ..]) = records.get(index..) {
            let (Some(tag), Some(size)) = (candidate.key_tag(), value.descendants()) else {
                return self.get_in_general(key.text);
            };
            found = std::hint::select_unpredictable(tag == key.tag, index, found);
            index += 2 + size;
        }
        match found {
            0 => None,
            index if key.is_common() || Self { index, ..self }.text() == key.text => {
                Some(Self { index: index + 1, ..self }.resolve())
            }
            _ => self.get_in_general(key.text),
        }
    }

    #[cold]
    fn get_in_general(self, key: &str) -> Option<Self> {
        let mut found = None;
        self.each_entry(&mut |candidate, value| {
            found = (candidate.text() == key).then_some(value).or(found);
        });
        found.map(Self::resolve)
    }
}

pub(super) struct Children<'a> {
    next: Node<'a>,
    end: usize,
    parts: &'a [Tree<'a>],
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        while self.next.index >= self.end {
            let (part, rest) = self.parts.split_first()?;
            *self = Self { parts: rest, ..part.root().children() };
        }
        let node = self.next;
        self.next.index = node.after_descendants();
        Some(node)
    }
}
