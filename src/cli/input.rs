//! Reads an input whole, up to the limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use krm_annotate::{Input, MAX_INPUT_BYTES};

/// A file, or stdin.
pub struct Text {
    name: String,
    text: String,
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Text {
    pub fn stdin() -> Result<Self> {
        Self::read(Path::new("-"))
    }

    /// `-` is stdin.
    pub fn read(path: &Path) -> Result<Self> {
        let name = if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() };
        let bytes = read_bytes(path).with_context(|| format!("{name}: cannot read it"))?;
        let text = String::from_utf8(bytes).map_err(|cause| {
            let valid = cause.as_bytes().iter().take(cause.utf8_error().valid_up_to());
            let line = valid.filter(|&&byte| byte == b'\n').count() + 1;
            anyhow!("{name}: line {line}: the text is not UTF-8; save it as UTF-8")
        })?;
        Ok(Self { name, text })
    }

    pub fn input(&self) -> Input<'_> {
        Input { name: &self.name, text: &self.text }
    }
}

pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || {
        io::Error::other(format!("it is over the limit of {} MiB; split it", MAX_INPUT_BYTES >> 20))
    };
    // Knowing the size spares copying the buffer as it grows. For a pipe it is zero.
    let size = std::fs::metadata(if is_stdin(path) { Path::new("/dev/stdin") } else { path })
        .map_or(0, |file| file.len());
    let size =
        usize::try_from(size).ok().filter(|&size| size <= MAX_INPUT_BYTES).ok_or_else(too_large)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size)?;
    let source: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) };
    source.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_INPUT_BYTES { Err(too_large()) } else { Ok(bytes) }
}
