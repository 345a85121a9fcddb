//! The command line of `diff`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

#[derive(Args)]
pub struct DiffArguments {
    /// The render that is live: a file, or - for stdin
    pub old: PathBuf,
    /// The render to be applied: a file, or - for stdin
    pub new: PathBuf,
    /// The form of the report; `markdown` is for a pull request
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: DiffFormat,
    /// Exit with 1 if any workload will roll
    #[arg(long)]
    pub exit_code: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DiffFormat {
    Text,
    Json,
    Markdown,
}
