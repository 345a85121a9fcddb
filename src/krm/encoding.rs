//! Bytes to text. PowerShell's `>` writes UTF-16, and kubectl reads it.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::{Code, Diagnostic};

/// The text of a file: UTF-8 as it is, or UTF-16 behind its byte-order mark, which goes.
///
/// ```
/// assert_eq!(krm_annotate::decode_text(b"\xff\xfea\0:\0".to_vec()).unwrap(), "a:");
/// ```
pub fn decode_text(bytes: Vec<u8>) -> Result<String, Diagnostic> {
    String::from_utf8(bytes).or_else(|error| match UTF_8.decode(error.as_bytes()) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let valid = text.chars().take_while(|&next| next != char::REPLACEMENT_CHARACTER);
            let line = valid.filter(|&next| next == '\n').count() + 1;
            let cause = format_args!("line {line}: the text is not UTF-8");
            Err(Diagnostic::new(Code::InvalidSyntax, cause, "save it as UTF-8"))
        }
    })
}

/// Like [`decode_text`], with a replacement for what is not valid.
pub fn lenient(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}
