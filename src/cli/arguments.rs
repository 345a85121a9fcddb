//! The command line.

use std::path::PathBuf;

use clap::{ColorChoice, Parser, Subcommand, ValueEnum};
use krm_annotate::Focus;

use super::review::arguments::{DIFF_EXAMPLES, DIFF_USAGE, DiffArguments};
use super::settings::{Settings, Sources};

/// The generated one would not show that the manifests come on stdin.
const USAGE: &str = "krm-annotate [OPTIONS] [KEY=VALUE]... < MANIFESTS
       krm-annotate [OPTIONS] [KEY=VALUE]... -f PATH [-i]
       krm-annotate <COMMAND>";

const TRACE_HELP: &str = "Feed it a namespace, and give it the config of the build:
  kubectl get deploy,sts,ds,rs,controllerrevisions,pods,cm,secrets -n NAMESPACE \\
    -o json --show-managed-fields | krm-annotate trace";

/// Annotates Kubernetes manifests, and changes no other byte of them.
///
/// Reads a ResourceList or a stream of YAML or JSON on stdin or from -f, and writes the same form to stdout.
#[derive(Parser)]
#[command(name = "krm-annotate", version, args_conflicts_with_subcommands = true)]
#[command(disable_help_subcommand = true)]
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
    /// When to colour reports and messages
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    pub color: ColorChoice,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show which sources and keys feed each workload
    Explain {
        /// The form of the report
        #[arg(short, long, value_name = "FORMAT", default_value = "text")]
        output: ExplainFormat,
        /// Only who uses this ConfigMap or Secret, or what feeds this workload or Pod. Takes `*`
        #[arg(long = "for", value_name = "KIND/NAME")]
        focus: Option<Focus>,
        #[command(flatten)]
        sources: Sources,
        #[command(flatten)]
        settings: Settings,
    },
    /// Show which workloads will roll between two renders, and why
    #[command(override_usage = DIFF_USAGE, after_help = DIFF_EXAMPLES)]
    Diff(DiffArguments),
    /// Fail if the annotations are missing or outdated
    Check {
        /// The form of the report
        #[arg(short, long, value_name = "FORMAT", default_value = "text")]
        output: PlainFormat,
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
    /// Show what runs in a cluster, where it is from, and why it restarted
    #[command(after_help = TRACE_HELP)]
    Trace {
        /// The form of the report
        #[arg(short, long, value_name = "FORMAT", default_value = "text")]
        output: PlainFormat,
        /// Only this workload, the workload of this Pod, or those that use this ConfigMap or Secret. Takes `*`
        #[arg(long = "for", value_name = "KIND/NAME")]
        focus: Option<Focus>,
        #[command(flatten)]
        sources: Sources,
        #[command(flatten)]
        settings: Settings,
    },
    /// Print the config's JSON Schema
    Schema,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Explain a command or a setting, as in `help diff` or `help origin`. `help config` lists the settings
    Help { topic: Option<String> },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ExplainFormat {
    Text,
    Json,
    Mermaid,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PlainFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum StaleFormat {
    Text,
    Yaml,
}
