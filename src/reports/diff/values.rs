//! The few values that a report shows: images, versions, tags, revisions and replicas.
//! Any other may be a password.

use super::cause::Cause;
use super::fields::{self, Difference};
use crate::krm::url;
use crate::yaml::{self, Step, Value};

/// A field is shown if its name is one of these, or ends in one as a word of its own.
const SHOWN: [&str; 16] = [
    "branch",
    "chart",
    "commit",
    "constraints",
    "digest",
    "image",
    "image name",
    "instances",
    "replica count",
    "replicas",
    "revision",
    "semver",
    "tag",
    "tags",
    "version",
    "versions",
];
/// Nothing is shown below a field with a word in its name that ends in one of these, or its plural.
const PRIVATE: [&str; 11] = [
    "annotation",
    "auth",
    "credential",
    "env",
    "environment",
    "key",
    "passwd",
    "password",
    "secret",
    "substitute",
    "token",
];
/// Where Argo CD and others keep a chart's values, as YAML in a string.
const EMBEDDED: [&str; 3] = ["values", "valuesContent", "helmValues"];
const LONGEST_VALUE: usize = 300;

/// A cause for each field, those with values first.
pub fn causes<'d, 'a: 'd>(differences: impl IntoIterator<Item = &'d Difference<'a>>) -> Vec<Cause> {
    let mut causes = Vec::new();
    for difference in differences {
        match within_text(difference) {
            Some(inner) => causes.extend(inner),
            None => causes.push(describe(difference)),
        }
    }
    causes.sort_by_key(|cause| !cause.has_value());
    causes
}

pub fn describe(difference: &Difference) -> Cause {
    of_field(Cause::about(&difference.label), &difference.field, difference)
}

fn of_field(subject: Cause, field: &[Step], difference: &Difference) -> Cause {
    let mut keys = Vec::from_iter(field.iter().filter_map(Step::as_key));
    // A parameter of a chart has the path that it sets for its name.
    if keys.ends_with(&["parameters", "value"]) {
        keys.pop();
        let name = difference.label.rsplit('[').next().and_then(|it| it.strip_suffix("].value"));
        keys.extend(name.unwrap_or_default().split('.'));
    }
    match is_shown(&keys) {
        true => with_values(subject, difference),
        false => subject.words(difference.change.verb()),
    }
}

/// `SUBJECT changed from 1 to 2`.
pub fn with_values(subject: Cause, difference: &Difference) -> Cause {
    let (old, new, change) = (difference.old, difference.new, difference.change);
    match (shown(old), shown(new)) {
        (Some(was), Some(is)) if was != is => {
            subject.words("changed from").value(was).words("to").value(is)
        }
        (Some(_), Some(is)) if old.text() != new.text() => {
            subject.words("changed only in the credentials for").value(is)
        }
        (None, Some(is)) if old.is_null() => subject.words("was set to").value(is),
        (Some(was), None) if new.is_null() => subject.words("was removed, and was").value(was),
        _ => subject.words(change.verb()),
    }
}

fn shown(value: Value) -> Option<String> {
    let text = value.text().filter(|text| text.len() <= LONGEST_VALUE && !text.contains('\n'))?;
    Some(url::image_without_credentials(text))
}

fn is_shown(keys: &[&str]) -> bool {
    let names: Vec<String> = keys.iter().copied().map(words_of).collect();
    let ends_in = |name: &str, words: &&str| name.ends_with(&format!(" {words} "));
    let is_private = |word: &str| {
        let singular = word.strip_suffix('s').unwrap_or(word);
        word == "data" || PRIVATE.iter().any(|end| singular.ends_with(end))
    };
    let is_public = match &names[..] {
        [.., above, last] if last == " repository " || last == " registry " => {
            ends_in(above, &"image")
        }
        [.., last] => SHOWN.iter().any(|words| ends_in(last, words)),
        [] => false,
    };
    is_public && !names.iter().flat_map(|name| name.split(' ')).any(is_private)
}

/// `imageTag`, `image_tag` and `IMAGE-TAG` are all ` image tag `.
fn words_of(name: &str) -> String {
    let mut words = String::from(" ");
    let mut follows_lowercase = false;
    for letter in name.chars() {
        if letter.is_uppercase() && follows_lowercase {
            words.push(' ');
        }
        words.push(if letter.is_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
        follows_lowercase = letter.is_lowercase();
    }
    words + " "
}

/// The causes inside a string of Helm values, if that is what changed.
fn within_text(outer: &Difference) -> Option<Vec<Cause>> {
    let key = outer.field.last()?.as_key()?;
    let is_values = EMBEDDED.contains(&key) && outer.field.first()?.as_key() == Some("spec");
    let (old, new) = outer.old.text().zip(outer.new.text()).filter(|_| is_values)?;
    let (old, new) = (yaml::parse(old).ok()?, yaml::parse(new).ok()?);
    let (old, new) = (old.filled_documents().next()?, new.filled_documents().next()?);
    let causes = fields::between(old, new).into_iter().map(|inner| {
        let subject = Cause::about(format_args!("{}.{}", outer.label, inner.label));
        of_field(subject, &[&outer.field[..], &inner.field[..]].concat(), &inner)
    });
    Some(Vec::from_iter(causes))
        .filter(|all| !all.is_empty() && old.is_mapping() && new.is_mapping())
}
