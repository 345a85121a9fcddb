//! For `--targets`: the builds that the patterns match on either side.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use glob::{MatchOptions, Pattern};
use krm_annotate::Input;

use crate::cli::files::is_manifest;

/// The paths from `roots` that match, in order.
///
/// A render runs in a directory. So where there is one, a pattern that ends in the name of a file,
/// as `**/Chart.yaml` does, means the directories that have it, and other files are no targets.
pub fn find(patterns: &[String], roots: [&Path; 2], is_rendered: bool) -> Result<Vec<PathBuf>> {
    let mut targets = BTreeSet::new();
    for pattern in patterns {
        let mut found = Vec::new();
        for root in roots {
            let matched = matches(pattern, root, is_rendered);
            found.extend(matched.with_context(|| format!("--targets '{pattern}'"))?);
        }
        if found.is_empty() {
            let wanted = if is_rendered { "directory" } else { "directory or manifest" };
            bail!(
                "--targets '{pattern}' matches no {wanted} on either side; write it as a path \
                 from the directory that is compared, and quote it"
            );
        }
        targets.extend(found);
    }
    Ok(Vec::from_iter(targets))
}

fn matches(pattern: &str, root: &Path, is_rendered: bool) -> Result<Vec<PathBuf>> {
    let relative = relative(pattern)?;
    let last = relative.file_name().unwrap_or_default().to_string_lossy();
    let names_a_file = Pattern::escape(&last) == last;
    let root = std::path::absolute(root)?;
    let whole = Path::new(&Pattern::escape(&root.to_string_lossy())).join(&relative);
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let paths = glob::glob_with(&whole.to_string_lossy(), options)
        .map_err(|error| anyhow!("{}; use `*`, `**`, `?` and `[abc]`", error.msg))?;
    let mut found = Vec::new();
    for path in paths {
        let path = path?;
        let target = match path.is_dir() {
            true => Some(&*path),
            false if pattern.ends_with('/') => None,
            false if is_rendered || describes_directory(&path) => {
                path.parent().filter(|_| names_a_file)
            }
            false => Some(&*path).filter(|path| names_a_file || is_manifest(path)),
        };
        if let Some(target) = target.filter(|target| is_present(target)) {
            found.push(target.strip_prefix(&root)?.to_owned());
        }
    }
    Ok(found)
}

/// A pattern that led out of the sides could reach one place from both, and so find no change.
fn relative(pattern: &str) -> Result<PathBuf> {
    let parts = Path::new(pattern).components().filter(|part| *part != Component::CurDir);
    if !parts.clone().all(|part| matches!(part, Component::Normal(_))) {
        bail!("it leads out of the directory that is compared; start from a directory above");
    }
    Ok(parts.collect())
}

/// Whether it is a kustomization or a chart's `Chart.yaml`.
fn describes_directory(file: &Path) -> bool {
    Input::NEIGHBOURS.iter().any(|name| file.ends_with(name))
}

/// git has no empty directories, so one that is left in a checkout is a target that was deleted.
pub fn is_present(target: &Path) -> bool {
    let mut entries = walkdir::WalkDir::new(target).into_iter();
    target.exists() && entries.any(|entry| !entry.is_ok_and(|entry| entry.file_type().is_dir()))
}
