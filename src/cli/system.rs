//! The real world, as the library is to see it.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Relative paths start at the working directory, which kustomize sets to the kustomization's.
pub struct System;

impl krm_annotate::Environment for System {
    fn variable(&self, name: &str) -> Option<OsString> {
        std::env::var_os(name)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        super::input::read_bytes(path)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn announce(&self, note: &krm_annotate::Diagnostic) -> bool {
        super::output::report(std::slice::from_ref(note));
        true
    }

    fn git(&self, directory: &Path, arguments: &[&str]) -> Option<String> {
        let mut git = Command::new("git");
        let output =
            git.args(arguments).current_dir(directory).stdin(Stdio::null()).output().ok()?;
        let answer = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
        Some(answer.trim_end().to_owned())
    }
}
