//! Arguments, files, the environment, output and exit codes: all of the program's I/O.

mod arguments;
mod checkout;
mod commands;
mod input;
mod outside;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Command};
use crate::config::schema;
use crate::krm::{Diagnostic, Severity};
use crate::reports::printable;

/// Why the program ends before its work is done.
enum Stop {
    Usage(clap::Error),
    Failed(Vec<Diagnostic>),
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Self {
        Self::Failed(vec![error])
    }
}

impl From<clap::Error> for Stop {
    fn from(error: clap::Error) -> Self {
        Self::Usage(error)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Diagnostic::error(format_args!("cannot write the output: {error}")).into()
    }
}

pub fn main() -> ExitCode {
    match run() {
        Ok(status) => status,
        Err(Stop::Failed(diagnostics)) => report(&diagnostics),
        Err(Stop::Usage(error)) => match error.print() {
            // `--help` and `--version` come this way too.
            Ok(()) if !error.use_stderr() => ExitCode::SUCCESS,
            _ => ExitCode::from(2),
        },
    }
}

fn run() -> Result<ExitCode, Stop> {
    let Arguments { command, settings } = Arguments::try_parse()?;
    let reads_stdin = matches!(
        command,
        None | Some(Command::Explain { .. } | Command::Check { .. } | Command::Stale { .. })
    );
    if reads_stdin && io::stdin().is_terminal() {
        Arguments::command().print_long_help()?;
        return Ok(ExitCode::from(2));
    }
    match command {
        None => commands::function(&settings),
        Some(Command::Explain { output, settings }) => commands::explain(&settings, output),
        Some(Command::Diff { old, new, output, exit_code, settings }) => {
            commands::diff(&settings, [&old, &new], output, exit_code)
        }
        Some(Command::Check { settings }) => commands::check(&settings),
        Some(Command::Stale { live, output, all, settings }) => {
            commands::stale(&settings, &live, output, all)
        }
        Some(Command::Schema) => print_json(&schema::json_schema()).map(|()| ExitCode::SUCCESS),
        Some(Command::Completions { shell }) => {
            // Into memory first, as the generator panics on a failed write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "krm-annotate", &mut script);
            print([&*String::from_utf8_lossy(&script)]).map(|()| ExitCode::SUCCESS)
        }
    }
}

fn print<'a>(pieces: impl IntoIterator<Item = &'a str>) -> Result<(), Stop> {
    let mut stdout = buffered_stdout()?;
    pieces.into_iter().try_for_each(|piece| stdout.write_all(piece.as_bytes()))?;
    Ok(stdout.flush()?)
}

fn print_json(data: &impl serde::Serialize) -> Result<(), Stop> {
    let mut stdout = buffered_stdout()?;
    serde_json::to_writer_pretty(&mut stdout, data).map_err(io::Error::from)?;
    writeln!(stdout)?;
    Ok(stdout.flush()?)
}

fn buffered_stdout() -> io::Result<impl Write> {
    Ok(BufWriter::with_capacity(256 << 10, stdout()?))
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

/// Prints text that has colours, which stay only on a terminal and without `NO_COLOR`.
fn print_coloured(text: &str) -> Result<(), Stop> {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => print(anstream::adapter::strip_str(text)),
        _ => print([text]),
    }
}

/// Shows errors and warnings, since kustomize shows no `results`, and gives the exit status.
fn report(diagnostics: &[Diagnostic]) -> ExitCode {
    let mut stderr = BufWriter::new(io::stderr().lock());
    for diagnostic in diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Info)
    {
        // There is nowhere left to report a failure of stderr itself.
        _ = writeln!(stderr, "{}: {}", diagnostic.severity, printable(&diagnostic.to_string()));
    }
    if diagnostics.iter().any(Diagnostic::is_error) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
