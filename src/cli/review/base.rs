//! For `--base`: the repository as it was at the merge base, in a temporary directory.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail};

use super::workspace::Workspace;

/// A git hook is given these. They would point a command in the copy at the user's own checkout.
pub const CHECKOUT_VARIABLES: [&str; 4] =
    ["GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

/// How `git ls-tree` starts the line of a submodule.
const SUBMODULE: &str = "160000 commit ";

/// A copy of the repository at another commit.
pub struct Base {
    pub root: PathBuf,
    /// The top of the checkout that it is a copy of.
    pub original: String,
    /// What stands for the working directory there. It need not exist.
    pub here: PathBuf,
}

impl Base {
    /// At the merge base of `reference` and `HEAD`.
    pub fn check_out(reference: &str, workspace: &Workspace) -> Result<Self> {
        let git = Git { directory: Path::new("."), workspace };
        let top = git.ask(&["rev-parse", "--show-toplevel"]).map_err(|error| {
            anyhow!("--base: {error:#}; run it in a git repository, or give OLD and NEW instead")
        })?;
        let commit = git.merge_base(reference)?;
        // The same name, as a render may take a release's name from its directory.
        let name = Path::new(&top).file_name().unwrap_or("repository".as_ref());
        let root = workspace.temporary_directory()?.join(name);
        Git { directory: Path::new(&top), workspace }
            .copy(&commit, &root)
            .map_err(|error| anyhow!("--base: {error:#}; fetch all of commit {commit}"))?;
        Ok(Self { here: root.join(git.ask(&["rev-parse", "--show-prefix"])?), root, original: top })
    }
}

#[derive(Clone, Copy)]
struct Git<'a> {
    directory: &'a Path,
    workspace: &'a Workspace,
}

impl Git<'_> {
    fn ask(self, arguments: &[&str]) -> Result<String> {
        let mut git = Command::new("git");
        git.args(arguments).current_dir(self.directory);
        CHECKOUT_VARIABLES.iter().for_each(|name| _ = git.env_remove(name));
        let finished = self.workspace.run(&mut git).context("cannot run git")?;
        if !finished.status.success() {
            bail!("git says: {}", finished.stderr.lines().next().unwrap_or_default());
        }
        Ok(String::from_utf8_lossy(&finished.stdout).trim_end_matches('\n').to_owned())
    }

    fn commit(self, reference: &str) -> Option<String> {
        let commit = format!("{reference}^{{commit}}");
        self.ask(&["rev-parse", "--verify", "--end-of-options", &commit]).ok()
    }

    fn merge_base(self, reference: &str) -> Result<String> {
        let Some(commit) = self.commit(reference) else {
            if self.commit(&format!("origin/{reference}")).is_some() {
                bail!("--base: there is no local `{reference}`; use `--base origin/{reference}`");
            }
            bail!(
                "--base: git knows no commit `{reference}`; check the name, or fetch it \
                 (`fetch-depth: 0` in GitHub Actions)"
            );
        };
        if let Ok(base) = self.ask(&["merge-base", &commit, "HEAD"]) {
            return Ok(base);
        }
        if self.ask(&["rev-parse", "--is-shallow-repository"])? == "true" {
            bail!(
                "--base: this clone is too shallow to hold the merge base of `{reference}` and \
                 HEAD; run `git fetch --unshallow` (`fetch-depth: 0` in GitHub Actions, \
                 `GIT_DEPTH: 0` in GitLab)"
            );
        }
        bail!("--base: `{reference}` and HEAD share no history; name the branch to merge into")
    }

    /// Makes a linked work tree that the repository has no record of, so nothing is written
    /// there. Unlike `git archive`, that has every file, and a render can run git in it.
    fn copy(self, commit: &str, root: &Path) -> Result<()> {
        let shared = self.ask(&["rev-parse", "--path-format=absolute", "--git-common-dir"])?;
        let own = root.join(".git");
        fs::create_dir_all(&own)?;
        fs::write(own.join("commondir"), shared + "\n")?;
        fs::write(own.join("HEAD"), format!("{commit}\n"))?;
        let copy = Git { directory: root, ..self };
        let settings = ["-c", "core.fsmonitor=false", "-c", "submodule.recurse=false"];
        copy.ask(&[&settings[..], &["read-tree", "--reset", "-u", commit]].concat())?;
        if root.join(".gitmodules").exists() {
            self.copy_submodules(commit, root)?;
        }
        Ok(())
    }

    /// Those that are not checked out here stay empty there too.
    fn copy_submodules(self, commit: &str, root: &Path) -> Result<()> {
        let entries = self.ask(&["ls-tree", "-r", "-z", commit])?;
        let submodules =
            entries.split('\0').filter_map(|line| line.strip_prefix(SUBMODULE)?.split_once('\t'));
        for (commit, path) in submodules {
            let directory = &self.directory.join(path);
            if directory.join(".git").exists() {
                Git { directory, ..self }
                    .copy(commit, &root.join(path))
                    .with_context(|| format!("submodule {path}"))?;
            }
        }
        Ok(())
    }
}
