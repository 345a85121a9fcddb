//! The function and each report, from its inputs to its exit status.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use krm_annotate::{Answer, Code, Config, Diagnostic, printable};

use super::arguments::{ExplainFormat, Settings, StaleFormat, usage};
use super::input::{Text, is_stdin};
use super::output::{print, print_coloured, print_json, report};
use super::system::System;

/// Reads the config file, if there is one, and hands the config to `work`.
pub fn with_config<T>(settings: &Settings, work: impl FnOnce(&Config) -> Result<T>) -> Result<T> {
    let (path, assignments) = settings.split()?;
    let file = path.as_deref().map(Text::read).transpose()?;
    let config = file.as_ref().map(|file| Config::new(file.input())).unwrap_or_default();
    let config =
        assignments.into_iter().fold(config, |config, (key, value)| config.set(key, value));
    work(&config.within(&System))
}

pub fn function(settings: &Settings) -> Result<ExitCode> {
    let (output, diagnostics) = with_config(settings, |config| {
        Ok(match krm_annotate::annotate(Text::stdin()?.input(), config) {
            Ok(answer) => (Some(answer.value), answer.diagnostics),
            Err(failure) => (failure.resource_list, failure.diagnostics),
        })
    })?;
    let status = report(&diagnostics);
    print(&output.unwrap_or_default())?;
    Ok(status)
}

pub fn explain(settings: &Settings, format: ExplainFormat) -> Result<ExitCode> {
    let Answer { value, diagnostics } =
        with_config(settings, |config| Ok(krm_annotate::explain(Text::stdin()?.input(), config)?))?;
    match format {
        ExplainFormat::Text => print_coloured(&value.to_text())?,
        ExplainFormat::Json => print_json(&value)?,
        ExplainFormat::Mermaid => print(&value.to_mermaid())?,
    }
    Ok(report(&diagnostics))
}

pub fn check(settings: &Settings) -> Result<ExitCode> {
    let Answer { value: findings, mut diagnostics } =
        with_config(settings, |config| Ok(krm_annotate::check(Text::stdin()?.input(), config)?))?;
    if let Some(first) = findings.first() {
        let plural = if findings.len() == 1 { "" } else { "s" };
        let cause = format_args!(
            "check found {} difference{plural}; the first is {}",
            findings.len(),
            first.without_fix()
        );
        diagnostics.insert(0, Diagnostic::new(Code::CheckFailed, cause, &first.fix));
        let line =
            |finding: &Diagnostic| format!("{}\n", printable(&finding.without_fix().to_string()));
        print(&findings.iter().map(line).collect::<String>())?;
    } else {
        print("All annotations are present and current.\n")?;
    }
    Ok(report(&diagnostics))
}

pub fn stale(settings: &Settings, live: &Path, format: StaleFormat, all: bool) -> Result<ExitCode> {
    if is_stdin(live) {
        return Err(usage("stdin is for the build; give --live a file").into());
    }
    let Answer { value, diagnostics } = with_config(settings, |config| {
        let (build, live) = (Text::stdin()?, Text::read(live)?);
        Ok(krm_annotate::stale(build.input(), live.input(), all, config)?)
    })?;
    print(&match format {
        StaleFormat::Text => value.to_text(),
        StaleFormat::Yaml => value.to_yaml(),
    })?;
    Ok(report(&diagnostics))
}
