//! The report on two builds.

use super::run::Run;
use super::{Config, Failure, Input};
use crate::graph::Model;
use crate::krm::{Diagnostic, Parsed};
use crate::reports::{Diff, Noise};

/// Which workloads will roll between two renders, and why. No transformer runs, so this needs
/// neither the key nor the locks.
///
/// ```
/// let old = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, \
///            spec: {template: {spec: {containers: [{name: web, image: 'web:1'}]}}}}";
/// let new = old.replace("web:1", "web:2");
///
/// let diff = krm_annotate::diff(old, &*new, &Default::default())?;
/// assert!(diff.is_disruptive());
/// assert!(diff.to_markdown().starts_with("### 1 workload will roll"));
/// # Ok::<(), krm_annotate::Failure>(())
/// ```
pub fn diff<'a>(
    old: impl Into<Input<'a>>,
    new: impl Into<Input<'a>>,
    config: &Config,
) -> Result<Diff, Failure> {
    diff_renders(&[old.into()], &[new.into()], config)
}

/// Like [`diff`], for sides that were each rendered up to twice. A side with no render has no
/// objects. What differs between the two renders of each side is reported as unstable.
pub fn diff_renders(old: &[Input], new: &[Input], config: &Config) -> Result<Diff, Failure> {
    let noise = match (old, new) {
        ([old, old_again, ..], [new, new_again, ..]) => {
            let of_old = with_models([Some(old), Some(old_again)], config, Noise::new)?;
            with_models([Some(new), Some(new_again)], config, Noise::new)?.shared_with(&of_old)
        }
        _ => Noise::default(),
    };
    Ok(with_models([old.first(), new.first()], config, |old, new| Diff::new(old, new, &noise))?)
}

fn with_models<T>(
    [first, second]: [Option<&Input>; 2],
    config: &Config,
    work: impl FnOnce(&Model, &Model) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let parsed = (parse(first)?, parse(second)?);
    let runs = (start(first, &parsed.0, config)?, start(second, &parsed.1, config)?);
    work(&runs.0.model(), &runs.1.model())
}

fn parse<'a>(input: Option<&Input<'a>>) -> Result<Parsed<'a>, Diagnostic> {
    input.map_or(Ok(Parsed { parts: Vec::new(), notes: Vec::new() }), |input| input.parse())
}

fn start<'a>(
    input: Option<&Input>,
    parsed: &'a Parsed<'a>,
    config: &Config<'a>,
) -> Result<Run<'a>, Diagnostic> {
    let blame = |error| input.into_iter().fold(error, |error, input| input.blame(error));
    Run::new(parsed, config, &[]).map_err(blame)
}
