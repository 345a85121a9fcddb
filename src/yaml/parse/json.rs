//! JSON, which `serde_json` validates and decodes.
//!
//! The YAML parser would do for most of it, but it is several times slower, and it refuses a
//! stream of values, long keys and some raw characters that JSON allows.

use serde::de::IgnoredAny;

use super::builder::{Builder, Properties};
use super::error::{Problem, ProblemAt};
use crate::yaml::layout::{self, BOM};
use crate::yaml::tree::{Form, Record, Tree};

/// `None` if the text is not JSON. It may still be YAML, which can start with `{` too.
pub fn parse(text: &str) -> Option<Result<Tree<'_>, ProblemAt>> {
    let body = text.trim_start_matches(BOM).trim_start_matches([' ', '\t', '\r', '\n']);
    if !body.starts_with('{') {
        return None;
    }
    let start = text.len() - body.len();
    let mut values = serde_json::Deserializer::from_str(body).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    let is_stream = layout::from(body, values.byte_offset()).trim_ascii_start().starts_with('{');
    match values.find_map(Result::err) {
        None => Some(index(text, start)),
        Some(error) => is_stream.then(|| Err(failure(text, start, &error))),
    }
}

/// Records the spans of valid JSON, in which punctuation needs no checking.
fn index(text: &str, mut at: usize) -> Result<Tree<'_>, ProblemAt> {
    let (bytes, bare) = (text.as_bytes(), Properties::default());
    let mut builder = Builder::new(text, Record::new(Form::JsonValues, at, text.len()), 0);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        match byte {
            b' ' | b'\n' | b'\r' | b'\t' | b',' | b':' => {}
            b'{' => builder.open(Record::new(Form::FlowMapping, start, at), bare)?,
            b'[' => builder.open(Record::new(Form::FlowSequence, start, at), bare)?,
            b'}' | b']' => builder.close(at),
            b'"' => {
                let escaped;
                (at, escaped) = string_end(bytes, at);
                let decoded = escaped
                    .then(|| serde_json::from_str(layout::between(text, start, at)))
                    .transpose()
                    .map_err(|error| failure(text, start, &error))?;
                builder.scalar(Record::new(Form::DoubleQuoted, start, at), decoded, bare);
            }
            _ => {
                let continues = |byte: &&u8| byte.is_ascii_alphanumeric() || b".+-".contains(byte);
                at += bytes[at..].iter().take_while(continues).count();
                builder.scalar(Record::new(Form::Plain, start, at), None, bare);
            }
        }
    }
    Ok(builder.finish())
}

/// The position after a string's closing quote, and whether the string has an escape.
fn string_end(bytes: &[u8], mut at: usize) -> (usize, bool) {
    let mut escaped = false;
    while let Some(distance) = bytes.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if bytes[at + distance] == b'"' {
            return (at + distance + 1, escaped);
        }
        (at, escaped) = (at + distance + 2, true);
    }
    (bytes.len(), escaped)
}

/// Places an error that `serde_json` met while reading from `start`.
fn failure(text: &str, start: usize, error: &serde_json::Error) -> ProblemAt {
    let lines = layout::from(text, start).split_inclusive('\n');
    let skipped: usize = lines.take(error.line().saturating_sub(1)).map(str::len).sum();
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    ProblemAt(start + skipped, Problem::Json(cause.to_owned()))
}
