//! The `diff` command: two renders, or every target of a repository.

pub mod arguments;
mod base;
#[cfg(unix)]
mod interrupt;
mod jobs;
mod sides;
mod targets;
mod workspace;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use krm_annotate::{Code, Config, Diagnostic, Diff, Failure};

use self::arguments::{DiffArguments, DiffFormat, Origins};
use self::base::Base;
use self::sides::{Root, Sides};
use self::workspace::Workspace;
use super::config::with_config;
use super::files::Manifests;
use super::input::{Text, is_stdin};
use super::output::{print, print_coloured, print_json};
use super::settings::usage;

pub fn run(mut arguments: DiffArguments) -> Result<ExitCode> {
    let origins = arguments.take_origins()?;
    let diff = with_config(&arguments.settings, |config| {
        config.validate()?;
        match &origins {
            Origins::Paths(paths) if arguments.targets.is_empty() && arguments.render.is_none() => {
                compare_two(paths, config)
            }
            _ => review(&origins, &arguments, config),
        }
    })?;
    match arguments.output {
        DiffFormat::Text => print_coloured(&diff.to_text())?,
        DiffFormat::Json => print_json(&diff)?,
        DiffFormat::Markdown => print(&diff.to_markdown())?,
    }
    if diff.has_failures() {
        let (cause, fix) = ("not every target could be compared", "the report has the causes");
        return Err(Failure::from(Diagnostic::new(Code::RenderFailed, cause, fix)).into());
    }
    Ok(ExitCode::from(u8::from(arguments.exit_code && diff.is_disruptive())))
}

fn compare_two([old, new]: &[PathBuf; 2], config: &Config) -> Result<Diff> {
    if is_stdin(old) && is_stdin(new) {
        return Err(usage("only one of OLD and NEW can be `-`").into());
    }
    let read = |path: &PathBuf| match path.is_dir() {
        true => Manifests::read(std::slice::from_ref(path)),
        false => Text::read(path).map(Manifests::Stream),
    };
    Ok(krm_annotate::diff(read(old)?.input(), read(new)?.input(), config)?)
}

fn review(origins: &Origins, arguments: &DiffArguments, config: &Config) -> Result<Diff> {
    let workspace = &Workspace::new().context("cannot watch for an interrupt")?;
    let roots = roots(origins, workspace)?;
    let render = arguments.render.as_deref();
    let paths = roots.each_ref().map(|root| root.path.as_path());
    let targets =
        coded(Code::InvalidTargets, targets::find(&arguments.targets, paths, render.is_some()))?;
    let has_spare_cores = targets.len() < jobs::cores();
    let sides = Sides { roots, render, has_spare_cores, config, workspace };
    if targets.is_empty() {
        return Ok(sides.compare(Path::new("")));
    }
    let reports = jobs::map(&targets, |target| {
        let name = if target.as_os_str().is_empty() { Path::new(".") } else { target };
        sides.compare(target).of_target(&name.to_string_lossy())
    });
    Ok(reports.into_iter().collect())
}

fn roots(origins: &Origins, workspace: &Workspace) -> Result<[Root; 2]> {
    let (old, new, copy) = match origins {
        Origins::Base(reference) => {
            let base = coded(Code::InvalidBase, Base::check_out(reference, workspace))?;
            (base.here, PathBuf::from("."), Some((base.root.display().to_string(), base.original)))
        }
        Origins::Paths([old, new]) => match [old, new].into_iter().find(|path| !path.is_dir()) {
            Some(path) => {
                let path = path.display();
                let fix = "--targets and --render take two directories, or --base";
                let cause = format_args!("{path} is no directory");
                return Err(Failure::from(Diagnostic::new(Code::InvalidTargets, cause, fix)).into());
            }
            None => (old.clone(), new.clone(), None),
        },
    };
    Ok([Root { name: "OLD", path: old, copy }, Root { name: "NEW", path: new, copy: None }])
}

/// For errors that read `cause; fix`.
fn coded<T>(code: Code, result: Result<T>) -> Result<T, Failure> {
    result.map_err(|error| Diagnostic::from_error(code, format_args!("{error:#}")).into())
}
