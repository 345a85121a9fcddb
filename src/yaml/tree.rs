//! The span tree: where each node lies in the text.
//!
//! Nodes are 16-byte records in document order, and a collection's record is followed by its
//! descendants. Scalars are slices of the text unless escapes or folding make them differ.

use std::ops::{AddAssign, Range};
use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;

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
    pub fn is_mapping(self) -> bool {
        matches!(self, Self::BlockMapping | Self::FlowMapping)
    }

    pub fn is_sequence(self) -> bool {
        matches!(
            self,
            Self::BlockSequence | Self::FlowSequence | Self::Documents | Self::JsonValues
        )
    }

    pub fn is_collection(self) -> bool {
        self.is_mapping() || self.is_sequence()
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
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub start: u32,
    pub end: u32,
    /// A collection's number of descendants, how many records back an alias's target lies, or a
    /// scalar's place in [`Tree::decoded`] counted from 1.
    pub link: u32,
    pub form: Form,
    pub meaning: Meaning,
    /// How many of anchor and tag stand before the span.
    pub properties: u8,
    /// Whether an alias points here.
    pub aliased: bool,
}

impl Record {
    pub fn new(form: Form, start: usize, end: usize) -> Self {
        let meaning = match form {
            Form::Plain | Form::Omitted => Meaning::BySpelling,
            _ => Meaning::AsWritten,
        };
        // The input limit keeps offsets within 32 bits.
        let (start, end) = (start as u32, end as u32);
        Self { start, end, link: 0, form, meaning, properties: 0, aliased: false }
    }

    pub fn inside_quotes(&self) -> Range<usize> {
        let quotes = usize::from(matches!(self.form, Form::SingleQuoted | Form::DoubleQuoted));
        self.start as usize + quotes..self.end as usize - quotes
    }

    /// How many records after this one belong to it.
    pub fn descendants(&self) -> usize {
        if self.form.is_collection() { self.link as usize } else { 0 }
    }

    /// Whether it is a scalar whose text is in [`Tree::decoded`].
    pub fn is_decoded(&self) -> bool {
        self.link != 0 && !self.form.is_collection() && self.form != Form::Alias
    }
}

/// How much a value takes when it is written out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub bytes: usize,
    pub nodes: usize,
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Self) {
        self.bytes += other.bytes;
        self.nodes += other.nodes;
    }
}

/// A parsed stream.
#[derive(Debug, Default)]
pub struct Tree<'a> {
    pub(super) text: &'a str,
    /// The first is the stream of documents.
    pub(super) records: Vec<Record>,
    pub(super) decoded: Vec<Box<str>>,
    /// What writing out every alias would add.
    pub(super) expansion: Size,
    /// For each long collection that has been searched, its elements, or its keys in sorted order.
    pub(super) members: Mutex<HashMap<usize, Arc<[usize]>>>,
    /// Where each line feed is, once a message has asked for a line.
    pub(super) line_feeds: OnceLock<Vec<usize>>,
}
