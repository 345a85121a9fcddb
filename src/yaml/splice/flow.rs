//! Edits in flow collections and JSON, which are made of members between commas.

use std::ops::Range;

use super::output::Output;
use crate::yaml::layout;
use crate::yaml::node::Node;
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
    pub const YAML: Self = Self { json: false, ..Self::JSON };

    fn writer(self, omit: Omit<'a>) -> Flow<'a> {
        Flow { json: self.json, spaced: self.spaced, lines: self.lines, omit }
    }
}

impl<'a> Output<'a, '_> {
    /// Reads the layout from the collection's first member, and the rest from what is around it.
    pub fn spacing(&self, collection: Node, outer: Spacing<'a>, is_root: bool) -> Spacing<'a> {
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
            (margin, step.unwrap_or(if is_root { indentation } else { "  " }))
        });
        let Some((key, _)) = collection.pairs().next() else { return Spacing { lines, ..outer } };
        let json = key.form() == Form::DoubleQuoted;
        let is_tight = json && !layout::from(self.text, key.end()).starts_with(": ");
        Spacing { json, spaced: !is_tight, lines }
    }

    /// Whether a `#` stands between the collection's members.
    pub fn has_comment(&self, collection: Node) -> bool {
        let ends = [collection.start()].into_iter().chain(collection.children().map(Node::end));
        let starts = collection.children().map(Node::start).chain([collection.end()]);
        ends.zip(starts).any(|(end, start)| layout::between(self.text, end, start).contains('#'))
    }

    pub fn replace_in_flow(&mut self, old: Range<usize>, value: Value, spacing: Spacing) {
        let touches_colon = layout::between(self.text, 0, old.start).ends_with(':');
        let mut text = String::from(if touches_colon && (spacing.spaced || old.is_empty()) {
            " "
        } else {
            ""
        });
        spacing.writer(&|entry| (self.omit)(entry, old.start)).value(value, true, &mut text);
        self.put(old, text);
    }

    pub fn add_members<T>(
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
    pub fn delete_keeping_comments(&mut self, separator: Range<usize>, member: Range<usize>) {
        if !layout::between(self.text, separator.start, separator.end).contains('#') {
            return self.delete(separator.start..member.end);
        }
        self.delete_comma_after(separator.start);
        self.delete(member);
    }

    /// Deletes a member and the separator after it, or only its comma if it has a comment.
    pub fn delete_with_comma(&mut self, member: Range<usize>) {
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
        self.replace(old, new);
    }

    fn delete_comma_after(&mut self, at: usize) {
        if let Some(end) = layout::after(self.text, at, ',') {
            // A space, since a comment needs one before it.
            self.replace(end - 1..end, " ".to_owned());
        }
    }
}
