//! Reads what go-yaml writes or kubectl accepts, and the YAML 1.2 parser would refuse or misread.
//!
//! There are four such things: raw NEL, LS and PS characters, which are line breaks in YAML 1.1,
//! an alias as a key with no space before the colon, a byte-order mark on a later document, and a
//! comment that touches a `---`.
//! The parser is shown a copy of the same length with these masked, which gives the right
//! structure and spans. A scalar that a mask touched is then decoded from the real text by
//! libyaml, of which go-yaml is a port.

use std::borrow::Cow;
use std::collections::BTreeMap;

use memchr::memmem;

use crate::yaml::layout::{self, BOM, LINE_BREAKS};

const OLD_BREAKS: [&str; 3] = ["\u{85}", "\u{2028}", "\u{2029}"];

/// Turns each YAML 1.1 line break into as many line feeds as it has bytes.
pub fn mask_line_breaks(text: &str) -> Cow<'_, str> {
    let starts_break = |at| OLD_BREAKS.iter().any(|old| layout::from(text, at).starts_with(old));
    if !memchr::memchr2_iter(0xC2, 0xE2, text.as_bytes()).any(starts_break) {
        return text.into();
    }
    let mask = |text: String, old: &&str| text.replace(old, &"\n".repeat(old.len()));
    OLD_BREAKS.iter().fold(text.to_owned(), mask).into()
}

/// Blanks what follows a `---` where kubectl, which cuts a stream by its lines, allows more than
/// YAML does: a comment with no space before it, and blank space outside ASCII.
pub fn mask_separators(mut text: Cow<'_, str>) -> Cow<'_, str> {
    let lines = memmem::find_iter(text.as_bytes(), "\n---").map(|newline| newline + 1);
    let ends: Vec<usize> = lines.chain([0]).filter_map(|line| after_marker(&text, line)).collect();
    for start in ends {
        let rest = layout::between(&text, start, layout::line_end(&text, start));
        let (gap, comment) = rest.split_at(rest.len() - rest.trim_start().len());
        let is_separator = comment.is_empty() || comment.starts_with('#');
        if is_separator && (rest.starts_with('#') || gap.contains(|blank| !layout::is_space(blank)))
        {
            let length = rest.len();
            text.to_mut().replace_range(start..start + length, &" ".repeat(length));
        }
    }
    text
}

fn after_marker(text: &str, line: usize) -> Option<usize> {
    let rest = layout::from(text, line).trim_start_matches(BOM).strip_prefix("---")?;
    Some(text.len() - rest.len())
}

/// Turns into a comment line each byte-order mark beside a `---`, where files have been joined.
/// Empty lines would become part of a block scalar before them.
pub fn mask_inner_boms(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    let mut follows_marker = false;
    for line in text.split_inclusive('\n') {
        let bare = line.strip_prefix(BOM).unwrap_or(line);
        let after_marker = bare.strip_prefix("---");
        let is_marker =
            after_marker.is_some_and(|rest| rest.chars().next().is_none_or(layout::is_space));
        let is_joint = bare.len() < line.len() && (is_marker || follows_marker);
        masked.extend(if is_joint { ["# \n", bare] } else { ["", line] });
        follows_marker = after_marker.is_some_and(|rest| rest.trim_ascii().is_empty());
    }
    masked
}

/// Turns each `*name:` into the plain key `_name:`.
pub fn mask_alias_keys(text: &str) -> String {
    let mut masked = text.to_owned();
    for (at, _) in text.match_indices('*') {
        let rest = layout::from(text, at + 1);
        let after_name =
            rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_-".contains(c));
        let is_key = after_name.len() < rest.len()
            && after_name
                .strip_prefix(':')
                .is_some_and(|value| value.is_empty() || value.starts_with(layout::is_space));
        if is_key {
            masked.replace_range(at..=at, "_");
        }
    }
    masked
}

/// The value of a scalar written as `source`, in a collection indented by `indent`.
pub fn decode(source: &str, indent: usize, is_plain: bool) -> Option<String> {
    if is_plain && !source.contains(LINE_BREAKS) {
        return Some(source.to_owned());
    }
    let document = format!("{:indent$}k: {source}", "");
    serde_yaml::from_str::<BTreeMap<String, String>>(&document).ok()?.remove("k")
}
