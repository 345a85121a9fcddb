//! The images that nothing could be done for, and the warnings about them.

use std::collections::{BTreeMap, BTreeSet};

use crate::krm::{Code, Diagnostic};

/// How many images a warning names before it only counts them.
const LISTED: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    TagUnknown,
    NotLocked,
    NoLongerLocked,
}

impl Gap {
    fn warning(self, images: &str) -> Diagnostic {
        match self {
            Self::TagUnknown => Diagnostic::new(
                Code::TagUnknown,
                format_args!("images: no tag is known for {images}"),
                "give a lock in `images.locks`, or set kustomize's `newTag` beside `digest`",
            ),
            Self::NotLocked => Diagnostic::new(
                Code::NotLocked,
                format_args!("images: no lock pins {images}"),
                "add an entry to a lock",
            ),
            Self::NoLongerLocked => Diagnostic::new(
                Code::NoLongerLocked,
                format_args!("images: no lock has {images} any more"),
                "put the reference that the lock pins back in the manifest",
            ),
        }
    }
}

/// One warning for each kind of gap.
pub fn warnings(gaps: impl IntoIterator<Item = (Gap, String)>) -> Vec<Diagnostic> {
    let mut images: BTreeMap<Gap, BTreeSet<String>> = BTreeMap::new();
    for (gap, image) in gaps {
        images.entry(gap).or_default().insert(image);
    }
    images.into_iter().map(|(gap, images)| gap.warning(&list(images))).collect()
}

fn list(images: BTreeSet<String>) -> String {
    let unlisted = images.len().saturating_sub(LISTED);
    let listed = Vec::from_iter(images.into_iter().take(LISTED)).join(", ");
    if unlisted == 0 { listed } else { format!("{listed} and {unlisted} more") }
}
