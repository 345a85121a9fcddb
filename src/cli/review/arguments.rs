//! The command line of `diff`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::cli::settings::{Settings, usage};

pub const DIFF_USAGE: &str = "krm-annotate diff [OPTIONS] OLD NEW [KEY=VALUE]...
       krm-annotate diff [OPTIONS] --base REF [KEY=VALUE]...";

pub const DIFF_EXAMPLES: &str = "Examples:
  krm-annotate diff live.yaml next.yaml
  krm-annotate diff --base main --targets 'overlays/*' --render 'kustomize build . | krm-annotate'
  krm-annotate diff --base main --targets 'charts/*' --render 'helm template . | krm-annotate'

Exit status: 0, or 1 under --exit-code, or 2 on an error or if a target cannot be rendered.";

#[derive(Args)]
pub struct DiffArguments {
    /// The render that is live: a file, a directory, or - for stdin
    old: Option<PathBuf>,
    /// The render to be applied: a file, a directory, or - for stdin
    new: Option<PathBuf>,
    /// In place of OLD and NEW: compare this directory with what it was at the merge base of REF and HEAD
    #[arg(long, value_name = "REF")]
    base: Option<String>,
    /// Compare each match of this pattern, on either side, as a build of its own. Repeatable
    #[arg(long, value_name = "GLOB")]
    pub targets: Vec<String>,
    /// Run this shell command in each target, and compare what it prints in place of the files
    #[arg(long, value_name = "COMMAND")]
    pub render: Option<String>,
    /// The form of the report; `markdown` is for a pull request
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: DiffFormat,
    /// Exit with 1 if pods will or may restart, or if apply will refuse a change
    #[arg(long)]
    pub exit_code: bool,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DiffFormat {
    Text,
    Json,
    Markdown,
}

/// Where the two sides are.
pub enum Origins {
    Paths([PathBuf; 2]),
    Base(String),
}

impl DiffArguments {
    pub fn take_origins(&mut self) -> Result<Origins, clap::Error> {
        let words = [self.old.take(), self.new.take()];
        let Some(reference) = self.base.take() else {
            let [Some(old), Some(new)] = words else {
                return Err(usage("diff takes two sides; give OLD and NEW, or --base REF"));
            };
            return Ok(Origins::Paths([old, new]));
        };
        // clap has taken the first two settings for OLD and NEW.
        let words = Vec::from_iter(words.iter().flatten().map(|word| word.display().to_string()));
        if let Some(word) = words.iter().find(|word| !word.contains('=')) {
            let fix = "quote each pattern of --targets, and give a config with --config";
            return Err(usage(format_args!("--base takes no path such as `{word}`; {fix}")));
        }
        self.settings.assignments.splice(0..0, words);
        Ok(Origins::Base(reference))
    }
}
