//! The original text with replacements in it. The two are joined only as they are written out.

use std::fmt;
use std::ops::Range;

use crate::yaml::layout::{self, LINE_BREAKS};

/// A range of the original text, and what takes its place.
pub(super) type Replacement = (Range<usize>, Box<str>);

/// Edited text.
pub struct Spliced<'a> {
    text: &'a str,
    /// They do not overlap. Insertions at one place are in the order in which they were made.
    replacements: Vec<Replacement>,
}

impl<'a> Spliced<'a> {
    pub(super) fn unchanged(text: &'a str) -> Self {
        Self { text, replacements: Vec::new() }
    }

    pub(super) fn replace(&mut self, old: Range<usize>, new: String) {
        // A copy, since the string has grown by doubling and there is one for each edit.
        self.replacements.push((old, new.as_str().into()));
    }

    pub(super) fn into_replacements(self) -> Vec<Replacement> {
        self.replacements
    }

    /// Takes over replacements that were made elsewhere in the same text.
    pub(super) fn extend(&mut self, later: Vec<Replacement>) {
        if self.replacements.is_empty() {
            self.replacements = later;
        } else {
            self.replacements.extend(later);
        }
    }

    /// Inserts whole lines at the start of a line or at the end of the text. Text that has no
    /// final line break keeps having none.
    pub(super) fn insert_lines(&mut self, at: usize, mut lines: String) {
        if at == self.text.len() && self.is_unterminated() {
            let newline = lines.split_off(lines.trim_end_matches(['\r', '\n']).len());
            lines.insert_str(0, &newline);
        }
        self.replace(at..at, lines);
    }

    /// Adds whole lines at the very end, final line break included.
    pub(super) fn append(&mut self, lines: String) {
        let end = self.text.len();
        let newline =
            if self.is_unterminated() { layout::newline_near(self.text, end) } else { "" };
        self.replace(end..end, [newline, &lines].concat());
    }

    /// Whether the text so far ends in the middle of a line.
    fn is_unterminated(&self) -> bool {
        let mut end = self.text.len();
        for (old, new) in self.replacements.iter().rev() {
            if old.end < end {
                break;
            } else if !new.is_empty() {
                return !new.ends_with(LINE_BREAKS);
            }
            end = old.start;
        }
        layout::column(self.text, end) > 0
    }

    pub(super) fn sorted(mut self) -> Self {
        self.replacements.sort_by_key(|(old, _)| (old.start, !old.is_empty()));
        self
    }

    /// The edited text, in pieces.
    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        let end = self.text.len();
        let replacements = self.replacements.iter().map(|(old, new)| (old.clone(), &**new));
        let mut copied = 0;
        replacements.chain([(end..end, "")]).flat_map(move |(old, new)| {
            let unchanged = layout::between(self.text, copied, old.start);
            copied = copied.max(old.end);
            [unchanged, new]
        })
    }
}

impl fmt::Display for Spliced<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces().try_for_each(|piece| f.write_str(piece))
    }
}
