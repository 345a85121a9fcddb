//! The `diff` command.

pub mod arguments;

use std::process::ExitCode;

use anyhow::Result;

use self::arguments::{DiffArguments, DiffFormat};
use super::config::with_config;
use super::input::{Text, is_stdin};
use super::output::{print, print_coloured, print_json};
use super::settings::{Settings, usage};

pub fn run(arguments: &DiffArguments, settings: &Settings) -> Result<ExitCode> {
    let DiffArguments { old, new, output, exit_code } = arguments;
    if is_stdin(old) && is_stdin(new) {
        return Err(usage("only one of OLD and NEW can be `-`").into());
    }
    let diff = with_config(settings, |config| {
        let (old, new) = (Text::read(old)?, Text::read(new)?);
        Ok(krm_annotate::diff(old.input(), new.input(), config)?)
    })?;
    match output {
        DiffFormat::Text => print_coloured(&diff.to_text())?,
        DiffFormat::Json => print_json(&diff)?,
        DiffFormat::Markdown => print(&diff.to_markdown())?,
    }
    Ok(ExitCode::from(u8::from(*exit_code && diff.has_rollouts())))
}
