//! Assembles a tree node by node, within the limits on depth and alias expansion.

use foldhash::HashMap;

use super::{Failure, MAX_DEPTH, MAX_EXPANSION_BYTES, Problem};
use crate::yaml::tree::{Meaning, Record, Tree};

const SHORT_RUN_RECORDS: usize = 1 << 16;

/// The parser's number for an anchor. Zero is none.
pub type AnchorId = usize;

/// What stands before a node.
#[derive(Clone, Copy, Default)]
pub struct Properties {
    pub anchor: AnchorId,
    pub has_tag: bool,
}

impl Properties {
    #[inline]
    pub fn count(self) -> u8 {
        u8::from(self.anchor != 0) + u8::from(self.has_tag)
    }
}

pub struct Builder<'a> {
    tree: Tree<'a>,
    /// The collection being filled, and those around it.
    current: Open,
    outer: Vec<Open>,
    /// Levels that lie above this tree's root, in another tree.
    depth_above: usize,
    /// Only finished nodes, so an alias that finds nothing here is inside its own target.
    anchors: HashMap<AnchorId, Anchored>,
}

#[derive(Default)]
struct Open {
    index: usize,
    is_mapping: bool,
    children: usize,
    anchor: AnchorId,
    /// Levels below this collection, through aliases too.
    height: usize,
    expansion_before: usize,
}

#[derive(Clone, Copy)]
struct Anchored {
    index: usize,
    height: usize,
    expanded_bytes: usize,
}

impl<'a> Builder<'a> {
    /// Starts a tree whose root is `root`, a sequence.
    pub fn new(text: &'a str, root: Record, depth_above: usize) -> Self {
        // Manifests have one node in 8 to 40 bytes. Pages that are never written to cost nothing.
        // A power of two lets each run reuse the memory of the one before.
        let estimate = (root.end - root.start) as usize / 8;
        let mut records = Vec::with_capacity(estimate.next_power_of_two());
        records.push(root);
        Self {
            tree: Tree::new(text, records),
            current: Open::default(),
            outer: Vec::new(),
            depth_above,
            anchors: HashMap::default(),
        }
    }

    /// The collection being filled.
    pub fn parent(&self) -> &Record {
        &self.tree.records[self.current.index]
    }

    #[inline]
    pub fn expects_key(&self) -> bool {
        self.current.is_mapping && self.current.children.is_multiple_of(2)
    }

    /// Adds a scalar. `decoded` is its text, where that is not a slice of the input.
    #[inline(always)]
    pub fn scalar(
        &mut self,
        mut record: Record,
        decoded: Option<Box<str>>,
        properties: Properties,
    ) {
        let length = decoded.as_ref().map_or((record.end - record.start) as usize, |t| t.len());
        if record.meaning == Meaning::Merge {
            self.tree.has_merges = true;
        } else if self.expects_key() && decoded.is_none() && properties.count() == 0 {
            record.tag_as_key(self.tree.text);
        }
        let index = self.push(record, properties);
        if let Some(text) = decoded {
            self.tree.decoded.push(text);
            self.tree.set_link(index, self.tree.decoded.len());
        }
        if properties.anchor != 0 {
            let anchored = Anchored { index, height: 0, expanded_bytes: length + 1 };
            self.anchors.insert(properties.anchor, anchored);
        }
    }

    pub fn alias(&mut self, record: Record, anchor: AnchorId) -> Result<(), Failure> {
        let at = record.start as usize;
        let target = *self.anchors.get(&anchor).ok_or(Failure(at, Problem::AliasCycle))?;
        self.tree.expansion += target.expanded_bytes;
        if self.tree.expansion > MAX_EXPANSION_BYTES {
            return Err(Failure(at, Problem::AliasBomb));
        }
        self.check_depth(target.height, at)?;
        self.current.height = self.current.height.max(target.height);
        self.tree.details_mut(target.index).aliased = true;
        let index = self.push(record, Properties::default());
        self.tree.set_link(index, target.index);
        Ok(())
    }

    #[inline]
    pub fn open(&mut self, record: Record, properties: Properties) -> Result<(), Failure> {
        self.check_depth(1, record.start as usize)?;
        let index = self.push(record, properties);
        let (anchor, expansion_before) = (properties.anchor, self.tree.expansion);
        let is_mapping = record.form.is_mapping();
        let inner = Open { index, is_mapping, anchor, expansion_before, ..Open::default() };
        self.outer.push(std::mem::replace(&mut self.current, inner));
        Ok(())
    }

    #[inline]
    pub fn close(&mut self, end: usize) {
        let Some(outer) = self.outer.pop() else { return };
        let Open { index, anchor, height, expansion_before, .. } =
            std::mem::replace(&mut self.current, outer);
        self.current.height = self.current.height.max(height + 1);
        self.tree.set_link(index, self.tree.records.len() - index - 1);
        let record = &mut self.tree.records[index];
        record.end = record.start.max(end as u32);
        if anchor != 0 {
            let written = (record.end - record.start) as usize;
            let expanded_bytes = 1 + written + self.tree.expansion - expansion_before;
            self.anchors.insert(anchor, Anchored { index, height: height + 1, expanded_bytes });
        }
    }

    pub fn finish(mut self) -> Tree<'a> {
        self.tree.set_link(0, self.tree.records.len() - 1);
        // A short run's spare room would lie in pages that are in use.
        if self.tree.records.len() < SHORT_RUN_RECORDS {
            self.tree.records = self.tree.records.to_vec();
        }
        self.tree
    }

    #[inline]
    fn push(&mut self, record: Record, properties: Properties) -> usize {
        let index = self.tree.records.len();
        self.current.children += 1;
        self.tree.records.push(record);
        if properties.count() > 0 {
            self.tree.details_mut(index).properties = properties.count();
        }
        index
    }

    #[inline]
    fn check_depth(&self, further: usize, at: usize) -> Result<(), Failure> {
        if self.depth_above + self.outer.len() + further > MAX_DEPTH {
            return Err(Failure(at, Problem::TooDeep));
        }
        Ok(())
    }
}
