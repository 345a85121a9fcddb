//! The report on two builds.

use foldhash::HashSet;

use super::run::Run;
use super::{Config, Failure, Input};
use crate::graph::Model;
use crate::krm::{Code, Diagnostic, Object, Parsed, paths};
use crate::reports::{Diff, Noise, Texts};
use crate::tools::kustomization::{self, Kustomization};
use crate::yaml;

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
    let (old, new) = (old.first(), new.first());
    Ok(with_models([old, new], config, |old_model, new_model| {
        let mut diff = Diff::new(old_model, new_model, &noise)?;
        diff.add_undeployed(old_model, new_model);
        if let Some((old, new)) = old.zip(new) {
            diff.add_unrendered(&unrendered(old, old_model)?, &unrendered(new, new_model)?);
        }
        Ok(diff)
    })?)
}

/// The files that gave no object for the cluster.
fn unrendered<'a>(input: &Input<'a>, model: &Model) -> Result<Texts<'a>, Diagnostic> {
    let files = input.file_list();
    let read: HashSet<_> = files.iter().map(|file| paths::joined("", &file.path)).collect();
    for file in files.iter().filter(|file| kustomization::is_named_so(&file.path)) {
        let listed = yaml::parse(&file.text).map(|tree| Kustomization::read(&file.path, &tree));
        if let Some(data) = listed.iter().flat_map(|it| &it.data).find(|it| !read.contains(*it)) {
            let cause =
                format_args!("it generates config from {data}, and a change there would not show");
            return Err(Diagnostic::new(Code::KustomizeInput, cause, "compare renders")
                .in_input(&file.path));
        }
    }
    let manifests: HashSet<_> = model.deployed().filter_map(Object::file).collect();
    let others = files.iter().filter(|file| !manifests.contains(file.path.as_str()));
    let inside =
        |path: &'a str| path.strip_prefix(input.name).unwrap_or(path).trim_start_matches('/');
    Ok(others.map(|file| (inside(&file.path), file.text.as_str())).collect())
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
    input.map_or(Ok(Parsed::default()), |input| input.parse())
}

fn start<'a>(
    input: Option<&Input>,
    parsed: &'a Parsed<'a>,
    config: &Config<'a>,
) -> Result<Run<'a>, Diagnostic> {
    let blame = |error| input.into_iter().fold(error, |error, input| input.blame(error));
    Run::new(parsed, config, &[]).map_err(blame)
}
