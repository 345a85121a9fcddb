//! The command line.

use std::path::{Path, PathBuf};

use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

use super::review::arguments::DiffArguments;
use super::settings::{Settings, Sources, usage};

/// The generated one would not show that the manifests come on stdin.
const USAGE: &str = "krm-annotate [OPTIONS] [KEY=VALUE]... < MANIFESTS
       krm-annotate [OPTIONS] [KEY=VALUE]... -f PATH [-i]
       krm-annotate <COMMAND>";

/// The Jaro similarity above which a word is taken for a slip in a subcommand's name.
const NEAR_MISS: f64 = 0.8;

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
    pub sources: Sources,
    /// Write the files that change back, and print nothing
    #[arg(short, long)]
    pub in_place: bool,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show which sources and keys feed each workload
    Explain {
        /// The form of the report
        #[arg(short, long, value_name = "FORMAT", default_value = "text")]
        output: ExplainFormat,
        #[command(flatten)]
        sources: Sources,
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
    /// Fail if the annotations are missing or outdated
    Check {
        #[command(flatten)]
        sources: Sources,
        #[command(flatten)]
        settings: Settings,
    },
    /// List live objects that have our owner but are not in the build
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
        sources: Sources,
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

impl Arguments {
    pub fn read() -> Result<Self, clap::Error> {
        let arguments = Self::try_parse()?;
        // Any word that is no command is taken for a setting, or for the config's file.
        let words = &arguments.settings.assignments;
        let unknown = words.iter().find(|word| !word.contains('=') && !Path::new(word).is_file());
        match unknown.and_then(|word| Some((word, command_like(word)?))) {
            Some((word, name)) if *word == name => Err(usage(format_args!(
                "a command must come first; write `krm-annotate {name} ...`"
            ))),
            Some((word, name)) => Err(usage(format_args!(
                "`{word}` is no command; did you mean `krm-annotate {name}`?"
            ))),
            None => Ok(arguments),
        }
    }
}

fn command_like(word: &str) -> Option<String> {
    let command = Arguments::command();
    let names = command.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    let scored = names.map(|name| (strsim::jaro(word, name), name));
    let (score, name) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score > NEAR_MISS).then(|| name.to_owned())
}
