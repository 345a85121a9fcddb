//! New text for a value, in block, flow or JSON style.

use std::fmt::Write;

use super::layout::{BOM, LINE_BREAKS};
use super::node::Node;
use super::patch::Patch;
use super::scalar::{self, Scalar};
use super::tree::{Form, Meaning};
use super::value::{Entry, Value};

/// The longest key that YAML allows without a `?` before it, with room for escapes.
const MAX_IMPLICIT_KEY: usize = 1000;

/// Says whether a written entry stays out of a copy.
pub type Omit<'a> = &'a dyn Fn(&Entry) -> bool;

const GO_STYLE: Block = Block { newline: "\n", step: 2, literals: true, omit: &|_| false };

/// A mapping or sequence as a YAML document in go-yaml's block style. New keys are sorted.
pub fn to_block(value: Value) -> String {
    let mut text = String::new();
    GO_STYLE.collection(value, 0, &mut text);
    text
}

/// Adds `key: text` to a top-level mapping in the same style.
pub fn push_entry(key: &str, text: &str, to: &mut String) {
    let text = Patch::from(text);
    GO_STYLE.entry(&Entry { key, value: Value::default().patched(&text), key_node: None }, 0, to);
}

/// Like [`to_block`], keeping the order of the keys. Unlike serde's YAML writers, this quotes
/// what a YAML 1.1 reader would take for another type.
pub fn json_to_block(data: &serde_json::Value) -> String {
    let text = serde_json::json!({"data": data}).to_string();
    let write = |tree: super::Tree| {
        tree.documents().elements().map(|wrapper| to_block(wrapper.get("data"))).collect()
    };
    super::parse(&text).map(write).unwrap_or_default()
}

/// The entries to write: those that were written before in their old order, then the new ones.
fn entries<'a>(mapping: Value<'a>, omit: Omit) -> Vec<Entry<'a>> {
    let mut entries = mapping.entries();
    entries.retain(|entry| !omit(entry) && !entry.value.is_emptied());
    entries.sort_by_key(|entry| entry.key_node.map_or(usize::MAX, |key| key.start()));
    entries
}

/// Block style.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub newline: &'a str,
    /// The indentation of one level.
    pub step: usize,
    /// Whether `|` is safe here. It is not where it would swallow the lines that follow.
    pub literals: bool,
    pub omit: Omit<'a>,
}

impl Block<'_> {
    /// Whole lines for a mapping or a sequence.
    pub fn collection(self, value: Value, indent: usize, to: &mut String) {
        entries(value, self.omit).iter().for_each(|entry| self.entry(entry, indent, to));
        value.elements().for_each(|element| self.element(element, indent, to));
    }

    /// Whole lines for `key: value`.
    pub fn entry(self, entry: &Entry, indent: usize, to: &mut String) {
        pad(indent, to);
        let start = to.len();
        Flow::inline(self.omit).key(entry, false, to);
        if to.len() - start > MAX_IMPLICIT_KEY {
            to.insert_str(start, "? ");
            to.push_str(self.newline);
            pad(indent, to);
        }
        to.push(':');
        self.after_indicator(entry.value, ':', indent, to);
    }

    /// Whole lines for `- value`.
    pub fn element(self, value: Value, indent: usize, to: &mut String) {
        pad(indent, to);
        to.push('-');
        self.after_indicator(value, '-', indent, to);
    }

    /// What follows the `:` or `-` of a collection at `indent`, to the end of its last line.
    pub fn after_indicator(self, value: Value, indicator: char, indent: usize, to: &mut String) {
        let start = to.len();
        if value.is_mapping() || value.is_sequence() {
            let deeper = match indicator {
                '-' => 2,
                _ if value.is_sequence() => 0,
                _ => self.step,
            };
            self.collection(value, indent + deeper, to);
        }
        if to.len() > start {
            return match indicator {
                '-' => to.replace_range(start..start + indent + 2, " "),
                _ => to.insert_str(start, self.newline),
            };
        }
        to.push(' ');
        match value.as_str().filter(|text| self.literals && fits_literal(text) && !is_binary(value))
        {
            Some(text) => self.literal(text, indent + self.step, to),
            None => Flow::inline(self.omit).value(value, false, to),
        }
        to.push_str(self.newline);
    }

    fn literal(self, text: &str, indent: usize, to: &mut String) {
        to.push_str(if text.ends_with('\n') { "|" } else { "|-" });
        for line in text.lines() {
            to.push_str(self.newline);
            pad(if line.is_empty() { 0 } else { indent }, to);
            to.push_str(line);
        }
    }
}

fn pad(indent: usize, to: &mut String) {
    to.extend(std::iter::repeat_n(' ', indent));
}

/// Whether text of several lines survives `|` without an indentation or keep indicator.
fn fits_literal(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with([' ', '\n'])
        && !text.ends_with("\n\n")
        && !text.lines().any(|line| line.ends_with(' '))
        && !text.contains(|character| character != '\n' && needs_escape(character))
}

fn needs_escape(character: char) -> bool {
    character.is_control()
        || LINE_BREAKS.contains(&character)
        || matches!(character, BOM | '\u{fffe}' | '\u{ffff}')
}

fn is_binary(value: Value) -> bool {
    value.node.is_some_and(|node| node.record().meaning == Meaning::Binary)
}

/// Flow style, of which JSON is the strictest kind.
#[derive(Clone, Copy)]
pub(super) struct Flow<'a> {
    pub json: bool,
    /// Whether a space follows `:` and `,`.
    pub spaced: bool,
    /// Where each entry has its own line: the line break and indentation before this value's
    /// own entry, and the indentation of one level.
    pub lines: Option<(&'a str, &'a str)>,
    pub omit: Omit<'a>,
}

impl<'a> Flow<'a> {
    pub fn inline(omit: Omit<'a>) -> Self {
        Self { json: false, spaced: true, lines: None, omit }
    }

    /// What stands between a comma and the next entry.
    pub fn gap(self) -> &'a str {
        self.lines.map_or(if self.spaced { " " } else { "" }, |(margin, _)| margin)
    }

    pub fn entry(self, entry: &Entry, to: &mut String) {
        let start = to.len();
        self.key(entry, true, to);
        if !self.json && to.len() - start > MAX_IMPLICIT_KEY {
            to.insert_str(start, "? ");
        }
        to.push_str(if self.spaced || !to.ends_with('"') { ": " } else { ":" });
        self.value(entry.value, true, to);
    }

    fn key(self, entry: &Entry, in_flow: bool, to: &mut String) {
        match entry.key_node {
            Some(key) => {
                Self { lines: None, ..self }.value(Value::new(Some(key), None), in_flow, to)
            }
            None => self.string(entry.key, in_flow, to),
        }
    }

    pub fn value(self, value: Value, in_flow: bool, to: &mut String) {
        match value.scalar() {
            Some(Scalar::Str(text)) if is_binary(value) => {
                to.push_str("!!binary ");
                double_quoted(text, to);
            }
            // A date must stay unquoted in a copy, since kustomize rewrites only unquoted ones.
            Some(Scalar::Str(text)) if is_written_plain(value, text, in_flow) => to.push_str(text),
            Some(Scalar::Str(text)) => self.string(text, in_flow, to),
            Some(Scalar::Null) => {
                to.push_str(
                    value.node.map(Node::text).filter(|text| !text.is_empty()).unwrap_or("null"),
                );
            }
            Some(other) => to.push_str(&value.text().map_or_else(|| other.to_text(), Into::into)),
            None if value.is_sequence() => {
                let elements: Vec<Value> = value.elements().collect();
                self.bracketed("[]", &elements, to, |flow, element, to| {
                    flow.value(*element, true, to)
                });
            }
            None => {
                let entries = entries(value, self.omit);
                self.bracketed("{}", &entries, to, |flow, entry, to| flow.entry(entry, to));
            }
        }
    }

    fn bracketed<T>(
        self,
        brackets: &str,
        members: &[T],
        to: &mut String,
        write: impl Fn(Flow, &T, &mut String),
    ) {
        let (open, close) = brackets.split_at(1);
        let margin = self.lines.map(|(margin, step)| [margin, step].concat());
        let inner = Flow { lines: margin.as_deref().zip(self.lines.map(|(_, step)| step)), ..self };
        to.push_str(open);
        for (position, member) in members.iter().enumerate() {
            if position > 0 {
                to.push(',');
            }
            if position > 0 || self.lines.is_some() {
                to.push_str(inner.gap());
            }
            write(inner, member, to);
        }
        if self.lines.is_some() && !members.is_empty() {
            to.push_str(self.gap());
        }
        to.push_str(close);
    }

    fn string(self, text: &str, in_flow: bool, to: &mut String) {
        if !self.json && scalar::is_safe_plain(text, in_flow) {
            to.push_str(text);
        } else {
            double_quoted(text, to);
        }
    }
}

fn is_written_plain(value: Value, text: &str, in_flow: bool) -> bool {
    value.node.is_some_and(|node| node.form() == Form::Plain && node.record().properties == 0)
        && text.starts_with(|first: char| first.is_ascii_digit())
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-.+".contains(c) || (c == ':' && !in_flow))
        && !text.ends_with(':')
}

/// `text` in the quotes that `form` has, if it has any and they can hold it.
pub(super) fn requoted(text: &str, form: Form) -> Option<String> {
    let mut quoted = String::new();
    match form {
        Form::DoubleQuoted => double_quoted(text, &mut quoted),
        Form::SingleQuoted if !text.contains(needs_escape) => {
            quoted = format!("'{}'", text.replace('\'', "''"));
        }
        _ => return None,
    }
    Some(quoted)
}

/// Uses only the escapes that YAML and JSON share.
fn double_quoted(text: &str, to: &mut String) {
    to.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => to.extend(['\\', character]),
            '\n' => to.push_str("\\n"),
            '\t' => to.push_str("\\t"),
            _ if needs_escape(character) => _ = write!(to, "\\u{:04x}", u32::from(character)),
            _ => to.push(character),
        }
    }
    to.push('"');
}
