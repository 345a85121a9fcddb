//! The edits of `tests/cases/apply/edits.yaml`, each with what `kubectl apply` does about it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{read, repository};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    /// The stored object does not change.
    Same,
    Quiet,
    Rolls,
    Refused,
}

pub struct Edit {
    pub description: String,
    /// Documents, with `NAME` wherever a name of the edit's own belongs.
    pub old: String,
    pub new: String,
    /// Under client-side and under server-side apply.
    pub verdicts: [Verdict; 2],
}

#[derive(Deserialize)]
struct Group {
    object: String,
    #[serde(flatten)]
    by_verdicts: BTreeMap<String, Vec<String>>,
}

pub fn all() -> Vec<Edit> {
    let text = read(repository("tests/cases/apply/edits.yaml"));
    let mut all = Vec::new();
    for Group { object, by_verdicts } in serde_yaml::from_str::<Vec<Group>>(&text).unwrap() {
        for (verdicts, edits) in by_verdicts {
            let (client_side, server_side) =
                verdicts.split_once(' ').unwrap_or((&verdicts, &verdicts));
            all.extend(edits.iter().map(|edit| Edit {
                description: format!("{edit:?} in {}", object.split(", ").nth(1).unwrap()),
                old: document(&object),
                new: document(&edit.split(" && ").fold(object.clone(), edited)),
                verdicts:
                    [client_side, server_side].map(|word| serde_yaml::from_str(word).unwrap()),
            }));
        }
    }
    all
}

fn edited(text: String, edit: &str) -> String {
    let (old, new) = match edit.split_once(" += ") {
        Some((old, more)) => (old, format!("{old} {more}")),
        None => edit.split_once(" => ").map(|(old, new)| (old, new.to_owned())).unwrap(),
    };
    assert!(text.contains(old), "{old:?} is not in {text}");
    text.replacen(old, &new, 1)
}

fn document(fields: &str) -> String {
    let has_metadata = fields.split(", ").nth(2).is_some_and(|third| third.starts_with("metadata"));
    format!("---\n{{{}{fields}}}\n", if has_metadata { "" } else { "metadata: {name: NAME}, " })
}

/// One side of all edits as a stream, in which each has its index in its name.
pub fn stream(edits: &[Edit], prefix: &str, side: fn(&Edit) -> &String) -> String {
    let named = |(index, edit)| side(edit).replace("NAME", &format!("{prefix}{index}"));
    edits.iter().enumerate().map(named).collect()
}

/// The index in such a name.
pub fn index_in(name: &str) -> usize {
    name.trim_matches(|next: char| !next.is_ascii_digit()).parse().unwrap()
}
