//! Edits in flow collections and JSON, which are made of members between commas.

use std::ops::Range;

use super::plan::{Fate, MappingPlan};
use super::{Slot, Splicer, Style};
use crate::yaml::layout;
use crate::yaml::node::Node;
use crate::yaml::patch::PatchRef;
use crate::yaml::tree::Form;
use crate::yaml::value::{Entry, Value};
use crate::yaml::write::{Flow, Omit};

/// How the members of a flow collection are laid out. See [`Flow`] for the fields.
#[derive(Clone, Copy)]
pub struct Spacing<'a> {
    json: bool,
    spaced: bool,
    lines: Option<(&'a str, &'a str)>,
}

impl<'a> Spacing<'a> {
    pub const JSON: Self = Self { json: true, spaced: true, lines: None };

    fn writer(self, omit: Omit<'a>) -> Flow<'a> {
        Flow { json: self.json, spaced: self.spaced, lines: self.lines, omit }
    }
}

impl<'a> Splicer<'a, '_> {
    pub(super) fn flow_mapping(&mut self, mapping: Node, patch: Option<PatchRef>, slot: Slot<'a>) {
        let text = self.text;
        let plan = MappingPlan::new(text, mapping, patch);
        let spacing = self.spacing(mapping, slot);
        if patch.is_some()
            && plan.pairs.iter().all(|pair| matches!(pair.fate, Fate::Goes))
            && !self.has_comment(mapping)
        {
            return self.rewrite(mapping, patch, slot);
        }
        let last_staying = plan.pairs.iter().rposition(|pair| matches!(pair.fate, Fate::Stays(_)));
        let mut previous_end = mapping.start() + 1;
        let mut has_open_comma = true;
        for (position, pair) in plan.pairs.iter().enumerate() {
            let (comma, end) = (layout::after(text, previous_end, ','), pair.value.end());
            let start = layout::next_token(text, comma.unwrap_or(previous_end));
            if let Fate::Stays(patch) = pair.fate {
                self.visit_key(pair.key);
                if let Some(start) = pair.after_colon(text) {
                    self.visit(pair.value, patch, Slot { start, style: Style::Flow(spacing) });
                }
                has_open_comma = false;
            } else {
                self.detach_all(pair.key);
                self.detach_all(pair.value);
                // A pair goes with the comma after it, or past the last that stays, before it.
                if last_staying.is_some_and(|last| position > last) {
                    self.delete_keeping_comments(previous_end..start, start..end);
                } else {
                    self.delete_with_comma(start..end);
                }
            }
            previous_end = end;
        }
        let at = match last_staying {
            Some(last) => plan.pairs[last].value.end(),
            None => mapping.start() + 1,
        };
        self.add_members(at, !has_open_comma, spacing, &plan.added, |flow, entry, to| {
            flow.entry(entry, to)
        });
    }

    pub(super) fn flow_sequence(
        &mut self,
        sequence: Node,
        patch: Option<PatchRef>,
        slot: Slot<'a>,
    ) {
        let spacing = self.spacing(sequence, slot);
        let is_empty = sequence.children().next().is_none();
        if is_empty && patch.is_some() && !self.has_comment(sequence) {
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
        self.add_members(end, !is_empty, spacing, &added, |flow, element, to| {
            flow.value(*element, true, to)
        });
    }

    /// Reads the layout from the collection's first member, and the rest from what is around it.
    fn spacing(&self, collection: Node, slot: Slot<'a>) -> Spacing<'a> {
        let outer = outer_spacing(slot);
        let inside = collection.start() + 1;
        let gap = layout::between(self.text, inside, layout::next_token(self.text, inside));
        let margin = gap.rfind('\n').map(|newline| {
            layout::from(
                gap,
                newline - usize::from(layout::between(gap, 0, newline).ends_with('\r')),
            )
        });
        let lines = margin.map(|margin| {
            let indentation = margin.trim_start_matches(['\r', '\n']);
            let step = outer.lines.and_then(|(outer, _)| margin.strip_prefix(outer));
            let is_root = slot.start == collection.start();
            (margin, step.unwrap_or(if is_root { indentation } else { "  " }))
        });
        let Some((key, _)) = collection.pairs().next() else { return Spacing { lines, ..outer } };
        let json = key.form() == Form::DoubleQuoted;
        let is_tight = json && !layout::from(self.text, key.end()).starts_with(": ");
        Spacing { json, spaced: !is_tight, lines }
    }

    /// Whether a `#` stands between the collection's members.
    fn has_comment(&self, collection: Node) -> bool {
        let ends = [collection.start()].into_iter().chain(collection.children().map(Node::end));
        let starts = collection.children().map(Node::start).chain([collection.end()]);
        ends.zip(starts).any(|(end, start)| layout::between(self.text, end, start).contains('#'))
    }

    /// Writes a collection anew, when none of its members stays to show a layout.
    fn rewrite(&mut self, collection: Node, patch: Option<PatchRef>, slot: Slot<'a>) {
        collection.children().for_each(|child| self.detach_all(child));
        let value = Value::new(Some(collection), patch);
        self.replace_in_flow(collection.start()..collection.end(), value, outer_spacing(slot));
    }

    pub(super) fn replace_in_flow(&mut self, old: Range<usize>, value: Value, spacing: Spacing) {
        let touches_colon = layout::between(self.text, 0, old.start).ends_with(':');
        let mut text = String::from(if touches_colon && (spacing.spaced || old.is_empty()) {
            " "
        } else {
            ""
        });
        spacing.writer(&|entry| (self.omit)(entry, old.start)).value(value, true, &mut text);
        self.put(old, text);
    }

    fn add_members<T>(
        &mut self,
        at: usize,
        follows_member: bool,
        spacing: Spacing,
        members: &[T],
        write: impl Fn(Flow, &T, &mut String),
    ) {
        let omit = |entry: &Entry| (self.omit)(entry, at);
        let flow = spacing.writer(&omit);
        let mut text = String::new();
        for member in members {
            if follows_member || !text.is_empty() {
                // An omitted value or a bare tag must not run into the comma.
                let is_open = text.is_empty() && layout::between(self.text, 0, at).ends_with(':');
                text.push_str(if is_open { " ," } else { "," });
            }
            text.push_str(flow.gap());
            write(flow, member, &mut text);
        }
        if !text.is_empty() {
            self.put(at..at, text);
        }
    }

    /// Deletes a member and the separator before it, or only its comma if it has a comment.
    fn delete_keeping_comments(&mut self, separator: Range<usize>, member: Range<usize>) {
        if !layout::between(self.text, separator.start, separator.end).contains('#') {
            return self.delete(separator.start..member.end);
        }
        self.delete_comma_after(separator.start);
        self.delete(member);
    }

    /// Deletes a member and the separator after it, or only its comma if it has a comment.
    fn delete_with_comma(&mut self, member: Range<usize>) {
        let comma = layout::after(self.text, member.end, ',');
        let next = layout::next_token(self.text, comma.unwrap_or(member.end));
        if !layout::between(self.text, member.end, next).contains('#') {
            return self.delete(member.start..next);
        }
        self.delete_comma_after(member.end);
        self.delete(member);
    }

    /// Leaves a space where the text on either side would otherwise be read another way.
    fn delete(&mut self, range: Range<usize>) {
        let after = layout::from(self.text, range.end);
        let follows_colon = layout::between(self.text, 0, range.start).ends_with(':');
        let needs_space = follows_colon || after.starts_with("---") || after.starts_with("...");
        self.put(range, String::from(if needs_space { " " } else { "" }));
    }

    /// A comment may touch a colon, as in `{"a":#`, but nothing that we write there.
    fn put(&mut self, old: Range<usize>, mut new: String) {
        if layout::from(self.text, old.end).starts_with('#') && !new.ends_with(' ') {
            new.push(' ');
        }
        self.output.replace(old, new);
    }

    fn delete_comma_after(&mut self, at: usize) {
        if let Some(end) = layout::after(self.text, at, ',') {
            // A space, since a comment needs one before it.
            self.output.replace(end - 1..end, " ".to_owned());
        }
    }
}

fn outer_spacing(slot: Slot) -> Spacing {
    match slot.style {
        Style::Flow(spacing) => spacing,
        Style::Block { .. } => Spacing { json: false, spaced: true, lines: None },
    }
}
