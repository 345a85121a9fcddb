//! Arguments, files, the environment, output and exit codes: all of the program's I/O. Each
//! command is a thin call of the library.

mod arguments;
mod commands;
mod input;
mod output;
mod review;
mod system;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use krm_annotate::{Code, Diagnostic, Failure};

use self::arguments::{Arguments, Command};
use self::output::{print, print_json, report};

pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        if let Some(usage) = error.downcast_ref::<clap::Error>() {
            // `--help` and `--version` come this way too.
            ExitCode::from(if usage.print().is_ok() && !usage.use_stderr() { 0 } else { 2 })
        } else if let Some(failure) = error.downcast_ref::<Failure>() {
            report(&failure.diagnostics)
        } else {
            report(&[Diagnostic::from_error(Code::IoError, format_args!("{error:#}"))])
        }
    })
}

fn run() -> Result<ExitCode> {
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
        Some(Command::Diff { arguments, settings }) => review::run(&arguments, &settings),
        Some(Command::Check { settings }) => commands::check(&settings),
        Some(Command::Stale { live, output, all, settings }) => {
            commands::stale(&settings, &live, output, all)
        }
        Some(Command::Schema) => {
            print_json(&krm_annotate::json_schema()).map(|()| ExitCode::SUCCESS)
        }
        Some(Command::Completions { shell }) => {
            // Into memory first, as the generator panics on a failed write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "krm-annotate", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| ExitCode::SUCCESS)
        }
    }
}
