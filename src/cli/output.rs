//! Writes to stdout and stderr.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use krm_annotate::{Diagnostic, Severity, printable};

pub fn print(text: &str) -> Result<()> {
    stdout()
        .and_then(|mut stdout| stdout.write_all(text.as_bytes()))
        .context("cannot write the output")
}

pub fn print_json(data: &impl serde::Serialize) -> Result<()> {
    print(&(serde_json::to_string_pretty(data)? + "\n"))
}

/// Prints text that has colours, which stay only on a terminal and without `NO_COLOR`.
pub fn print_coloured(text: &str) -> Result<()> {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => print(&anstream::adapter::strip_str(text).to_string()),
        _ => print(text),
    }
}

/// `io::stdout` reports a write to a read-only descriptor as a success, and scans for line ends.
#[cfg(unix)]
fn stdout() -> io::Result<impl Write> {
    std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned().map(std::fs::File::from)
}

#[cfg(not(unix))]
fn stdout() -> io::Result<impl Write> {
    Ok(io::stdout())
}

/// Shows diagnostics, since kustomize shows no `results`, and gives the exit status. Of the notes
/// with one code, only the first is shown.
pub fn report(diagnostics: &[Diagnostic]) -> ExitCode {
    let mut stderr = BufWriter::new(io::stderr().lock());
    let mut shown_notes = Vec::new();
    for mut diagnostic in diagnostics.iter().cloned() {
        match diagnostic.severity {
            Severity::Info => continue,
            Severity::Note if shown_notes.contains(&diagnostic.code) => continue,
            Severity::Note => {
                shown_notes.push(diagnostic.code);
                let others = diagnostics.iter().filter(|it| it.code == diagnostic.code).count() - 1;
                diagnostic
                    .fix
                    .extend((others > 0).then(|| format!(" (and {others} more like this)")));
            }
            Severity::Error | Severity::Warning => {}
        }
        // There is nowhere left to report a failure of stderr itself.
        _ = writeln!(stderr, "{}", printable(&diagnostic.to_string()));
    }
    if diagnostics.iter().any(Diagnostic::is_error) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
