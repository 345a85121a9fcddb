//! The world outside the input, which the config can point to.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use crate::krm::Diagnostic;

/// For `secretKey`, `images.locks` and `origin.detect`. By default there is nothing.
pub trait Environment: Sync {
    fn variable(&self, _name: &str) -> Option<OsString> {
        None
    }

    fn read(&self, _path: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// The absolute path without links, if there is such a file.
    fn real_path(&self, _path: &Path) -> Option<PathBuf> {
        None
    }

    /// Shows a note before slow work starts, and returns whether it did. If not, the note is among
    /// the answer's diagnostics.
    fn announce(&self, _note: &Diagnostic) -> bool {
        false
    }

    /// What git prints, if it succeeds.
    fn git(&self, _directory: &Path, _arguments: &[&str]) -> Option<String> {
        None
    }
}
