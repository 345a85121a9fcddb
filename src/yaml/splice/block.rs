//! Edits in block collections, which are made of whole lines.

use std::ops::Range;

use super::output::Output;
use crate::yaml::layout::{self, LINE_BREAKS};
use crate::yaml::node::Node;
use crate::yaml::value::{Entry, Value};
use crate::yaml::write::{Block, Flow};

/// The last entry or element of a collection.
pub struct Last<'n> {
    pub start: usize,
    pub value: Node<'n>,
    pub stays: bool,
}

/// A block collection's own indentation, and that of one level in the text around it.
#[derive(Clone, Copy)]
pub struct Indentation {
    pub indent: usize,
    pub step: usize,
}

impl Output<'_, '_> {
    /// Adds lines to a collection after its last member, or before it where nothing may follow.
    pub fn add_lines(
        &mut self,
        last: &Last,
        indentation: Indentation,
        write: impl Fn(Block, &mut String),
    ) {
        let end = end_of_inner_lines(self.text, last.value.end(), indentation.indent);
        let omit = |entry: &Entry| (self.omit)(entry, last.start);
        let block = self.block_style(end, indentation, &omit);
        let mut lines = String::new();
        write(block, &mut lines);
        if last.stays && last.value.ends_open() {
            // The text before `last.start` indents the first new line, so its own moves to the end.
            let margin: String = lines.drain(..indentation.indent).collect();
            self.replace(last.start..last.start, lines + &margin);
        } else {
            self.insert_lines(layout::next_line(self.text, end), lines);
        }
    }

    /// The style for lines that go after the line that holds `at`.
    fn block_style<'o>(
        &self,
        at: usize,
        indentation: Indentation,
        omit: &'o dyn Fn(&Entry) -> bool,
    ) -> Block<'o> {
        let line_end = layout::line_end(self.text, at);
        let following = layout::from(self.text, line_end).trim_start_matches(['\r', '\n']);
        let content = following.trim_start_matches(' ');
        let literals = line_end < self.text.len()
            && layout::indentation(following) <= indentation.indent
            && !content.starts_with(layout::is_space);
        Block {
            newline: layout::newline_near(self.text, at),
            step: indentation.step,
            literals,
            omit,
        }
    }

    /// Deletes an entry with the rest of its last line. A block scalar before it would take in
    /// the blank lines and deeper comments after it, so then these go too.
    pub fn delete_lines(&mut self, entry: Range<usize>, indent: usize, follows_block_scalar: bool) {
        let text = self.text;
        let line_start = layout::line_start(text, entry.start);
        if layout::indentation(layout::from(text, line_start)) < entry.start - line_start {
            // It shares its line with the `-` of a sequence.
            return self.replace(entry.start..layout::line_end(text, entry.end), String::new());
        }
        let end = if follows_block_scalar {
            let inner = end_of_inner_lines(text, entry.end, indent);
            lines_after(text, inner)
                .take_while(|(_, line)| is_blank(line))
                .last()
                .map_or(inner, |(start, _)| start)
        } else {
            end_of_tabbed_lines(text, entry.end)
        };
        self.replace(line_start..layout::next_line(text, end), String::new());
    }

    /// go-yaml takes a line that is indented with a tab only after a plain scalar, so such lines
    /// cannot stay as they are when that scalar is replaced.
    pub fn untab_lines_after(&mut self, node: Node) {
        let end = end_of_tabbed_lines(self.text, node.end());
        for (start, line) in
            lines_after(self.text, node.end()).take_while(|&(start, _)| start <= end)
        {
            let margin = line.len() - line.trim_start_matches([' ', '\t']).len();
            self.replace(start..start + margin, String::new());
        }
    }

    /// Replaces `node`, which `gap` separates from its indicator. A comment after it stays on
    /// its line, and any further lines of the new value follow that line.
    pub fn replace_in_block(
        &mut self,
        node: Node,
        value: Value,
        gap: Range<usize>,
        indicator: char,
        indentation: Indentation,
    ) {
        let omit = |entry: &Entry| (self.omit)(entry, gap.start);
        let block = self.block_style(node.end(), indentation, &omit);
        let mut text = String::new();
        if layout::between(self.text, gap.start, gap.end).contains(LINE_BREAKS) {
            // It has a line of its own, perhaps under a comment, and can stay there.
            Flow::inline(&omit).value(value, false, &mut text);
            return self.replace(gap.end..node.end(), text);
        }
        block.after_indicator(value, indicator, indentation.indent, &mut text);
        let (first_line, more_lines) = text.split_once(block.newline).unwrap_or((&text, ""));
        // The further lines of a collection line up with a first that is one space from its dash.
        let keeps_gap = !gap.is_empty() && (more_lines.is_empty() || value.scalar().is_some());
        match first_line.strip_prefix(' ').filter(|_| keeps_gap) {
            Some(token) => self.replace(gap.end..node.end(), token.to_owned()),
            None => self.replace(gap.start..node.end(), first_line.to_owned()),
        }
        if !more_lines.is_empty() {
            self.insert_lines(layout::next_line(self.text, node.end()), more_lines.to_owned());
        }
    }
}

/// Each line after the one that holds `at`, with its start.
fn lines_after(text: &str, at: usize) -> impl Iterator<Item = (usize, &str)> {
    let starts = std::iter::successors(Some(at), |&at| Some(layout::next_line(text, at))).skip(1);
    let starts = starts.take_while(|&start| start < text.len());
    starts.map(|start| (start, layout::between(text, start, layout::line_end(text, start))))
}

fn is_blank(line: &str) -> bool {
    line.trim_start_matches([' ', '\t']).is_empty()
}

/// A place in the last line that belongs to the value that ends at `end`. Comments that are
/// indented deeper than the value's key do.
fn end_of_inner_lines(text: &str, end: usize, indent: usize) -> usize {
    let is_inner = |line: &str| {
        let content = line.trim_start_matches([' ', '\t']);
        let margin = &line[..line.len() - content.len()];
        content.starts_with('#') && margin.len() > indent
            || margin.contains('\t') && (content.is_empty() || content.starts_with('#'))
    };
    let lines = lines_after(text, end).take_while(|(_, line)| is_inner(line) || is_blank(line));
    lines.filter(|(_, line)| is_inner(line)).last().map_or(end, |(start, _)| start)
}

/// Like [`end_of_inner_lines`], but only for lines that are indented with a tab.
fn end_of_tabbed_lines(text: &str, end: usize) -> usize {
    end_of_inner_lines(text, end, usize::MAX)
}
