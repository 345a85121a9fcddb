//! The original text with replacements in it. The two are joined only as they are written out.

use std::fmt;
use std::ops::Range;

use crate::yaml::layout::{self, LINE_BREAKS};
use crate::yaml::value::Entry;

/// Is asked about each entry that is copied out of an alias, along with the byte offset that it is
/// copied to, and can leave it out.
pub type OmitAt<'o> = &'o dyn Fn(&Entry, usize) -> bool;

/// Edited text.
pub struct Spliced<'a> {
    text: &'a str,
    /// Sorted, and they do not overlap.
    replacements: Vec<(Range<usize>, Box<str>)>,
}

/// Collects the replacements. Insertions at one place keep the order in which they are made.
pub(super) struct Output<'a, 'o> {
    pub text: &'a str,
    pub omit: OmitAt<'o>,
    replacements: Vec<(Range<usize>, Box<str>)>,
}

impl<'a, 'o> Output<'a, 'o> {
    pub fn new(text: &'a str, omit: OmitAt<'o>) -> Self {
        Self { text, omit, replacements: Vec::new() }
    }

    pub fn replace(&mut self, old: Range<usize>, new: String) {
        self.replacements.push((old, new.into()));
    }

    /// Inserts whole lines at the start of a line or at the end of the text. Text that has no
    /// final line break keeps having none.
    pub fn insert_lines(&mut self, at: usize, mut lines: String) {
        if at == self.text.len() && self.is_unterminated() {
            let newline = lines.split_off(lines.trim_end_matches(['\r', '\n']).len());
            lines.insert_str(0, &newline);
        }
        self.replace(at..at, lines);
    }

    /// Adds whole lines at the very end, final line break included.
    pub fn append(&mut self, lines: String) {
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

    pub fn finish(mut self) -> Spliced<'a> {
        self.replacements.sort_by_key(|(old, _)| (old.start, !old.is_empty()));
        Spliced { text: self.text, replacements: self.replacements }
    }
}

impl Spliced<'_> {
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
