//! The result of `check`.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::markup::{BAD, GOOD, NOTABLE, count, paint};
use crate::krm::{Code, Diagnostic, printable};

/// It serialises as the report of `check -o json`.
#[derive(Debug)]
pub struct Checked {
    /// An error for each annotation that is missing, outdated or left over.
    pub differences: Vec<Diagnostic>,
    /// A note for each annotation that is there, but of which nothing more can be said.
    pub not_compared: Vec<Diagnostic>,
}

impl Checked {
    /// The one error that sums up a failed check.
    pub fn error(&self) -> Option<Diagnostic> {
        let first = self.differences.first()?;
        let found = count(self.differences.len(), "difference");
        let cause = format_args!("check found {found}; the first is {}", first.without_fix());
        Some(Diagnostic::new(Code::CheckFailed, cause, &first.fix))
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for difference in &self.differences {
            let place = difference.place().to_string();
            text += &format!("{}{}\n", printable(&place), paint(BAD, &difference.cause));
        }
        if self.differences.is_empty() {
            let verdict = match self.not_compared.is_empty() {
                true => "All annotations are present and current.",
                false => {
                    "All annotations are present, and those that could be compared are current."
                }
            };
            text += &format!("{}\n", paint(GOOD, verdict));
        }
        let mut reasons = BTreeMap::new();
        self.not_compared.iter().for_each(|note| *reasons.entry(&note.cause).or_insert(0) += 1);
        for (reason, objects) in reasons {
            let label = format!("Not compared on {}:", count(objects, "object"));
            text += &format!("{} {}\n", paint(NOTABLE, &label), printable(reason));
        }
        text
    }
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entries = |all: &[Diagnostic]| Vec::from_iter(all.iter().map(entry));
        let (differences, not_compared) = (entries(&self.differences), entries(&self.not_compared));
        json!({"differences": differences, "notCompared": not_compared}).serialize(serializer)
    }
}

fn entry(finding: &Diagnostic) -> Value {
    let subject = finding.subject.as_deref();
    json!({
        "kind": subject.map(|it| &it.identity.kind),
        "namespace": subject.map(|it| &it.identity.namespace),
        "name": subject.map(|it| &it.identity.name),
        "field": subject.map(|it| &it.field),
        "file": subject.and_then(|it| Some(&it.file.as_ref()?.0)),
        "line": subject.map(|it| it.line),
        "code": finding.code,
        "cause": finding.cause,
        "fix": finding.fix,
    })
}
