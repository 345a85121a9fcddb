//! From the parser's events to records. Only this file and `ascii.rs` know the parser.
//!
//! Some of its spans do not say where a node is written: a block collection ends at the next
//! token, an omitted value lies before its colon, a block scalar starts after its header, and a
//! sequence level with its key starts after the first dash. They are corrected here.

use std::borrow::Cow;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use foldhash::HashMap;
use granit_parser::{
    BorrowedInput, ErrorKind, Event, Parser, ScalarKind, ScalarStyle, ScanError, Span, StrInput,
    StructureStyle, Tag,
};

use super::ascii::Ascii;
use super::builder::{AnchorId, Builder, Properties};
use super::dialect;
use super::error::{Problem, ProblemAt};
use crate::yaml::layout::{self, LINE_BREAKS};
use crate::yaml::tree::{Form, Meaning, Record, Tree};

/// A stretch of the input to parse as a stream of its own.
#[derive(Clone)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
    /// A stretch inside it that the parser is not shown.
    pub hole: Option<Range<usize>>,
    pub depth_above: usize,
}

impl<'a> Piece<'a> {
    pub fn new(text: &'a str, range: Range<usize>) -> Self {
        Self { text, range, hole: None, depth_above: 0 }
    }

    pub fn parse(&self) -> Result<Tree<'a>, ProblemAt> {
        let Range { start, end } = self.range;
        let shown: Cow<str> = match &self.hole {
            None => layout::between(self.text, start, end).into(),
            Some(hole) => [(start, hole.start), (hole.end, end)]
                .map(|(start, end)| layout::between(self.text, start, end))
                .concat()
                .into(),
        };
        let masked = dialect::mask_separators(dialect::mask_line_breaks(&shown));
        self.read(&shown, &masked, false).or_else(|failure| {
            if !layout::from(self.text, failure.0).starts_with(['*', layout::BOM]) {
                return Err(failure);
            }
            self.read(&shown, &dialect::mask_alias_keys(&dialect::mask_inner_boms(&masked)), true)
        })
    }

    fn read(&self, shown: &str, masked: &str, has_alias_keys: bool) -> Result<Tree<'a>, ProblemAt> {
        let options = granit_parser::options! {
            // What libyaml does, and so go-yaml.
            block_scalar_eof_without_line_feed: true,
            emit_anchor_events: has_alias_keys,
        };
        let root = Record::new(Form::Documents, self.range.start, self.range.end);
        let mut reader = Reader {
            piece: self,
            shown,
            masked: (!std::ptr::eq(shown, masked)).then_some(masked),
            builder: Builder::new(self.text, root, self.depth_above),
            cursor: 0,
            anchor_names: HashMap::default(),
        };
        match Ascii::new(masked) {
            Some(ascii) => reader.read(Parser::with_options(ascii, options))?,
            None => reader.read(Parser::with_options(StrInput::new(masked), options))?,
        }
        Ok(reader.builder.finish())
    }

    /// The place in the input of a place in what the parser is shown.
    fn locate(&self, shown_at: usize) -> usize {
        let at = self.range.start + shown_at;
        match &self.hole {
            Some(hole) if at >= hole.start => at + hole.len(),
            _ => at,
        }
    }

    fn failure(&self, error: &ScanError) -> ProblemAt {
        let problem = match error.kind() {
            ErrorKind::RecursionLimitExceeded => Problem::TooDeep,
            // The parser's own message shows the character, which may be part of a Secret.
            ErrorKind::UnexpectedCharacter { .. } => {
                Problem::Yaml("a character is not allowed here, or needs quotes".to_owned())
            }
            _ => Problem::Yaml(error.info()),
        };
        ProblemAt(self.locate(error.marker().byte_offset().unwrap_or(0)), problem)
    }
}

/// Its positions are in `shown`, until they go into a record.
struct Reader<'a, 'p> {
    piece: &'p Piece<'a>,
    shown: &'p str,
    masked: Option<&'p str>,
    builder: Builder<'a>,
    /// The end of the last token read.
    cursor: usize,
    anchor_names: HashMap<String, AnchorId>,
}

impl Reader<'_, '_> {
    fn read<'t>(
        &mut self,
        mut parser: Parser<'t, impl BorrowedInput<'t>>,
    ) -> Result<(), ProblemAt> {
        loop {
            // By reference: an event and its span take 256 bytes, and moving them shows.
            match &mut parser.next_event() {
                Some(Ok((event, span))) => self.event(event, span)?,
                Some(Err(error)) => return Err(self.piece.failure(error)),
                None => return Ok(()),
            }
        }
    }

    #[inline(always)]
    fn event(&mut self, event: &mut Event, span: &Span) -> Result<(), ProblemAt> {
        let span = span.byte_range().unwrap_or(self.cursor..self.cursor);
        match event {
            Event::Scalar {
                value: Cow::Borrowed(value), style, anchor_id: 0, tag: None, ..
            } if style.is_plain() && self.is_ordinary(value, &span) => {
                self.cursor = span.end;
                self.builder.scalar(self.record(Form::Plain, span), None, Properties::default());
                Ok(())
            }
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                self.scalar(std::mem::take(value), *style, span, *anchor_id, tag.as_deref())
            }
            Event::MappingStart { style, anchor_id, tag, .. } => {
                let is_flow = *style == StructureStyle::Flow;
                let form = if is_flow { Form::FlowMapping } else { Form::BlockMapping };
                self.open(form, span.start, Properties::new(*anchor_id, tag.is_some()))
            }
            Event::SequenceStart { style, anchor_id, tag, .. } => {
                let is_flow = *style == StructureStyle::Flow;
                let form = if is_flow { Form::FlowSequence } else { Form::BlockSequence };
                self.open(form, span.start, Properties::new(*anchor_id, tag.is_some()))
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                self.close(span.start);
                Ok(())
            }
            Event::Alias { anchor_id, .. } => {
                self.cursor = span.end;
                self.builder.alias(self.record(Form::Alias, span), *anchor_id)
            }
            Event::Anchor { anchor_id, name, .. } => {
                self.anchor_names.insert(name.to_string(), *anchor_id);
                Ok(())
            }
            Event::DocumentStart { explicit, .. } => {
                self.cursor = if *explicit { span.end } else { span.start };
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Whether a plain scalar is just what is written, as nine in ten of all nodes are.
    fn is_ordinary(&self, value: &str, span: &Range<usize>) -> bool {
        value.len() == span.len() && self.masked.is_none() && value != "<<"
    }

    fn record(&self, form: Form, span: Range<usize>) -> Record {
        Record::new(form, self.piece.locate(span.start), self.piece.locate(span.end))
    }

    /// The position after whatever introduces the next node: indicators, then its properties.
    fn after_introduction(&self, properties: Properties) -> usize {
        let parent = self.builder.parent().form;
        let indicators = match (parent, self.builder.expects_key()) {
            (Form::BlockSequence, _) => "-",
            (Form::FlowSequence, _) => ",",
            (Form::BlockMapping, true) => "?",
            (Form::FlowMapping, true) => ",?",
            (Form::BlockMapping | Form::FlowMapping, false) => ":",
            _ => "",
        };
        // In block style, `:x` is the start of a scalar.
        let is_indicator = |&end: &usize| {
            matches!(parent, Form::FlowMapping | Form::FlowSequence)
                || layout::from(self.shown, end).chars().next().is_none_or(layout::is_space)
        };
        let skip = |at, indicator| {
            layout::after(self.shown, at, indicator).filter(is_indicator).unwrap_or(at)
        };
        let after_indicators = indicators.chars().fold(self.cursor, skip);
        layout::after_properties(self.shown, after_indicators, properties.count)
    }

    fn open(
        &mut self,
        form: Form,
        mut start: usize,
        properties: Properties,
    ) -> Result<(), ProblemAt> {
        if form == Form::BlockSequence && self.builder.parent().form == Form::BlockMapping {
            start = layout::next_token(self.shown, self.after_introduction(properties));
        }
        let has_bracket = matches!(form, Form::FlowMapping | Form::FlowSequence)
            && layout::from(self.shown, start).starts_with(['{', '[']);
        self.cursor = start + usize::from(has_bracket);
        self.builder.open(self.record(form, start..start), properties)
    }

    fn close(&mut self, at: usize) {
        // A pair in a flow sequence, `[a: b]`, is a flow mapping with no brackets.
        let bracket = match self.builder.parent().form {
            Form::FlowMapping => Some(&b'}'),
            Form::FlowSequence => Some(&b']'),
            _ => None,
        };
        if bracket.is_some() && self.shown.as_bytes().get(at) == bracket {
            self.cursor = self.cursor.max(at + 1);
        }
        self.builder.close(self.piece.locate(self.cursor));
    }

    fn scalar(
        &mut self,
        mut value: Cow<str>,
        style: ScalarStyle,
        mut span: Range<usize>,
        anchor: AnchorId,
        tag: Option<&Tag>,
    ) -> Result<(), ProblemAt> {
        let properties = Properties::new(anchor, tag.is_some());
        let mut read_to = span.end;
        let (form, quotes) = match style.kind() {
            _ if style.is_omitted() => (Form::Omitted, 0),
            ScalarKind::Plain => (Form::Plain, 0),
            ScalarKind::SingleQuoted => (Form::SingleQuoted, 1),
            ScalarKind::DoubleQuoted => (Form::DoubleQuoted, 1),
            _ => (Form::BlockScalar, 0),
        };
        if form == Form::Omitted {
            read_to = self.after_introduction(properties);
            (span, value) = (read_to..read_to, "".into());
        } else if form == Form::BlockScalar {
            span.start = layout::next_token(self.shown, self.after_introduction(properties));
            read_to = read_to.max(layout::next_line(self.shown, span.start));
            span.end = block_scalar_end(self.shown, span.start..read_to);
        }
        self.cursor = span.end;

        let source = layout::between(self.shown, span.start, read_to);
        if self.masked.is_some_and(|masked| masked.get(span.start..read_to) != Some(source)) {
            if let (Form::Plain, Some(name)) = (form, source.strip_prefix('*')) {
                let target = self.anchor_names.get(name).copied();
                let target = target.ok_or_else(|| self.invalid(span.start, "unknown anchor"))?;
                return self.builder.alias(self.record(Form::Alias, span), target);
            }
            let indent = layout::column(self.piece.text, self.builder.parent().start as usize);
            let indent = if form == Form::BlockScalar { indent } else { 0 };
            let decoded = dialect::decode(source, indent, form == Form::Plain);
            value = decoded.ok_or_else(|| self.invalid(span.start, "unreadable scalar"))?.into();
        }

        let mut record = self.record(form, span);
        if let Some(tag) = tag {
            record.meaning = tagged_meaning(tag, &mut value);
        } else if form == Form::Plain && value == "<<" {
            record.meaning = Meaning::Merge;
        }
        let is_slice = match &value {
            Cow::Borrowed(text) => text.len() + 2 * quotes == source.len(),
            Cow::Owned(text) => source.get(quotes..source.len() - quotes) == Some(text),
        };
        let decoded = (!is_slice || form == Form::BlockScalar).then(|| value.into());
        self.builder.scalar(record, decoded, properties);
        Ok(())
    }

    fn invalid(&self, at: usize, cause: &str) -> ProblemAt {
        ProblemAt(self.piece.locate(at), Problem::Yaml(cause.to_owned()))
    }
}

/// Where the last line of a block scalar ends. The parser's span runs on over empty lines, which
/// are content only under `+`, and into the indentation of what follows.
fn block_scalar_end(text: &str, span: Range<usize>) -> usize {
    let source = layout::between(text, span.start, span.end);
    let unindented = source.trim_end_matches(' ');
    let is_complete = span.end == text.len() || !unindented.ends_with(LINE_BREAKS);
    let lines = if is_complete { source } else { unindented };
    let keeps_empty_lines = source.split(layout::is_space).next().is_some_and(|h| h.contains('+'));
    let content = if keeps_empty_lines {
        lines.strip_suffix("\r\n").or(lines.strip_suffix(LINE_BREAKS)).unwrap_or(lines)
    } else {
        lines.trim_end_matches(LINE_BREAKS)
    };
    span.start + content.len()
}

/// Applies a tag as go-yaml does: `!!binary` is decoded, and a tag it does not know means text.
fn tagged_meaning(tag: &Tag, value: &mut Cow<str>) -> Meaning {
    let is_bare = tag.to_string() == "!";
    match tag.suffix_in_namespace("tag:yaml.org,2002:").as_deref() {
        Some("null" | "bool" | "int" | "float") => Meaning::BySpelling,
        Some("merge") if value == "<<" => Meaning::Merge,
        None if is_bare && value == "<<" => Meaning::Merge,
        // PyYAML writes null so. go-yaml reads an empty string, which in a string field is the same.
        None if is_bare && value.is_empty() => Meaning::BySpelling,
        Some("binary") => {
            let bytes = BASE64_STANDARD.decode(value.replace(['\r', '\n'], "")).ok();
            match bytes.and_then(|bytes| String::from_utf8(bytes).ok()) {
                Some(text) => {
                    *value = text.into();
                    Meaning::AsWritten
                }
                None => Meaning::Binary,
            }
        }
        _ => Meaning::AsWritten,
    }
}
