//! The span tree: where each node lies in the text.
//!
//! Nodes are 12-byte records in document order, and a collection's record is followed by its
//! descendants. Scalars are slices of the text unless escapes or folding make them differ.

use std::ops::Range;

use foldhash::HashMap;

use super::common_key::Key;

/// As a record's link: see [`Tree::details`].
const IN_DETAILS: u16 = u16::MAX;

/// How a node is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Nothing at all, as after `key:`. Its span is empty, and lies after any anchor or tag.
    Omitted,
    Plain,
    SingleQuoted,
    DoubleQuoted,
    /// A `|` or `>` scalar. Its span ends where its last line does, before the line break.
    BlockScalar,
    Alias,
    BlockMapping,
    FlowMapping,
    BlockSequence,
    FlowSequence,
    /// The root: a sequence of YAML documents.
    Documents,
    /// The root: a sequence of JSON values.
    JsonValues,
}

impl Form {
    #[inline]
    pub fn is_mapping(self) -> bool {
        matches!(self, Self::BlockMapping | Self::FlowMapping)
    }

    #[inline]
    pub fn is_sequence(self) -> bool {
        matches!(
            self,
            Self::BlockSequence | Self::FlowSequence | Self::Documents | Self::JsonValues
        )
    }

    #[inline]
    pub fn is_collection(self) -> bool {
        self.is_mapping() | self.is_sequence()
    }
}

/// What decides a node's type, beyond its form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A string, whatever it looks like; or an ordinary collection.
    AsWritten,
    /// A scalar whose spelling decides its type.
    BySpelling,
    /// `!!binary` that is not text, and so is kept in base64.
    Binary,
    /// `<<`, which as a key merges other mappings in.
    Merge,
    /// An ordinary key: a slice of the input, with no anchor or tag. Its form decides its type.
    Key,
    /// A sequence whose elements are in [`Tree::parts`].
    InParts,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub start: u32,
    pub end: u32,
    /// [`Details::link`], or [`IN_DETAILS`] if that is too large or the node has further details.
    link: u16,
    pub form: Form,
    pub meaning: Meaning,
}

/// What a record says of its node besides span and type. For most, that is a small link or nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Details {
    /// A collection's number of descendants, an alias's target, an ordinary key's tag, or another
    /// scalar's place in [`Tree::decoded`] counted from 1.
    pub link: u32,
    /// How many of anchor and tag stand before the span.
    pub properties: u8,
    /// Whether an alias points here.
    pub aliased: bool,
}

impl Record {
    #[inline]
    pub fn new(form: Form, start: usize, end: usize) -> Self {
        let meaning = match form {
            Form::Plain | Form::Omitted => Meaning::BySpelling,
            _ => Meaning::AsWritten,
        };
        // The input limit keeps offsets within 32 bits.
        Self { start: start as u32, end: end as u32, link: 0, form, meaning }
    }

    /// Makes an ordinary key of a scalar whose text is a slice of `input`.
    #[inline(always)]
    pub fn tag_as_key(&mut self, input: &str) {
        if let Some(text) = input.get(self.inside_quotes()).filter(|_| self.form != Form::Omitted) {
            (self.meaning, self.link) = (Meaning::Key, Key::new(text).tag);
        }
    }

    #[inline]
    pub fn inside_quotes(&self) -> Range<usize> {
        let quotes = usize::from(matches!(self.form, Form::SingleQuoted | Form::DoubleQuoted));
        self.start as usize + quotes..self.end as usize - quotes
    }

    /// For an ordinary key, its [`Key::tag`].
    #[inline]
    pub fn key_tag(&self) -> Option<u16> {
        (self.meaning == Meaning::Key).then_some(self.link)
    }

    #[inline]
    pub fn goes_by_spelling(&self) -> bool {
        self.meaning == Meaning::BySpelling
            || self.meaning == Meaning::Key && self.form == Form::Plain
    }

    /// How many records after this one belong to it. `None` where it takes the details to tell.
    #[inline]
    pub fn descendants(&self) -> Option<usize> {
        let size = if self.form.is_collection() { self.link } else { 0 };
        (size != IN_DETAILS).then_some(size.into())
    }
}

/// A parsed stream, or one part of it.
#[derive(Debug)]
pub struct Tree<'a> {
    /// The whole input, also in a part.
    pub(super) text: &'a str,
    /// The first is the stream of documents.
    pub(super) records: Vec<Record>,
    /// The stream, or in a run of `items` the sequence that is its one document.
    pub(super) root: usize,
    pub(super) decoded: Vec<Box<str>>,
    /// By index, those that do not fit into their records.
    details: HashMap<usize, Details>,
    /// Runs of one sequence's elements that were parsed in parallel, each under its own root.
    pub(super) parts: Vec<Tree<'a>>,
    /// The bytes that writing out every alias would add, parts included.
    pub(super) expansion: usize,
    /// Whether there is a `<<`, parts included.
    pub(super) has_merges: bool,
}

impl<'a> Tree<'a> {
    pub(super) fn new(text: &'a str, records: Vec<Record>) -> Self {
        let (decoded, details, parts) = Default::default();
        Self { text, records, root: 0, decoded, details, parts, expansion: 0, has_merges: false }
    }

    /// Whether some nodes count in another place than where they are written.
    pub(super) fn has_shared_nodes(&self) -> bool {
        self.expansion > 0 || self.has_merges
    }

    #[inline]
    pub(super) fn details(&self, index: usize) -> Details {
        match self.records[index].link {
            IN_DETAILS => self.details_aside(index),
            link => Details { link: link.into(), ..Details::default() },
        }
    }

    #[cold]
    fn details_aside(&self, index: usize) -> Details {
        self.details.get(&index).copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn set_link(&mut self, index: usize, link: usize) {
        let in_record = &mut self.records[index].link;
        match u16::try_from(link) {
            Ok(link) if link != IN_DETAILS && *in_record != IN_DETAILS => *in_record = link,
            _ => self.details_mut(index).link = link as u32,
        }
    }

    #[cold]
    pub(super) fn details_mut(&mut self, index: usize) -> &mut Details {
        let so_far = self.details(index);
        self.records[index].link = IN_DETAILS;
        self.details.entry(index).or_insert(so_far)
    }
}
