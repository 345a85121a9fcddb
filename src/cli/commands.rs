//! The function and each report, from its inputs to its exit status.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use krm_annotate::{Answer, Focus, Question};

use super::arguments::{ExplainFormat, PlainFormat, StaleFormat};
use super::config::with_config;
use super::files::Manifests;
use super::in_place;
use super::input::{Text, is_stdin};
use super::output::{print, print_coloured, print_json, print_whole, report};
use super::settings::{Settings, Sources, usage};

pub fn function(sources: &Sources, settings: &Settings) -> Result<ExitCode> {
    let (output, diagnostics) = with_config(settings, |config| {
        Ok(match krm_annotate::annotate(sources.read()?.input(), config) {
            Ok(answer) => (Some(answer.value), answer.diagnostics),
            Err(failure) => (failure.resource_list, failure.diagnostics),
        })
    })?;
    let status = report(&diagnostics);
    print_whole(&output.unwrap_or_default())?;
    Ok(status)
}

pub fn function_in_place(sources: &Sources, settings: &Settings) -> Result<ExitCode> {
    if sources.has_stdin() {
        return Err(usage("-i cannot write to stdin; name the files with `-f PATH`").into());
    }
    with_config(settings, |config| {
        let manifests = sources.read()?;
        let Answer { value, diagnostics } =
            krm_annotate::annotate_in_place(manifests.input(), config)?;
        if let Manifests::Files { files, .. } = &manifests {
            in_place::write(files, &value)?;
        }
        Ok(report(&diagnostics))
    })
}

pub fn explain(
    sources: &Sources,
    settings: &Settings,
    format: ExplainFormat,
    focus: Option<Focus>,
) -> Result<ExitCode> {
    let question = Question { focus, without_checksums: format == ExplainFormat::Mermaid };
    let Answer { value, diagnostics } = with_config(settings, |config| {
        Ok(krm_annotate::explain(sources.read()?.input(), &question, config)?)
    })?;
    match format {
        ExplainFormat::Text => print_coloured(&value.to_text())?,
        ExplainFormat::Json => print_json(&value)?,
        ExplainFormat::Mermaid => print(&value.to_mermaid())?,
    }
    Ok(report(&diagnostics))
}

pub fn trace(
    sources: &Sources,
    settings: &Settings,
    format: PlainFormat,
    focus: Option<&Focus>,
) -> Result<ExitCode> {
    let Answer { value, diagnostics } = with_config(settings, |config| {
        Ok(krm_annotate::trace(sources.read()?.input(), focus, config)?)
    })?;
    match format {
        PlainFormat::Text => print_coloured(&value.to_text())?,
        PlainFormat::Json => print_json(&value)?,
    }
    Ok(report(&diagnostics))
}

pub fn check(sources: &Sources, settings: &Settings, format: PlainFormat) -> Result<ExitCode> {
    let Answer { value, diagnostics } =
        with_config(settings, |config| Ok(krm_annotate::check(sources.read()?.input(), config)?))?;
    match format {
        PlainFormat::Text => print_coloured(&value.to_text())?,
        PlainFormat::Json => print_json(&value)?,
    }
    Ok(report(&Vec::from_iter(value.error().into_iter().chain(diagnostics))))
}

pub fn stale(
    sources: &Sources,
    settings: &Settings,
    live: &Path,
    format: StaleFormat,
    all: bool,
) -> Result<ExitCode> {
    if is_stdin(live) && sources.has_stdin() {
        return Err(usage("stdin is for the build; give --live a file").into());
    }
    let Answer { value, diagnostics } = with_config(settings, |config| {
        let (build, live) = (sources.read()?, Text::read(live)?);
        Ok(krm_annotate::stale(build.input(), live.input(), all, config)?)
    })?;
    print(&match format {
        StaleFormat::Text => value.to_text(),
        StaleFormat::Yaml => value.to_yaml(),
    })?;
    Ok(report(&diagnostics))
}
