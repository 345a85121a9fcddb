//! The event loop of `granit-parser`, which is generic and so is compiled where it is used.
//!
//! It hands each token, of some 200 bytes, through half a dozen functions. Inlining these takes a
//! tenth off its time, but so much inlining would bloat any other code. Only a crate can have
//! compiler settings of its own: see `.cargo/config.toml`.

mod ascii;

use std::ops::{ControlFlow, Range};

use granit_parser::{BorrowedInput, Parser, StrInput};
pub use granit_parser::{
    ErrorKind, Event, Options, ScalarKind, ScalarStyle, ScanError, StructureStyle, Tag, options,
};

use self::ascii::Ascii;

/// Takes an event and its bytes in the text. Were it generic, the loop would be compiled into the
/// caller's crate.
pub type Visit<'v> = &'v mut dyn FnMut(&mut Event, Option<Range<usize>>) -> ControlFlow<()>;

/// Parses `text` to its end, or until `visit` breaks.
pub fn read(text: &str, options: Options, visit: Visit) -> Result<(), ScanError> {
    match Ascii::new(text) {
        Some(ascii) => read_from(ascii, options, visit),
        None => read_from(StrInput::new(text), options, visit),
    }
}

fn read_from<'t>(
    input: impl BorrowedInput<'t>,
    options: Options,
    visit: Visit,
) -> Result<(), ScanError> {
    let mut parser = Parser::with_options(input, options);
    loop {
        // By reference: an event and its span take 256 bytes, and moving them shows.
        let flow = match &mut parser.next_event() {
            Some(Ok((event, span))) => visit(event, span.byte_range()),
            Some(Err(error)) => return Err(error.clone()),
            None => ControlFlow::Break(()),
        };
        if flow.is_break() {
            return Ok(());
        }
    }
}
