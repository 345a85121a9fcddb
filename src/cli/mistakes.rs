//! Reads the command line as people type it, and answers each mistake with one line.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory, Parser};
use krm_annotate::Focus;

use super::arguments::{self, Arguments};
use super::settings::usage;

/// The Jaro similarity above which a word is taken for a slip in a name.
const NEAR_MISS: f64 = 0.8;

pub fn read_arguments() -> Result<Arguments, clap::Error> {
    let command = Arguments::command();
    let mut words = Vec::from_iter(std::env::args_os());
    // As in `origin --help`, where the word is no command.
    if let [_, topic, help] = &mut words[..]
        && (*help == "--help" || *help == "-h")
        && topic.to_str().is_some_and(is_setting)
    {
        *help = std::mem::replace(topic, "help".into());
    }
    let subcommand = move_command_to_front(&mut words, &command);
    let arguments =
        Arguments::try_parse_from(words).map_err(|error| shortened(error, subcommand))?;
    if let Some(error) = arguments.command.as_ref().and_then(focus_without_option) {
        return Err(error);
    }
    // Any word that is no command is taken for a setting, or for the config's file.
    let words = arguments.settings.assignments.iter().take(1);
    match words.filter(|word| !word.contains('=')).find_map(|word| misplaced(word, &command)) {
        Some(error) => Err(error),
        None => Ok(arguments),
    }
}

/// kubectl's users write `-n shop explain`.
fn move_command_to_front<'a>(words: &mut [OsString], command: &'a Command) -> Option<&'a str> {
    let spellings = |option: &Arg| {
        [
            option.get_short().map(|it| format!("-{it}")),
            option.get_long().map(|it| format!("--{it}")),
        ]
    };
    let options = command.get_arguments().filter(|option| option.get_action().takes_values());
    let with_value = Vec::from_iter(options.flat_map(spellings).flatten());
    let takes_value = |word: &OsString| word == "-if" || with_value.iter().any(|it| word == &**it);
    let (at, found) = (1..words.len())
        .filter(|&at| !takes_value(&words[at - 1]))
        .find_map(|at| Some((at, command.find_subcommand(&words[at])?)))?;
    words[1..=at].rotate_right(1);
    Some(found.get_name())
}

/// kubectl's users write `trace deploy/web`, which would be taken for the config's file.
fn focus_without_option(command: &arguments::Command) -> Option<clap::Error> {
    use arguments::Command::{Explain, Trace};
    let (Explain { settings, .. } | Trace { settings, .. }) = command else { return None };
    let is_object = |word: &&String| {
        let kind = word.split('/').next().unwrap_or_default();
        !word.contains(['=', '.']) && word.parse::<Focus>().is_ok() && !Path::new(kind).exists()
    };
    let word = settings.assignments.iter().find(is_object)?;
    Some(usage(format_args!("`{word}` is no file; to ask about an object, write `--for {word}`")))
}

fn misplaced(word: &str, command: &Command) -> Option<clap::Error> {
    if Path::new(word).exists() {
        return None;
    }
    if is_setting(word) {
        let fix = format_args!("give it a value, as `krm-annotate help {word}` shows");
        return Some(usage(format_args!("`{word}` is a setting; {fix}")));
    }
    let fix = match nearest(word, command.get_subcommands().map(Command::get_name)) {
        Some(name) => format!("did you mean `krm-annotate {name}`?"),
        None if word.contains(['.', '/']) || word == "-" => return None,
        None => "`krm-annotate --help` lists them".to_owned(),
    };
    Some(usage(format_args!("`{word}` is no command; {fix}")))
}

fn is_setting(word: &str) -> bool {
    krm_annotate::json_schema()["properties"]["spec"]["properties"].get(word).is_some()
}

pub fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let scored = names.map(|name| (strsim::jaro(&word.to_lowercase(), &name.to_lowercase()), name));
    let (score, name) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score > NEAR_MISS).then_some(name)
}

/// clap's own message has several paragraphs, and a host such as kustomize shows only a line.
fn shortened(error: clap::Error, subcommand: Option<&str>) -> clap::Error {
    if matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) {
        return error;
    }
    let message = error.render().to_string();
    let first = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let cause = Vec::from_iter(first.split_whitespace()).join(" ");
    let suggestions = [ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    let fix = match suggestions.into_iter().find_map(|kind| error.get(kind)) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!(
            "see `krm-annotate {}--help`",
            subcommand.map(|it| format!("{it} ")).unwrap_or_default()
        ),
    };
    usage(format_args!("{cause}; {fix}"))
}
