//! The entries for what restarts pods in every render.

use super::cause::Cause;
use super::pairs::Name;
use super::report::Finding;
use super::sources::SourceEdit;

const LISTED_READERS: usize = 5;
const EVERY_DEPLOY: &str = "at every deploy, unless the deployer keeps the old value";

/// `readers` restart for the source's random keys.
pub fn of_source(edit: &SourceEdit, readers: &[Name]) -> Finding {
    let (name, keys) =
        (edit.name(), Vec::from_iter(edit.random_keys.iter().map(ToString::to_string)));
    let mut causes = causes_of_keys(edit);
    let mut rolls = Cause::new("the pods of");
    for (index, reader) in readers.iter().take(LISTED_READERS).enumerate() {
        rolls = if index == 0 { rolls } else { rolls.words(",") }.name(reader.without_namespace());
    }
    if readers.len() > LISTED_READERS {
        rolls = rolls.words(format!("and {} more", readers.len() - LISTED_READERS));
    }
    causes.push(rolls.words("roll").words(EVERY_DEPLOY));
    let globs = Vec::from_iter(keys.iter().map(|key| quoted(key))).join(", ");
    let entry = format!("{{kind: {}, name: {}, keys: [{globs}]}}", name.kind, quoted(name.name));
    let fix = Cause::new("give it a fixed value, or add").name(entry);
    causes.push(fix.words("to configChecksum.ignoreSources"));
    Finding { keys, ..Finding::new(name.to_owned(), causes) }
}

pub fn causes_of_keys(edit: &SourceEdit) -> Vec<Cause> {
    let cause = |key| Cause::new("key").name(key).words("is different in every render");
    edit.random_keys.iter().map(cause).collect()
}

/// For fields such as a chart's own checksum, on which `ignoreSources` has no bearing.
pub fn of_fields(name: Name, labels: Vec<String>) -> Finding {
    let cause = |label| Cause::about(label).words("is different in every render");
    let mut causes = Vec::from_iter(labels.iter().map(cause));
    causes.push(Cause::new("its pods roll").words(EVERY_DEPLOY));
    causes.push(Cause::new(
        "only a fixed value stops that, as krm-annotate does not write this field",
    ));
    Finding { keys: labels, ..Finding::new(name.to_owned(), causes) }
}

/// As a string in YAML's flow style.
fn quoted(text: &str) -> String {
    let is_plain = text.chars().all(|next| next.is_ascii_alphanumeric() || "-._".contains(next));
    match is_plain && text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        true => text.to_owned(),
        false => serde_json::Value::from(text).to_string(),
    }
}
