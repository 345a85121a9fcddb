//! The function and each report, from its inputs to its exit status.

use std::path::Path;
use std::process::ExitCode;

use super::arguments::{DiffFormat, ExplainFormat, Settings, StaleFormat, usage};
use super::input::{Input, is_stdin};
use super::{Stop, outside, print, print_coloured, print_json, report};
use crate::krm::{Build, Diagnostic, Object};
use crate::pipeline::{self, Request, Response, Run};
use crate::reports::diff::Diff;
use crate::reports::explain::{Detail, Explanation};
use crate::reports::stale::{self, Stale};
use crate::reports::{count, printable};
use crate::transformers::{self, Context};
use crate::yaml::Tree;

/// Reads the config file, if there is one, and hands the request to `work`.
fn with_request(
    settings: &Settings,
    work: impl FnOnce(Request) -> Result<ExitCode, Stop>,
) -> Result<ExitCode, Stop> {
    let (path, arguments) = settings.split()?;
    let file = path.as_deref().map(Input::read).transpose()?;
    let tree = file.as_ref().map(Input::parse).transpose()?;
    let mut documents = tree.iter().flat_map(Tree::filled_documents);
    let config = documents.next();
    if let Some(file) = file.as_ref().filter(|_| config.is_none() || documents.next().is_some()) {
        return Err(file
            .blame(Diagnostic::error("a config is exactly one document; add or remove one"))
            .into());
    }
    work(Request { config, arguments: &arguments, read_outside: Some(&outside::read) })
}

/// Reads stdin, and hands `work` a run on it.
fn with_run(
    settings: &Settings,
    work: impl FnOnce(Run) -> Result<ExitCode, Stop>,
) -> Result<ExitCode, Stop> {
    with_request(settings, |request| {
        let input = Input::stdin()?;
        let tree = input.parse()?;
        work(Run::new(&mut Build::new(&tree)?, request)?)
    })
}

fn unless_failed<'r, 'a>(run: Run<'r, 'a>) -> Result<Run<'r, 'a>, Stop> {
    if run.has_failed() { Err(Stop::Failed(run.finish())) } else { Ok(run) }
}

pub fn function(settings: &Settings) -> Result<ExitCode, Stop> {
    with_request(settings, |request| {
        let input = Input::stdin()?;
        let tree = input.parse()?;
        let Response { output, diagnostics } = pipeline::respond(&tree, request);
        let status = report(&diagnostics);
        print(output.iter().flat_map(|output| output.pieces()))?;
        Ok(status)
    })
}

pub fn explain(settings: &Settings, format: ExplainFormat) -> Result<ExitCode, Stop> {
    with_run(settings, |mut run| {
        run.transform(transformers::before_checksums);
        let run = unless_failed(run)?;
        print_explanation(&run.context(), format)?;
        Ok(report(&run.finish()))
    })
}

fn print_explanation(context: &Context, format: ExplainFormat) -> Result<(), Stop> {
    let graph = context.graph()?;
    let explain = |detail| Explanation::new(context, &graph, detail);
    match format {
        ExplainFormat::Text => print_coloured(&explain(Detail::Fields)?.to_text()),
        ExplainFormat::Json => print_json(&explain(Detail::Sources)?),
        ExplainFormat::Mermaid => print([&*explain(Detail::Sources)?.to_mermaid()]),
    }
}

pub fn check(settings: &Settings) -> Result<ExitCode, Stop> {
    with_run(settings, |mut run| {
        if !run.context().objects().iter().any(Object::is_deployed) {
            return Err(Diagnostic::error(
                "the input has no Kubernetes objects; pipe the rendered manifests in",
            )
            .into());
        }
        run.spec.check = true;
        run.transform_and_verify();
        let run = unless_failed(run)?;
        let findings = run.findings();
        let mut diagnostics = run.finish();
        if let Some(first) = findings.first() {
            let found = count(findings.len(), "difference");
            let summary = format!("check found {found}; the first is {first}");
            diagnostics.insert(0, Diagnostic::error(summary));
        }
        if diagnostics.iter().any(Diagnostic::is_error) {
            let line = |finding: &Diagnostic| format!("{}\n", printable(&finding.without_fix()));
            print([&*findings.iter().map(line).collect::<String>()])?;
        } else {
            print(["All annotations are present and current.\n"])?;
        }
        Ok(report(&diagnostics))
    })
}

pub fn diff(
    settings: &Settings,
    paths: [&Path; 2],
    format: DiffFormat,
    fails_on_rollout: bool,
) -> Result<ExitCode, Stop> {
    if paths.into_iter().all(is_stdin) {
        return Err(usage("only one of OLD and NEW can be `-`").into());
    }
    with_request(settings, |request| {
        // No transformer runs, so a pull request's job needs neither the key nor the locks.
        let request = Request { read_outside: None, ..request };
        let (old, new) = (Input::read(paths[0])?, Input::read(paths[1])?);
        let trees = (old.parse()?, new.parse()?);
        let (mut old_build, mut new_build) = (build_of(&old, &trees.0)?, build_of(&new, &trees.1)?);
        let old_run = Run::new(&mut old_build, request).map_err(|error| old.blame(error))?;
        let new_run = Run::new(&mut new_build, request).map_err(|error| new.blame(error))?;
        let diff = Diff::new(&old_run.context(), &new_run.context())?;
        match format {
            DiffFormat::Text => print_coloured(&diff.to_text())?,
            DiffFormat::Json => print_json(&diff)?,
            DiffFormat::Markdown => print([&*diff.to_markdown()])?,
        }
        let fails = fails_on_rollout && diff.has_rollouts();
        Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    })
}

pub fn stale(
    settings: &Settings,
    live: &Path,
    format: StaleFormat,
    all: bool,
) -> Result<ExitCode, Stop> {
    if is_stdin(live) {
        return Err(usage("stdin is for the build; give --live a file").into());
    }
    with_run(settings, |mut run| {
        // Of all transformers, only this one changes which objects there are.
        if run.spec.versioned.is_on() {
            run.transform(transformers::before_checksums);
        }
        let run = unless_failed(run)?;
        let dump = Input::read(live)?;
        let tree = dump.parse()?;
        let mut live = build_of(&dump, &tree)?;
        live.load().and_then(|()| stale::check_dump(&live)).map_err(|error| dump.blame(error))?;
        let stale = Stale::new(&run.context(), &live.objects, all)?;
        print([&*match format {
            StaleFormat::Text => stale.to_text(),
            StaleFormat::Yaml => stale.to_yaml(),
        }])?;
        Ok(report(&stale.warnings))
    })
}

fn build_of<'a>(input: &Input, tree: &'a Tree<'a>) -> Result<Build<'a>, Diagnostic> {
    Build::new(tree).map_err(|error| input.blame(error))
}
