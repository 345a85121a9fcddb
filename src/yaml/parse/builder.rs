//! Assembles a tree node by node, within the limits on depth and alias expansion.

use foldhash::HashMap;

use super::error::{MAX_DEPTH, Problem, ProblemAt, check_expansion};
use crate::yaml::tree::{Record, Size, Tree};

/// The parser's number for an anchor. Zero is none.
pub type AnchorId = usize;

/// What stands before a node.
#[derive(Clone, Copy, Default)]
pub struct Properties {
    anchor: AnchorId,
    /// How many of anchor and tag.
    pub count: u8,
}

impl Properties {
    pub fn new(anchor: AnchorId, has_tag: bool) -> Self {
        Self { anchor, count: u8::from(anchor != 0) + u8::from(has_tag) }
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
    expansion_before: Size,
}

#[derive(Clone, Copy)]
struct Anchored {
    index: usize,
    height: usize,
    expanded: Size,
}

impl<'a> Builder<'a> {
    /// Starts a tree whose root is `root`, a sequence.
    pub fn new(text: &'a str, root: Record, depth_above: usize) -> Self {
        Self {
            tree: Tree { text, records: vec![root], ..Tree::default() },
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
        if let Some(text) = decoded {
            self.tree.decoded.push(text);
            record.link = self.tree.decoded.len() as u32;
        }
        let index = self.push(record, properties);
        if properties.anchor != 0 {
            let expanded = Size { bytes: length + 1, nodes: 1 };
            self.anchors.insert(properties.anchor, Anchored { index, height: 0, expanded });
        }
    }

    pub fn alias(&mut self, record: Record, anchor: AnchorId) -> Result<(), ProblemAt> {
        let at = record.start as usize;
        let target = *self.anchors.get(&anchor).ok_or(ProblemAt(at, Problem::AliasCycle))?;
        self.tree.expansion += target.expanded;
        check_expansion(&self.tree).map_err(|problem| ProblemAt(at, problem))?;
        self.check_depth(target.height, at)?;
        self.current.height = self.current.height.max(target.height);
        self.tree.records[target.index].aliased = true;
        let link = (self.tree.records.len() - target.index) as u32;
        self.push(Record { link, ..record }, Properties::default());
        Ok(())
    }

    pub fn open(&mut self, record: Record, properties: Properties) -> Result<(), ProblemAt> {
        self.check_depth(1, record.start as usize)?;
        let index = self.push(record, properties);
        let (anchor, expansion_before) = (properties.anchor, self.tree.expansion);
        let is_mapping = record.form.is_mapping();
        let inner = Open { index, is_mapping, anchor, expansion_before, ..Open::default() };
        self.outer.push(std::mem::replace(&mut self.current, inner));
        Ok(())
    }

    pub fn close(&mut self, end: usize) {
        let Some(outer) = self.outer.pop() else { return };
        let Open { index, anchor, height, expansion_before, .. } =
            std::mem::replace(&mut self.current, outer);
        self.current.height = self.current.height.max(height + 1);
        let descendants = self.tree.records.len() - index - 1;
        let record = &mut self.tree.records[index];
        record.link = descendants as u32;
        record.end = record.start.max(end as u32);
        if anchor != 0 {
            let written = (record.end - record.start) as usize;
            let expanded = Size {
                bytes: 1 + written + self.tree.expansion.bytes - expansion_before.bytes,
                nodes: 1 + descendants + self.tree.expansion.nodes - expansion_before.nodes,
            };
            self.anchors.insert(anchor, Anchored { index, height: height + 1, expanded });
        }
    }

    pub fn finish(mut self) -> Tree<'a> {
        self.tree.records[0].link = self.tree.records.len() as u32 - 1;
        self.tree
    }

    fn push(&mut self, record: Record, properties: Properties) -> usize {
        self.current.children += 1;
        self.tree.records.push(Record { properties: properties.count, ..record });
        self.tree.records.len() - 1
    }

    fn check_depth(&self, further: usize, at: usize) -> Result<(), ProblemAt> {
        if self.depth_above + self.outer.len() + further > MAX_DEPTH {
            return Err(ProblemAt(at, Problem::TooDeep));
        }
        Ok(())
    }
}
