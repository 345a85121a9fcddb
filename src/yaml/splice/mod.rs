//! Turns a patch into replacements in the original text.
//!
//! One walk in document order follows the patch. When it changes or deletes a node that aliases
//! point to, it goes on to visit everything after that node, and replaces those aliases with
//! copies of the old value, so that the change stays in its one place.

mod block;
mod flow;
mod output;
mod plan;

use foldhash::HashSet;

pub use self::output::Spliced;
use super::layout;
use super::node::Node;
use super::patch::{Edit, Patch, PatchRef};
use super::path::Step;
use super::tree::{Form, Tree};
use super::value::{Entry, Value};
use super::write::{self, Flow};
use crate::parallel;

/// Is asked about each entry that is copied out of an alias, along with the byte offset that it is
/// copied to, and can leave it out.
type OmitAt<'o> = &'o (dyn Fn(&Entry, usize) -> bool + Sync);

/// Each round takes its own walk along the items, so its patches are a good share of the input.
const INPUT_BYTES_PER_ROUND_BYTE: usize = 6;
const MIN_ROUND_BYTES: usize = 64 << 10;

/// Applies `patch`, whose root is the sequence of documents.
pub fn splice<'a>(tree: &Tree<'a>, patch: &Patch) -> Spliced<'a> {
    let mut splicer = Splicer::new(tree, &|_, _| false);
    splicer.documents(tree.root(), patch.view());
    splicer.output.sorted()
}

/// Applies edits that are each about a document, item or entry of their own, with those that add
/// one coming last.
///
/// They go in rounds, so that the new text can take the memory of the patches that are done with.
pub fn splice_each<'a>(
    tree: &Tree<'a>,
    edits: impl Iterator<Item = Edit>,
    omit: OmitAt,
) -> Spliced<'a> {
    let round_bytes = MIN_ROUND_BYTES.max(tree.text.len() / INPUT_BYTES_PER_ROUND_BYTE);
    in_rounds(tree, edits, round_bytes, omit)
}

fn in_rounds<'a>(
    tree: &Tree<'a>,
    edits: impl Iterator<Item = Edit>,
    round_bytes: usize,
    omit: OmitAt,
) -> Spliced<'a> {
    // One edit can bear on the text of another through an alias or a merge.
    let round_bytes = if tree.has_shared_nodes() { usize::MAX } else { round_bytes };
    // An addition has to see whether the edit before it has left the last line without a break.
    let is_addition = |(path, _): &Edit| !tree.documents().at(path).exists();
    let (mut splicer, mut edits) = (Splicer::new(tree, omit), edits.peekable());
    while edits.peek().is_some() {
        let (mut round, mut bytes) = (Vec::new(), 0);
        while let Some((path, patch)) =
            edits.next_if(|edit| bytes < round_bytes || is_addition(edit))
        {
            bytes += patch.view().packed_bytes();
            round.push((path, patch));
        }
        splicer.documents(tree.root(), Patch::of(round).view());
    }
    splicer.output.sorted()
}

struct Splicer<'a, 'o> {
    text: &'a str,
    output: Spliced<'a>,
    /// Anchored nodes whose aliases can no longer point to them.
    detached: HashSet<(usize, usize)>,
    has_aliases: bool,
    omit: OmitAt<'o>,
}

/// Where a node stands.
#[derive(Clone, Copy)]
struct Slot<'a> {
    /// The position after the `:`, `-`, `,` or `[` that introduces it.
    start: usize,
    style: Style<'a>,
}

#[derive(Clone, Copy)]
enum Style<'a> {
    Block { indicator: char, indent: usize, step: usize },
    Flow(flow::Spacing<'a>),
}

impl<'a, 'o> Splicer<'a, 'o> {
    fn new(tree: &Tree<'a>, omit: OmitAt<'o>) -> Self {
        let (text, has_aliases) = (tree.text, tree.expansion > 0);
        Self {
            text,
            output: Spliced::unchanged(text),
            detached: HashSet::default(),
            has_aliases,
            omit,
        }
    }

    fn documents(&mut self, stream: Node, patch: PatchRef) {
        let style = match stream.form() {
            Form::JsonValues => Style::Flow(flow::Spacing::JSON),
            _ => Style::Block { indicator: '-', indent: 0, step: 2 },
        };
        let added = self.visit_elements(stream, Some(patch), style, |_, document| document.start());
        for document in added {
            self.add_document(stream, document);
        }
    }

    fn add_document(&mut self, stream: Node, document: Value) {
        let end = self.text.len();
        let newline = layout::newline_near(self.text, end);
        if stream.form() == Form::JsonValues {
            let mut text = String::new();
            Flow { json: true, ..Flow::inline(&|_| false) }.value(document, true, &mut text);
            return self.output.insert_lines(end, text + newline);
        }
        let text = write::to_block(document).replace('\n', newline);
        match stream.children().last().filter(|last| last.ends_open()) {
            Some(last) => {
                let start = layout::line_start(self.text, last.start());
                self.output.replace(start..start, format!("{text}---{newline}"));
            }
            None => self.output.append(format!("---{newline}{text}")),
        }
    }

    fn visit(&mut self, node: Node, patch: Option<PatchRef>, slot: Slot<'a>) {
        if patch.is_none() && self.detached.is_empty() {
            return;
        }
        if patch.is_some() && node.details().aliased {
            self.detached.insert(node.id());
        }
        let edits_inside = patch.is_none_or(|patch| patch.leaf().is_none());
        match node.form() {
            Form::BlockMapping if edits_inside => self.block_mapping(node, patch, slot),
            Form::BlockSequence if edits_inside => self.block_sequence(node, patch, slot),
            Form::FlowMapping if edits_inside && self.has_braces(node) => {
                self.flow_mapping(node, patch, slot);
            }
            Form::FlowSequence if edits_inside => self.flow_sequence(node, patch, slot),
            _ if patch.is_some() || self.has_detached_alias(node) => {
                self.replace(node, Value::new(Some(node), patch), slot);
            }
            _ => {}
        }
    }

    /// Visits a sequence's elements, and returns those that the patch adds at its end.
    ///
    /// `slot_start` is given the end of the element before, if there is one. Without aliases the
    /// elements are independent, and go in parallel.
    fn visit_elements<'p>(
        &mut self,
        sequence: Node,
        patch: Option<PatchRef<'p>>,
        style: Style<'a>,
        slot_start: impl Fn(Option<usize>, Node) -> usize + Sync,
    ) -> Vec<Value<'p>> {
        let mut changes = patch.map(PatchRef::children).unwrap_or_default().peekable();
        let mut previous_end = None;
        let has_aliases = self.has_aliases;
        let elements = sequence.children().enumerate().map_while(|(index, element)| {
            let has_work = has_aliases || changes.peek().is_some();
            let change = changes.next_if(|(step, _)| *step == Step::Index(index));
            let change = change.map(|(_, change)| change);
            has_work.then(|| (previous_end.replace(element.end()), element, change))
        });
        let visit = |splicer: &mut Self, (previous_end, element, change)| {
            splicer.visit(
                element,
                change,
                Slot { start: slot_start(previous_end, element), style },
            );
        };
        if has_aliases {
            elements.for_each(|element| visit(self, element));
        } else {
            let changed = elements.filter(|(.., change)| change.is_some());
            let replacements = parallel::flat_map(changed, |element| {
                let output = Spliced::unchanged(self.text);
                let mut splicer = Self { output, detached: HashSet::default(), ..*self };
                visit(&mut splicer, element);
                splicer.output.into_replacements()
            });
            self.output.extend(replacements);
        }
        changes.map(|(_, element)| Value::new(None, Some(element))).collect()
    }

    /// Keys are never patched, but they can be aliases.
    fn visit_key(&mut self, key: Node) {
        if self.has_detached_alias(key) {
            self.detach_all(key);
            let mut text = String::new();
            Flow::inline(&|_| false).value(Value::new(Some(key), None), true, &mut text);
            self.output.replace(key.start()..key.end(), text);
        }
    }

    fn has_braces(&self, mapping: Node) -> bool {
        let first_key = mapping.children().next();
        first_key.is_none_or(|key| key.start() > mapping.start())
            && layout::from(self.text, mapping.start()).starts_with('{')
    }

    fn has_detached_alias(&self, node: Node) -> bool {
        let is_detached =
            |node: Node| node.form() == Form::Alias && self.detached.contains(&node.resolve().id());
        !self.detached.is_empty() && node.subtree().any(is_detached)
    }

    /// Notes that `node` is about to leave the text, with the anchors inside it.
    fn detach_all(&mut self, node: Node) {
        self.detached.extend(node.subtree().filter(|node| node.details().aliased).map(Node::id));
    }

    /// Writes `value` in place of `node`, its anchor and its tag.
    fn replace(&mut self, node: Node, value: Value, slot: Slot) {
        self.detach_all(node);
        let start = layout::next_token(self.text, slot.start).min(node.end());
        let is_new_line_of_text = |text: &&str| value.node.is_none() && !text.contains('\n');
        let requoted = value.as_str().filter(is_new_line_of_text);
        if let Some(text) = requoted.and_then(|text| write::requoted(text, node.form())) {
            return self.output.replace(start..node.end(), text);
        }
        match slot.style {
            Style::Block { indicator, indent, step } => {
                self.replace_in_block(node, value, slot.start..start, indicator, indent, step);
                self.untab_lines_after(node);
            }
            Style::Flow(spacing) => self.replace_in_flow(start..node.end(), value, spacing),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yaml::{Leaf, Path, parse};

    /// Gives each of three items `k` in place of `z`, and the list a fourth item and `results`.
    fn spliced(text: &str, round_bytes: usize) -> String {
        let in_list = |steps: &[Step<'static>]| Path([&[0.into()], steps].concat());
        let item = |index: usize| {
            let z = if index < 3 { Leaf::Remove.into() } else { Patch::default() };
            (
                in_list(&["items".into(), index.into()]),
                Patch::mapping([("k", "v".into()), ("z", z)]),
            )
        };
        let edits = (0..4).map(item).chain([(in_list(&["results".into()]), "r".into())]);
        in_rounds(&parse(text).unwrap(), edits, round_bytes, &|_, _| false).to_string()
    }

    #[test]
    fn rounds_give_the_same_text_as_one() {
        for text in [
            "items:\n- a: 1\n- b: 2\n- c: 3\n",
            "items:\r\n- a: 1\r\n- {}\r\n- c: 3",
            "results: old\nitems:\n- a: 1\n- k: 2\n- c: 3",
            "items:\n- a: 1\n- b: 2\n- c: |\n    open",
            "items:\n- a: 1\n- b: 2\n- k: 3\n  c: |+\n    x\n  z: 4",
            "items:\n- a: 1\n- b: 2\n- k: 3\n  c: |+\n    x\n  z: 4\n",
            "items:\n- a: 1\n- b: 2\n- k: 3\n  z: 4\nresults:",
            "results:\nitems:\n- a: 1\n- b: 2\n- k: 3\n  c: |\n    x\n  z: 4\n\n      # note",
            "items: [{a: 1}, {}, {c: 3},]\n",
            "{\"items\": [\n  {\"a\": 1},\n  {},\n  {\"c\": 3}\n]}",
            "items:\n- &x {a: 1}\n- *x\n- <<: *x\n",
            "<<: {items: [{a: 1}, {b: 2}, {c: 3}]}\n",
        ] {
            let at_once = spliced(text, usize::MAX);
            assert_eq!(at_once.matches('v').count(), 4, "{at_once}");
            (1..50).for_each(|round_bytes| {
                assert_eq!(spliced(text, round_bytes), at_once, "{round_bytes}")
            });
        }
    }
}
