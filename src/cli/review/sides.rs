//! Compares the two sides of one target.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use krm_annotate::{Config, Diff, Failure, Stage, diff_renders};

use super::base::CHECKOUT_VARIABLES;
use super::workspace::Workspace;
use super::{jobs, targets};
use crate::cli::files::Manifests;
use crate::cli::input::Text;

/// Runs the command that is its argument, and fails if any part of a pipe does, where the shell can
/// tell. A render is not in the terminal's foreground, so a prompt would stop it for good. With
/// those signals ignored, the prompt fails instead.
const SHELL: &str = r#"trap '' TTIN TTOU; command set -o pipefail 2> /dev/null; eval "$1""#;

pub struct Sides<'a> {
    pub roots: [Root; 2],
    /// The command that prints a build. Without one, the files are read.
    pub render: Option<&'a str>,
    /// Whether cores are left over to render both sides of a target at once.
    pub has_spare_cores: bool,
    pub config: &'a Config<'a>,
    pub workspace: &'a Workspace,
}

/// The directory that the targets of one side are in.
pub struct Root {
    /// What messages call the side.
    pub name: &'static str,
    pub path: PathBuf,
    /// For a temporary copy of the repository: where it is, and where the real one is.
    pub copy: Option<(String, String)>,
}

/// The side that is at fault, and what it says.
type Fault = (Stage, String);

impl Sides<'_> {
    /// `target` is empty for the whole of each side.
    pub fn compare(&self, target: &Path) -> Diff {
        self.try_compare(target).unwrap_or_else(|(stage, message)| {
            // The copy is gone by the time that anyone reads this.
            let copies = self.roots.iter().filter_map(|root| root.copy.as_ref());
            Diff::failed(
                stage,
                &copies.fold(message, |text, (copy, real)| text.replace(copy, real)),
            )
        })
    }

    fn try_compare(&self, target: &Path) -> Result<Diff, Fault> {
        let [mut old, mut new] = self.builds(target)?;
        let diff = self.diff(&old, &new).map_err(|failure| {
            let stage = match (self.diff(&old, &[]), self.diff(&[], &new)) {
                (Ok(_), Ok(_)) => Stage::Comparison,
                (Ok(_), Err(_)) => Stage::New,
                (Err(_), Ok(_)) => Stage::Old,
                (Err(_), Err(_)) => Stage::Both,
            };
            (stage, failure.to_string())
        })?;
        if self.render.is_none() || !diff.may_be_unstable() {
            return Ok(diff);
        }
        let [old_again, new_again] = self.builds(target)?;
        old.extend(old_again);
        new.extend(new_again);
        self.diff(&old, &new).map_err(|failure| (Stage::Comparison, failure.to_string()))
    }

    fn diff(&self, old: &[Manifests], new: &[Manifests]) -> Result<Diff, Failure> {
        let [old, new] = [old, new].map(|side| Vec::from_iter(side.iter().map(Manifests::input)));
        diff_renders(&old, &new, self.config)
    }

    /// One for each side that has the target.
    fn builds(&self, target: &Path) -> Result<[Vec<Manifests>; 2], Fault> {
        let build = |root: &Root| {
            let is_present = targets::is_present(&root.path.join(target));
            let build = is_present.then(|| self.build(root, target));
            build.into_iter().collect::<Result<_>>().map_err(|error| format!("{error:#}"))
        };
        let [old, new] = match self.has_spare_cores {
            true => jobs::both(&self.roots, build),
            false => self.roots.each_ref().map(build),
        };
        match (old, new) {
            (Ok(old), Ok(new)) => Ok([old, new]),
            (Ok(_), Err(message)) => Err((Stage::New, message)),
            (Err(message), Ok(_)) => Err((Stage::Old, message)),
            (Err(_), Err(message)) => Err((Stage::Both, message)),
        }
    }

    fn build(&self, root: &Root, target: &Path) -> Result<Manifests> {
        let Some(render) = self.render else {
            return read_alone(&root.path, target);
        };
        let mut shell = Command::new("sh");
        shell.args(["-c", SHELL, "sh", render]).current_dir(root.path.join(target));
        CHECKOUT_VARIABLES.iter().for_each(|name| _ = shell.env_remove(name));
        let finished = self.workspace.run(&mut shell).context("cannot run the render")?;
        match (finished.status.success(), finished.stderr.as_str()) {
            (false, "") => bail!("the render ended with {}", finished.status),
            (false, stderr) => bail!("{stderr}"),
            // In a shell without `pipefail`, this is how a pipe whose first step failed ends.
            (true, stderr) if finished.stdout.is_empty() && !stderr.is_empty() => bail!("{stderr}"),
            (true, _) => Text::decode(root.name.to_owned(), finished.stdout).map(Manifests::Stream),
        }
    }
}

/// What a kustomization further up does to the files is a change of its own target.
fn read_alone(root: &Path, target: &Path) -> Result<Manifests> {
    let mut manifests = Manifests::read_under(root, &[target.to_owned()])?;
    if let Manifests::Files { neighbours, .. } = &mut manifests {
        let is_inside = |path: &Path| path.starts_with(target) && !path.iter().any(|it| it == "..");
        neighbours.retain(|file| is_inside(Path::new(&file.path)));
    }
    Ok(manifests)
}
