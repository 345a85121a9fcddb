//! Reads an input whole, up to the limit.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Result, anyhow};
use krm_annotate::{Failure, Input, MAX_INPUT_BYTES, decode_text};

use super::settings::{shown, usage};

/// A file, or stdin.
pub struct Text {
    pub name: String,
    pub text: String,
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
        if !is_stdin(path) {
            return Self::read_as(path, path);
        } else if io::stdin().is_terminal() {
            let message = "stdin is a terminal; pipe manifests in or name them with `-f PATH`, \
                           and see `krm-annotate --help`";
            return Err(usage(message).into());
        }
        Self::read_as(path, Path::new("stdin"))
    }

    /// Messages call it `name`.
    pub fn read_as(path: &Path, name: &Path) -> Result<Self> {
        let bytes = read_bytes(path).map_err(|cause| unreadable(name, &cause))?;
        Self::decode(name.display().to_string(), bytes)
    }

    pub fn decode(name: String, bytes: Vec<u8>) -> Result<Self> {
        let text = decode_text(bytes).map_err(|error| Failure::from(error.in_input(&name)))?;
        Ok(Self { name, text })
    }

    pub fn input(&self) -> Input<'_> {
        Input::named(&self.name, &self.text)
    }
}

pub fn unreadable(path: &Path, cause: &io::Error) -> anyhow::Error {
    let name = path.to_string_lossy();
    let fix = match cause.kind() {
        _ if shown(&name) != name => {
            return anyhow!("a URL cannot be read; download the file, and give its path");
        }
        io::ErrorKind::OutOfMemory => "raise the limit on memory, or split the input",
        io::ErrorKind::FileTooLarge => "split it",
        io::ErrorKind::PermissionDenied => "check its permissions",
        _ => "check the path",
    };
    anyhow!("{name}: cannot read it: {cause}; {fix}")
}

pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || {
        let cause = format!("it is over the limit of {} MiB", MAX_INPUT_BYTES >> 20);
        io::Error::new(io::ErrorKind::FileTooLarge, cause)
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
