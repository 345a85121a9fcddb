//! Keeps text from the input from acting on a terminal, or on the CI runner that reads a log.

use std::borrow::Cow;
use std::fmt::Write;

/// `text` on one line. Control characters, those that reorder text, and what would start a command
/// of a CI runner are written as escapes.
///
/// ```
/// assert_eq!(krm_annotate::printable("a\n##[error]"), r"a\n#\u{23}[error]");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    escaped(text, is_hidden, |next, to| match next.is_control() {
        true => to.extend(next.escape_default()),
        false => to.extend(next.escape_unicode()),
    })
}

/// The same for serialised JSON, whose meaning stays.
///
/// ```
/// assert_eq!(krm_annotate::printable_json(r###""##[a]""###), r##""#\u0023[a]""##);
/// ```
pub fn printable_json(json: &str) -> Cow<'_, str> {
    let is_hidden = |next| next != '\n' && is_hidden(next);
    escaped(json, is_hidden, |next, to| _ = write!(to, "\\u{:04x}", u32::from(next)))
}

fn is_hidden(next: char) -> bool {
    next.is_control()
        || matches!(next, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escaped(text: &str, is_hidden: fn(char) -> bool, escape: fn(char, &mut String)) -> Cow<'_, str> {
    // GitHub reads `::name::` at the start of a line.
    let colon = text.trim_start().strip_prefix("::").map(|rest| text.len() - rest.len() - 2);
    // Nearly all text is plain ASCII, and this test of it takes many bytes at a time.
    let is_plain = |byte| matches!(byte, b' '..=b'~') & (byte != b'#');
    if colon.is_none() && text.bytes().fold(true, |so_far, byte| so_far & is_plain(byte)) {
        return text.into();
    }
    let mut result = String::with_capacity(text.len());
    for (at, next) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + next.len_utf8()..]);
        // GitHub, Azure and TeamCity read `##[`, `##vso[` and `##teamcity[` anywhere in a line.
        let is_in_marker = next == '#'
            && before.ends_with('#')
            && after.trim_start_matches(|it: char| it.is_ascii_alphabetic()).starts_with('[');
        match is_hidden(next) || is_in_marker || colon == Some(at) {
            true => escape(next, &mut result),
            false => result.push(next),
        }
    }
    result.into()
}
