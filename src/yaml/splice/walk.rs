//! One walk in document order that follows the patch.
//!
//! When it changes or deletes a node that aliases point to, it goes on to visit everything after
//! that node, and replaces those aliases with copies of the old value, so that the change stays in
//! its one place.

use foldhash::HashSet;

use super::block::{Indentation, Last};
use super::flow::Spacing;
use super::output::{OmitAt, Output, Spliced};
use super::plan::{Fate, MappingPlan, Pair};
use crate::yaml::layout;
use crate::yaml::node::Node;
use crate::yaml::patch::{Leaf, Patch};
use crate::yaml::path::Step;
use crate::yaml::tree::{Form, Tree};
use crate::yaml::value::Value;
use crate::yaml::write::{self, Flow};

pub fn documents<'a>(tree: &Tree<'a>, patch: &Patch, omit: OmitAt) -> Spliced<'a> {
    let (text, stream) = (tree.text, tree.root());
    let mut walk = Walk { text, output: Output::new(text, omit), detached: HashSet::default() };
    let style = match stream.form() {
        Form::JsonValues => Style::Flow(Spacing::JSON),
        _ => Style::Block('-', Indentation { indent: 0, step: 2 }),
    };
    for document in walk.visit_elements(stream, Some(patch), style, |_, next| next.start()) {
        walk.add_document(stream, document);
    }
    walk.output.finish()
}

struct Walk<'a, 'o> {
    text: &'a str,
    output: Output<'a, 'o>,
    /// Anchored nodes whose aliases can no longer point to them.
    detached: HashSet<usize>,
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
    /// After this indicator, in a collection that is indented so.
    Block(char, Indentation),
    Flow(Spacing<'a>),
}

impl<'a> Slot<'a> {
    fn spacing(self) -> Spacing<'a> {
        match self.style {
            Style::Flow(spacing) => spacing,
            Style::Block(..) => Spacing::YAML,
        }
    }
}

impl<'a> Walk<'a, '_> {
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

    fn visit(&mut self, node: Node, patch: Option<&Patch>, slot: Slot<'a>) {
        if patch.is_none() && self.detached.is_empty() {
            return;
        }
        if patch.is_some() && node.record().aliased {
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
    /// `slot_start` is given the end of the element before, if there is one.
    fn visit_elements<'p>(
        &mut self,
        sequence: Node,
        patch: Option<&'p Patch>,
        style: Style<'a>,
        slot_start: impl Fn(Option<usize>, Node) -> usize,
    ) -> Vec<Value<'p>> {
        let mut changes = patch.map(Patch::children).unwrap_or_default().iter().peekable();
        let mut previous_end = None;
        for (index, element) in sequence.children().enumerate() {
            let change = changes.next_if(|(step, _)| *step == Step::Index(index));
            let start = slot_start(previous_end.replace(element.end()), element);
            self.visit(element, change.map(|(_, change)| change), Slot { start, style });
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
        self.detached.extend(node.subtree().filter(|node| node.record().aliased).map(Node::id));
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
            Style::Block(indicator, indentation) => {
                self.output.replace_in_block(
                    node,
                    value,
                    slot.start..start,
                    indicator,
                    indentation,
                );
                self.output.untab_lines_after(node);
            }
            Style::Flow(spacing) => self.output.replace_in_flow(start..node.end(), value, spacing),
        }
    }

    fn block_mapping(&mut self, mapping: Node, patch: Option<&Patch>, slot: Slot) {
        let text = self.text;
        let plan = MappingPlan::new(text, mapping, patch);
        let indentation @ Indentation { indent, .. } = self.indentation(mapping, slot);
        if plan.leaves_nothing() {
            if matches!(slot.style, Style::Block('-', _)) {
                return self.replace(mapping, Value::new(Some(mapping), patch), slot);
            }
            let end = layout::after_properties(text, slot.start, mapping.record().properties);
            self.output.replace(end..end, " {}".to_owned());
        }
        let mut last: Option<Last> = None;
        let deletes = !plan.pairs.iter().all(Pair::stays);
        let mut follows_block_scalar = false;
        for pair in &plan.pairs {
            let start =
                last.map_or(mapping.start(), |last| layout::next_token(text, last.value.end()));
            match pair.fate {
                Fate::Stays(patch) => {
                    self.visit_key(pair.key);
                    if let Some(start) = pair.after_colon(text) {
                        let style = Style::Block(':', indentation);
                        self.visit(pair.value, patch, Slot { start, style });
                    }
                    follows_block_scalar = deletes && may_end_in_block_scalar(pair.value, patch);
                }
                Fate::Goes => {
                    self.detach_all(pair.key);
                    self.detach_all(pair.value);
                    self.output.delete_lines(start..pair.value.end(), indent, follows_block_scalar);
                }
            }
            last = Some(Last { start, value: pair.value, stays: pair.stays() });
        }
        if let Some(last) = last.filter(|_| !plan.added.is_empty()) {
            self.output.add_lines(&last, indentation, |block, to| {
                plan.added.iter().for_each(|entry| block.entry(entry, indent, to));
            });
        }
    }

    fn block_sequence(&mut self, sequence: Node, patch: Option<&Patch>, slot: Slot) {
        let indentation @ Indentation { indent, .. } = self.indentation(sequence, slot);
        let style = Style::Block('-', indentation);
        let text = self.text;
        let dash = |previous_end: Option<usize>| {
            previous_end.map_or(sequence.start(), |end| layout::next_token(text, end))
        };
        let added =
            self.visit_elements(sequence, patch, style, |previous_end, _| dash(previous_end) + 1);
        if added.is_empty() {
            return;
        }
        let elements: Vec<Node> = sequence.children().collect();
        if let Some((&value, before)) = elements.split_last() {
            let last = Last {
                start: dash(before.last().map(|element| element.end())),
                value,
                stays: true,
            };
            self.output.add_lines(&last, indentation, |block, to| {
                added.iter().for_each(|element| block.element(*element, indent, to));
            });
        }
    }

    fn indentation(&self, collection: Node, slot: Slot) -> Indentation {
        let indent = layout::column(self.text, collection.start());
        let step = match slot.style {
            Style::Block(':', outer) if collection.is_mapping() && indent > outer.indent => {
                indent - outer.indent
            }
            Style::Block(_, outer) => outer.step,
            Style::Flow(_) => 2,
        };
        Indentation { indent, step }
    }

    fn flow_mapping(&mut self, mapping: Node, patch: Option<&Patch>, slot: Slot<'a>) {
        let text = self.text;
        let plan = MappingPlan::new(text, mapping, patch);
        let spacing = self.output.spacing(mapping, slot.spacing(), slot.start == mapping.start());
        let last_staying = plan.pairs.iter().rposition(Pair::stays);
        if patch.is_some() && last_staying.is_none() && !self.output.has_comment(mapping) {
            return self.rewrite(mapping, patch, slot);
        }
        let mut previous_end = mapping.start() + 1;
        for (position, pair) in plan.pairs.iter().enumerate() {
            let (comma, end) = (layout::after(text, previous_end, ','), pair.value.end());
            let start = layout::next_token(text, comma.unwrap_or(previous_end));
            if let Fate::Stays(patch) = pair.fate {
                self.visit_key(pair.key);
                if let Some(start) = pair.after_colon(text) {
                    self.visit(pair.value, patch, Slot { start, style: Style::Flow(spacing) });
                }
            } else {
                self.detach_all(pair.key);
                self.detach_all(pair.value);
                // A pair goes with the comma after it, or past the last that stays, before it.
                if last_staying.is_some_and(|last| position > last) {
                    self.output.delete_keeping_comments(previous_end..start, start..end);
                } else {
                    self.output.delete_with_comma(start..end);
                }
            }
            previous_end = end;
        }
        let at = match last_staying {
            Some(last) => plan.pairs[last].value.end(),
            None => mapping.start() + 1,
        };
        self.output.add_members(
            at,
            last_staying.is_some(),
            spacing,
            &plan.added,
            |flow, entry, to| flow.entry(entry, to),
        );
    }

    fn flow_sequence(&mut self, sequence: Node, patch: Option<&Patch>, slot: Slot<'a>) {
        let spacing = self.output.spacing(sequence, slot.spacing(), slot.start == sequence.start());
        let is_empty = sequence.children().next().is_none();
        if is_empty && patch.is_some() && !self.output.has_comment(sequence) {
            return self.rewrite(sequence, patch, slot);
        }
        let (text, inside) = (self.text, sequence.start() + 1);
        let added =
            self.visit_elements(sequence, patch, Style::Flow(spacing), |previous_end, _| {
                previous_end.and_then(|end| layout::after(text, end, ',')).unwrap_or(inside)
            });
        if added.is_empty() {
            return;
        }
        let end = sequence.children().last().map_or(inside, Node::end);
        self.output.add_members(end, !is_empty, spacing, &added, |flow, element, to| {
            flow.value(*element, true, to)
        });
    }

    /// Writes a collection anew, when none of its members stays to show a layout.
    fn rewrite(&mut self, collection: Node, patch: Option<&Patch>, slot: Slot<'a>) {
        collection.children().for_each(|child| self.detach_all(child));
        let value = Value::new(Some(collection), patch);
        self.output.replace_in_flow(collection.start()..collection.end(), value, slot.spacing());
    }
}

fn may_end_in_block_scalar(value: Node, patch: Option<&Patch>) -> bool {
    match patch.map(Patch::leaf) {
        Some(Some(Leaf::Text(text))) => text.contains('\n'),
        Some(_) => true,
        // An alias may be replaced by a copy.
        None => matches!(value.last_leaf().form(), Form::BlockScalar | Form::Alias),
    }
}
