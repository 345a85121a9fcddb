//! The arguments that all commands share.

use std::path::PathBuf;

use clap::Args;
use clap::error::ErrorKind;

/// A dotted key and its value.
type Assignment<'a> = (&'a str, &'a str);

#[derive(Args)]
pub struct Sources {
    /// Read this file, or the .yaml, .yml and .json files under this directory, in place of stdin. Repeatable
    #[arg(short = 'f', long = "filename", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Settings {
    /// An Annotate object or a ConfigMap, in place of the functionConfig
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The namespace of objects that state none. Short for namespace=NAME
    #[arg(short, long, value_name = "NAME")]
    namespace: Option<String>,
    /// Settings by their dotted keys, which win over the config. A lone FILE is the config
    #[arg(value_name = "KEY=VALUE")]
    pub assignments: Vec<String>,
}

impl Settings {
    /// The config file and the assignments.
    pub fn split(&self) -> Result<(Option<PathBuf>, Vec<Assignment<'_>>), clap::Error> {
        let (config, words) = match (&self.config, &self.assignments[..]) {
            // kubectl's plugin directory passes the config this way.
            (None, [lone]) if !lone.contains('=') => (Some(lone.into()), &[][..]),
            (config, words) => (config.clone(), words),
        };
        let namespace = self.namespace.as_deref().map(|name| Ok(("namespace", name)));
        // With a space after `secretKey.env=`, the key itself would be the word that is quoted.
        let mut assigned = words.iter().filter_map(|word| word.split_once('='));
        if assigned.any(|(key, value)| key.starts_with("secretKey") && value.is_empty()) {
            return Err(usage("a `secretKey` setting has no value; put it right behind the `=`"));
        }
        let assignments = words.iter().map(|word| assignment(word)).chain(namespace);
        Ok((config, assignments.collect::<Result<_, _>>()?))
    }
}

fn assignment(word: &str) -> Result<Assignment<'_>, clap::Error> {
    word.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or_else(|| {
        let fix = "a config file goes after --config, and each file of manifests after its own -f";
        usage(format_args!("`{}` is not KEY=VALUE; {fix}", shown(word)))
    })
}

/// An argument as a message may quote it. An address can hold a password or a token.
pub fn shown(argument: &str) -> &str {
    if argument.contains("://") { "a URL" } else { argument }
}

/// Wrong usage, as `cause; fix`.
pub fn usage(message: impl std::fmt::Display) -> clap::Error {
    clap::Error::raw(ErrorKind::InvalidValue, message)
}
