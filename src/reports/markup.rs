//! Keeps text from the input from acting as markup in a terminal, in Markdown or in Mermaid.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};

pub use crate::krm::printable;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

/// The output stream takes the colours out again where they are not wanted.
pub fn paint(style: Style, text: &str) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{style}{}{style:#}", printable(text)))
}

/// A code span, in which Markdown reads nothing: no link, mention, HTML or emphasis.
pub fn code(text: &str) -> String {
    // A span cannot be empty.
    let text = if text.is_empty() { "\"\"" } else { text };
    // The last three are for renderers that pass HTML, or cut table cells, before they see spans.
    format!("`{}`", escape(&printable(text), |next| "`<>|".contains(next), char::escape_unicode))
}

/// Text for a quoted Mermaid label. Spaces are escaped too: `direction TB` is read even in quotes.
pub fn mermaid_label(text: &str) -> String {
    let is_special = |next: char| !next.is_ascii_alphanumeric() && !"-./_".contains(next);
    escape(&printable(text), is_special, |next| format!("#{};", u32::from(next)))
}

fn escape<E: Display>(
    text: &str,
    is_special: impl Fn(char) -> bool,
    escaped: impl Fn(char) -> E,
) -> String {
    let mut result = String::with_capacity(text.len());
    for next in text.chars() {
        if is_special(next) {
            result += &escaped(next).to_string();
        } else {
            result.push(next);
        }
    }
    result
}

/// `1 key` or `2 keys`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
