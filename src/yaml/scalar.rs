//! What an unquoted scalar means to kubectl, which reads YAML 1.1 through go-yaml.

use std::borrow::Cow;

/// A scalar's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar<'a> {
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    Str(&'a str),
}

impl<'a> Scalar<'a> {
    /// Reads a scalar that has no quotes and no tag.
    pub fn from_plain(text: &'a str) -> Self {
        match text {
            _ if is_null(text) => Self::Null,
            "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
                Self::Bool(true)
            }
            "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False"
            | "FALSE" => Self::Bool(false),
            _ if text.starts_with(starts_number) => number(text).unwrap_or(Self::Str(text)),
            _ => Self::Str(text),
        }
    }

    /// The text that stands for this value where Kubernetes wants a string, as in a key.
    pub fn to_text(self) -> Cow<'a, str> {
        match self {
            Self::Null => "".into(),
            Self::Bool(value) => value.to_string().into(),
            Self::Int(value) => value.to_string().into(),
            Self::Float(value) => value.to_string().into(),
            Self::Str(text) => text.into(),
        }
    }
}

pub fn is_null(plain: &str) -> bool {
    matches!(plain, "" | "~" | "null" | "Null" | "NULL")
}

fn starts_number(first: char) -> bool {
    matches!(first, '0'..='9' | '+' | '-' | '.')
}

fn number(text: &str) -> Option<Scalar<'static>> {
    let text: Cow<str> =
        if text.contains('_') { text.replace('_', "").into() } else { text.into() };
    let digits = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let sign: i8 = if text.starts_with('-') { -1 } else { 1 };
    let (radix, magnitude) = match digits.split_at_checked(2) {
        Some(("0x" | "0X", rest)) => (16, rest),
        Some(("0o" | "0O", rest)) => (8, rest),
        Some(("0b" | "0B", rest)) => (2, rest),
        _ if digits.starts_with('0') => (8, digits),
        _ => (10, digits),
    };
    if !magnitude.starts_with('+')
        && let Ok(magnitude) = u64::from_str_radix(magnitude, radix)
    {
        return Some(Scalar::Int(i128::from(sign) * i128::from(magnitude)));
    }
    match digits {
        ".inf" | ".Inf" | ".INF" => Some(Scalar::Float(f64::from(sign) * f64::INFINITY)),
        ".nan" | ".NaN" | ".NAN" if digits == text => Some(Scalar::Float(f64::NAN)),
        // Rust also reads `inf` and `nan`, and an overflow as infinity. Go keeps them as text.
        _ => text.parse().ok().filter(|float: &f64| float.is_finite()).map(Scalar::Float),
    }
}

/// Whether every YAML reader takes `text` as this string when it is written without quotes.
///
/// Readers disagree on dates, base-60 numbers and overflow, so nothing that starts like a
/// number passes, unless it has a character that no number has.
pub fn is_safe_plain(text: &str, in_flow: bool) -> bool {
    let is_safe = |byte: u8| match byte {
        b':' | b',' => !in_flow,
        _ => byte.is_ascii_alphanumeric() || b" ()+-./;=@_".contains(&byte),
    };
    let may_be_numeric = text.starts_with(|first: char| first.is_ascii_digit())
        && text.chars().all(|next| next.is_ascii_hexdigit() || "xXoOtTzZ_.,:+- ".contains(next));
    text.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '/')
        && text.bytes().all(is_safe)
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !may_be_numeric
        && matches!(Scalar::from_plain(text), Scalar::Str(_))
}

#[cfg(test)]
mod tests {
    use super::Scalar::{Bool, Float, Int, Null, Str};
    use super::*;

    #[test]
    fn plain_scalars_read_as_kubectl_reads_them() {
        let cases = [
            ("yes", Bool(true)),
            ("OFF", Bool(false)),
            ("~", Null),
            ("0644", Int(420)),
            ("0O644", Int(420)),
            ("0x1F", Int(31)),
            ("-0b11", Int(-3)),
            ("1_000", Int(1000)),
            ("+1", Int(1)),
            ("089", Float(89.0)),
            ("1e3", Float(1000.0)),
            ("1.10", Float(1.1)),
            (".5", Float(0.5)),
        ];
        for (text, expected) in cases {
            assert_eq!(Scalar::from_plain(text), expected, "{text}");
        }
        for text in ["2024-01-02", "12:30", "=", "1.2.3", "yEs", "_1", "12e4567", "-inf", "++1"] {
            assert_eq!(Scalar::from_plain(text), Str(text));
        }
    }

    #[test]
    fn whatever_some_reader_takes_for_another_type_needs_quotes() {
        let ambiguous = ["", "y", "1.10", "1234e56", "12e4567", "2024-1-2", "12:30", "=", "<<"];
        for text in ambiguous.into_iter().chain(["a: b", "a #b", "a ", "- a", "*a", "é"]) {
            assert!(!is_safe_plain(text, false), "{text}");
        }
        for text in ["v1:0a", "example.com/team", "1.2-alpine", "two words"] {
            assert!(is_safe_plain(text, false), "{text}");
        }
        assert!(!is_safe_plain("v1:0a", true));
    }
}
