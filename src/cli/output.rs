//! Writes to stdout and stderr.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use krm_annotate::{Diagnostic, Severity, printable, printable_json};

const UNWRITTEN: &str = "cannot write the output";

/// For manifests, of which a part would pass for the whole.
pub fn print_whole(text: &str) -> Result<()> {
    write(text).context(UNWRITTEN)
}

/// For a report, whose reader may stop early, as `head` does.
pub fn print(text: &str) -> Result<()> {
    match write(text) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context(UNWRITTEN),
    }
}

pub fn print_json(data: &impl serde::Serialize) -> Result<()> {
    print(&printable_json(&(serde_json::to_string_pretty(data)? + "\n")))
}

/// Prints text that has colours. They stay where `--color` says, or else on a terminal.
pub fn print_coloured(text: &str) -> Result<()> {
    match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => print(&anstream::adapter::strip_str(text).to_string()),
        _ => print(text),
    }
}

/// `io::stdout` reports a write to a read-only descriptor as a success, and scans for line ends.
#[cfg(unix)]
fn write(text: &str) -> io::Result<()> {
    let stdout = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    std::fs::File::from(stdout).write_all(text.as_bytes())
}

#[cfg(not(unix))]
fn write(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())
}

/// Shows diagnostics, since kustomize shows no `results`, and gives the exit status. Of the notes
/// with one code, only the first is shown.
pub fn report(diagnostics: &[Diagnostic]) -> ExitCode {
    let mut notes = HashMap::new();
    for note in diagnostics.iter().filter(|it| it.severity == Severity::Note) {
        *notes.entry(note.code).or_insert(0) += 1;
    }
    let shown = diagnostics.iter().cloned().filter_map(|mut diagnostic| {
        if matches!(diagnostic.severity, Severity::Note | Severity::Info) {
            let others = notes.remove(&diagnostic.code)? - 1;
            diagnostic.fix.extend((others > 0).then(|| format!(" (and {others} more like this)")));
        }
        Some((diagnostic.severity, diagnostic.to_string()))
    });
    complain(shown);
    if diagnostics.iter().any(Diagnostic::is_error) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// Writes lines to stderr, each of which starts with its severity.
pub fn complain(lines: impl IntoIterator<Item = (Severity, String)>) {
    let has_colours = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let mut stderr = BufWriter::new(io::stderr().lock());
    for (severity, line) in lines {
        let style = match severity {
            _ if !has_colours => Style::new(),
            Severity::Error => AnsiColor::Red.on_default().bold(),
            Severity::Warning => AnsiColor::Yellow.on_default().bold(),
            Severity::Note | Severity::Info => Style::new().bold(),
        };
        let line = printable(&line);
        let (label, rest) = line.split_at(line.find(':').unwrap_or_default());
        // There is nowhere left to report a failure of stderr itself.
        _ = writeln!(stderr, "{style}{label}{style:#}{rest}");
    }
}
