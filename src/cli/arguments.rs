//! The command line.

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use super::review::arguments::DiffArguments;

/// A dotted key and its value.
type Assignment<'a> = (&'a str, &'a str);

/// The generated one would not show that the manifests come on stdin.
const USAGE: &str = "krm-annotate [OPTIONS] [KEY=VALUE]... < MANIFESTS
       krm-annotate <COMMAND>";

/// The Jaro similarity above which a word is taken for a slip in a subcommand's name.
const NEAR_MISS: f64 = 0.85;

/// Annotates Kubernetes manifests, and changes no other byte of them.
///
/// Reads a ResourceList or a stream of YAML or JSON on stdin, and writes the same form to stdout.
#[derive(Parser)]
#[command(name = "krm-annotate", version, args_conflicts_with_subcommands = true)]
#[command(override_usage = USAGE, after_help = include_str!("help.txt"))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show which sources and keys feed each workload on stdin
    Explain {
        /// The form of the report
        #[arg(short, long, value_name = "FORMAT", default_value = "text")]
        output: ExplainFormat,
        #[command(flatten)]
        settings: Settings,
    },
    /// Show which workloads will roll between two renders, and why
    Diff {
        #[command(flatten)]
        arguments: DiffArguments,
        #[command(flatten)]
        settings: Settings,
    },
    /// Fail if the annotations on stdin are missing or outdated
    Check {
        #[command(flatten)]
        settings: Settings,
    },
    /// List live objects that have our owner but are not in the build on stdin
    Stale {
        /// The output of `kubectl get -o yaml`
        #[arg(long, value_name = "FILE")]
        live: PathBuf,
        /// The form of the report; `yaml` is for `kubectl delete -f -`
        #[arg(short, long, value_name = "FORMAT", default_value = "text")]
        output: StaleFormat,
        /// Also list cluster-scoped objects, volume claims and objects marked not to be pruned
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        settings: Settings,
    },
    /// Print the config's JSON Schema
    Schema,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ExplainFormat {
    Text,
    Json,
    Mermaid,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum StaleFormat {
    Text,
    Yaml,
}

#[derive(Args)]
pub struct Settings {
    /// An Annotate object or a ConfigMap, in place of the functionConfig
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Settings by their dotted keys, which win over the config. A lone FILE is the config
    #[arg(value_name = "KEY=VALUE")]
    assignments: Vec<String>,
}

impl Settings {
    /// The config file and the assignments.
    pub fn split(&self) -> Result<(Option<PathBuf>, Vec<Assignment<'_>>), clap::Error> {
        match (&self.config, &self.assignments[..]) {
            // kubectl's plugin directory passes the config this way.
            (None, [lone]) if !lone.contains('=') => Ok((Some(config_path(lone)?), Vec::new())),
            (config, words) => {
                let assignments = words.iter().map(|word| assignment(word));
                Ok((config.clone(), assignments.collect::<Result<_, _>>()?))
            }
        }
    }
}

fn config_path(word: &str) -> Result<PathBuf, clap::Error> {
    match subcommand_like(word).filter(|_| !Path::new(word).is_file()) {
        Some(name) => Err(usage(format_args!(
            "`{word}` is no config file; did you mean `krm-annotate {name}`?"
        ))),
        None => Ok(word.into()),
    }
}

fn assignment(word: &str) -> Result<Assignment<'_>, clap::Error> {
    word.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or_else(|| {
        let fix = match subcommand_like(word) {
            Some(name) => format!("a subcommand must come first, as in `krm-annotate {name}`"),
            None => "a config file goes after --config, and manifests go to stdin".to_owned(),
        };
        usage(format_args!("`{word}` is not KEY=VALUE; {fix}"))
    })
}

fn subcommand_like(word: &str) -> Option<String> {
    let command = Arguments::command();
    let mut names = command.get_subcommands().map(clap::Command::get_name);
    names.find(|name| strsim::jaro(word, name) > NEAR_MISS).map(str::to_owned)
}

pub fn usage(message: impl std::fmt::Display) -> clap::Error {
    Arguments::command().error(ErrorKind::InvalidValue, message)
}
