//! Bytes to text. PowerShell's `>` writes UTF-16, and kubectl reads it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::{Code, Diagnostic};

/// The text of a file: UTF-8 as it is, or UTF-16 behind its byte-order mark, which goes.
///
/// ```
/// assert_eq!(krm_annotate::decode_text(b"\xff\xfea\0:\0".to_vec()).unwrap(), "a:");
/// ```
pub fn decode_text(bytes: Vec<u8>) -> Result<String, Diagnostic> {
    if let Some(text) = from_utf_16(&bytes) {
        return Ok(text);
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = error.as_bytes().iter().take(error.utf8_error().valid_up_to());
        let line = valid.filter(|&&byte| byte == b'\n').count() + 1;
        let cause = format_args!("line {line}: the text is not UTF-8");
        Diagnostic::new(Code::InvalidSyntax, cause, "save it as UTF-8")
    })
}

/// Like [`decode_text`], with a replacement for what is not valid.
pub fn lenient(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// `None` unless `bytes` are a byte-order mark of UTF-16, and valid text behind it.
pub fn from_utf_16(bytes: &[u8]) -> Option<String> {
    let (encoding, mark) = Encoding::for_bom(bytes).filter(|&(encoding, _)| encoding != UTF_8)?;
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    text.map(String::from)
}
