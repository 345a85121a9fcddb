//! Feeds ASCII text to the parser, which then takes a sixth less time.
//!
//! The parser's own source of characters decodes UTF-8 at each step. Nearly all runs of a manifest
//! are ASCII, where a character is a byte. What the characters mean is still for the parser to say.

use granit_parser::{BorrowedInput, Input};

use crate::yaml::layout;

/// Any distance will do, since all of the text is at hand.
const LOOKAHEAD: usize = 128;

pub struct Ascii<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Ascii<'a> {
    /// `None` for other text, and for text with a NUL, which here stands for the end.
    pub fn new(text: &'a str) -> Option<Self> {
        // With no early exit, this compiles to vector instructions.
        let is_ascii = text.bytes().fold(true, |so_far, byte| so_far & matches!(byte, 1..=127));
        is_ascii.then_some(Self { text, at: 0 })
    }

    /// Goes eight bytes at a time, and so may stop short near the end of the text.
    #[inline]
    fn skip_to_blank_or_colon(&mut self) {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        // Subtracting borrows a byte's top bit if it is under the limit. Those before it are unharmed.
        let under =
            |bytes: u64, limit: u8| bytes.wrapping_sub(ONES * u64::from(limit)) & (ONES << 7);
        while let Some(next) = self.text.as_bytes().get(self.at..).and_then(<[u8]>::first_chunk) {
            let bytes = u64::from_le_bytes(*next);
            let stops = under(bytes, b'!') | under(bytes ^ (ONES * u64::from(b':')), 1);
            self.at += stops.trailing_zeros() as usize / 8;
            if stops != 0 {
                return;
            }
        }
    }

    /// What has been read since `start`.
    #[inline]
    fn since(&self, start: usize) -> &'a str {
        layout::between(self.text, start, self.at)
    }
}

impl Input for Ascii<'_> {
    #[inline]
    fn lookahead(&mut self, _: usize) {}

    #[inline]
    fn buflen(&self) -> usize {
        LOOKAHEAD
    }

    #[inline]
    fn bufmaxlen(&self) -> usize {
        LOOKAHEAD
    }

    #[inline]
    fn peek(&self) -> char {
        self.peek_nth(0)
    }

    #[inline]
    fn peek_nth(&self, distance: usize) -> char {
        // The mask changes nothing, but lets the compiler drop the parser's tests for Unicode.
        self.text.as_bytes().get(self.at + distance).map_or('\0', |byte| char::from(byte & 0x7f))
    }

    #[inline]
    fn skip(&mut self) {
        self.skip_n(1);
    }

    #[inline]
    fn skip_n(&mut self, count: usize) {
        self.at = self.text.len().min(self.at + count);
    }

    #[inline]
    fn raw_read_ch(&mut self) -> char {
        let character = self.peek();
        self.skip();
        character
    }

    #[inline]
    fn raw_read_non_breakz_ch(&mut self) -> Option<char> {
        (!self.next_is_breakz()).then(|| self.raw_read_ch())
    }

    #[inline]
    fn byte_offset(&self) -> Option<usize> {
        Some(self.at)
    }

    #[inline]
    fn slice_bytes(&self, start: usize, end: usize) -> Option<&str> {
        self.slice_borrowed(start, end)
    }

    #[inline]
    fn fetch_block_scalar_line(&mut self, to: &mut String) -> usize {
        let (start, rest) = (self.at, layout::from(self.text, self.at));
        self.at += memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        to.push_str(self.since(start));
        self.at - start
    }

    #[inline]
    fn take_quoted_scalar_ascii_chunk(&mut self, _: bool) -> &str {
        let is_literal =
            |byte: &u8| byte.is_ascii_graphic() && !matches!(byte, b'\'' | b'"' | b'\\');
        let start = self.at;
        self.at += layout::from(self.text, start).bytes().take_while(is_literal).count();
        self.since(start)
    }

    #[inline(always)]
    fn skip_plain_scalar_chunk(&mut self, _: usize, in_flow: bool) -> (bool, usize) {
        let start = self.at;
        loop {
            if !in_flow {
                self.skip_to_blank_or_colon();
            }
            if self.next_is_blank_or_breakz() || !self.next_can_be_plain_scalar(in_flow) {
                return (true, self.at - start);
            }
            self.skip();
        }
    }

    #[inline]
    fn fetch_plain_scalar_chunk(
        &mut self,
        to: &mut String,
        limit: usize,
        in_flow: bool,
    ) -> (bool, usize) {
        let start = self.at;
        let skipped = self.skip_plain_scalar_chunk(limit, in_flow);
        to.push_str(self.since(start));
        skipped
    }
}

impl<'a> BorrowedInput<'a> for Ascii<'a> {
    #[inline]
    fn slice_borrowed(&self, start: usize, end: usize) -> Option<&'a str> {
        self.text.get(start..end)
    }
}

#[cfg(test)]
mod tests {
    use granit_parser::{Parser, StrInput};
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// Each event with its span, up to and including the first error.
    fn events<'a>(input: impl BorrowedInput<'a>) -> Vec<String> {
        Parser::new(input).map(|event| format!("{event:?}")).collect()
    }

    const TOKENS: &str = concat!(
        r#"(a|bc|defghij|1|: |:|- |-|\? |,|\[|\]|\{|\}|'|''|"|\\|\\"|\\x41|\||>-|\|\+2|#| #|&x |\*x|!t |!<a>"#,
        r"|%YAML 1\.1|%|---|\.\.\.| |  |\t|\n|\n |\n  |\r\n|\r|\x01|\x7f){0,14}"
    );

    proptest! {
        #![proptest_config(Config {
            cases: 20_000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn the_parser_sees_what_its_own_input_would_show(text in TOKENS) {
            prop_assert_eq!(events(Ascii::new(&text).unwrap()), events(StrInput::new(&text)));
        }
    }

    #[test]
    fn other_text_is_left_to_the_parser() {
        assert!(Ascii::new("a: é").is_none() && Ascii::new("a: \0").is_none());
    }
}
