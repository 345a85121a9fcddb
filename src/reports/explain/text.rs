//! `explain` as a tree.

use std::fmt::{self, Display, Formatter};

use anstyle::Style;

use super::Explanation;
use super::feed::{Feed, FeedField, Status};
use super::report::Explained;
use crate::parallel;
use crate::reports::markup::{BAD, BOLD, DIM, GOOD, NOTABLE, paint};
use crate::reports::printable;

/// How many keys of a whole source are named before the rest are only counted.
const LISTED_KEYS: usize = 10;
/// Fields line up after keys of up to this width.
const MAX_KEYS_WIDTH: usize = 72;

impl Explanation {
    pub fn to_text(&self) -> String {
        let all = self.workloads.iter().chain(&self.consumers);
        match (parallel::map(all, Explained::to_string).join("\n"), &self.focus) {
            (text, _) if !text.is_empty() => text,
            (_, Some(focus)) => {
                format!("Nothing in the input is or uses {}.\n", printable(&focus.to_string()))
            }
            (_, None) => {
                "No workloads, and nothing else that names a ConfigMap or Secret.\n".to_owned()
            }
        }
    }
}

/// Each child, after the line that leads to it and the margin under it.
fn branches<T>(children: &[T]) -> impl Iterator<Item = (&'static str, &'static str, &T)> {
    (1..).zip(children).map(|(number, child)| match number == children.len() {
        true => ("└─ ", "   ", child),
        false => ("├─ ", "│  ", child),
    })
}

impl Display for Explained {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}  ", paint(BOLD, &self.object.to_string()))?;
        match (&self.skipped, &self.checksum) {
            _ if !self.has_pods => writeln!(f, "{}", paint(DIM, "takes no checksum")),
            (Some(reason), _) => writeln!(f, "{}", paint(NOTABLE, &format!("skipped: {reason}"))),
            (None, Some(checksum)) => writeln!(f, "{}", paint(DIM, checksum)),
            (None, None) => writeln!(f, "{}", paint(DIM, "no checksum: no source counts")),
        }?;
        for (line, margin, feed) in branches(&self.sources) {
            f.write_str(line)?;
            feed.write_heading(self.has_pods, f)?;
            feed.write_fields(margin, f)?;
        }
        Ok(())
    }
}

impl Feed {
    fn write_heading(&self, has_pods: bool, f: &mut Formatter<'_>) -> fmt::Result {
        let style = self.status.style();
        write!(f, "{style}{} {}{style:#}", self.kind, printable(&self.name))?;
        // Nearly all references of pods are known, so there only the others are marked.
        let reference = (!has_pods || self.reference != "known").then(|| self.reference.to_owned());
        let notes = [reference, self.key_list(), self.remark.clone(), self.status.note()];
        let notes = Vec::from_iter(notes.into_iter().flatten());
        if !notes.is_empty() {
            write!(f, "  ({})", printable(&notes.join("; ")))?;
        }
        writeln!(f)
    }

    fn write_fields(&self, margin: &str, f: &mut Formatter<'_>) -> fmt::Result {
        let widths = self.fields.iter().map(|mention| mention.keys.len());
        let width = widths.filter(|&width| width <= MAX_KEYS_WIDTH).max().unwrap_or_default();
        for (line, _, FeedField { keys, field }) in branches(&self.fields) {
            writeln!(f, "{margin}{line}{:width$}  {}", printable(keys), paint(DIM, field))?;
        }
        Ok(())
    }

    /// What "all keys" comes to.
    fn key_list(&self) -> Option<String> {
        if !self.is_whole || !self.is_read() || self.keys.is_empty() {
            return None;
        }
        let (listed, rest) = self.keys.split_at(self.keys.len().min(LISTED_KEYS));
        Some(match rest.len() {
            0 => format!("keys: {}", listed.join(", ")),
            more => format!("keys: {} and {more} more", listed.join(", ")),
        })
    }
}

impl Status {
    fn style(&self) -> Style {
        match self {
            Self::Counted { .. } => GOOD,
            Self::Ignored(_) => DIM,
            Self::Unresolved { is_required: true, .. } => BAD,
            Self::Unresolved { is_required: false, .. } => NOTABLE,
        }
    }

    fn note(&self) -> Option<String> {
        Some(match self {
            Self::Counted { stand_in } => format!("from {}", stand_in.as_ref()?),
            Self::Ignored(exclusion) => format!("ignored: {}", exclusion.reason()),
            Self::Unresolved { why, is_required: true } => format!("unresolved: {why}"),
            Self::Unresolved { why, is_required: false } => format!("unresolved, optional: {why}"),
        })
    }
}
