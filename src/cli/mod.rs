//! Arguments, files, the environment, output and exit codes: all of the program's I/O. Each
//! command is a thin call of the library.

mod arguments;
mod commands;
mod config;
mod files;
mod help;
mod in_place;
mod input;
mod mistakes;
mod output;
mod review;
mod settings;
mod system;

use std::process::ExitCode;

use anyhow::Result;
use clap::{ColorChoice, CommandFactory};
use krm_annotate::{Code, Diagnostic, Failure, Severity};

use self::arguments::{Arguments, Command};
use self::output::{complain, print, print_coloured, print_json, report};

pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| fail(&error))
}

/// Shows the error, and gives the exit status.
fn fail(error: &anyhow::Error) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        if usage.use_stderr() {
            complain([(Severity::Error, usage.to_string())]);
            return ExitCode::from(2);
        }
        // `--help` and `--version` come this way too.
        ExitCode::from(if print_coloured(&usage.render().ansi().to_string()).is_ok() {
            0
        } else {
            2
        })
    } else if let Some(failure) = error.downcast_ref::<Failure>() {
        report(&failure.diagnostics)
    } else {
        report(&[Diagnostic::from_error(Code::IoError, format_args!("{error:#}"))])
    }
}

fn run() -> Result<ExitCode> {
    let Arguments { command, sources, in_place, settings, color } = mistakes::read_arguments()?;
    match color {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    match command {
        None if in_place => commands::function_in_place(&sources, &settings),
        None => commands::function(&sources, &settings),
        Some(Command::Explain { output, focus, sources, settings }) => {
            commands::explain(&sources, &settings, output, focus)
        }
        Some(Command::Trace { output, focus, sources, settings }) => {
            commands::trace(&sources, &settings, output, focus.as_ref())
        }
        Some(Command::Diff(arguments)) => Ok(review::run(arguments).unwrap_or_else(|error| {
            fail(&error);
            // As with diff(1), 1 is for a finding.
            ExitCode::from(2)
        })),
        Some(Command::Check { output, sources, settings }) => {
            commands::check(&sources, &settings, output)
        }
        Some(Command::Stale { live, output, all, sources, settings }) => {
            commands::stale(&sources, &settings, &live, output, all)
        }
        Some(Command::Help { topic }) => help::run(topic.as_deref()).map(|()| ExitCode::SUCCESS),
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
