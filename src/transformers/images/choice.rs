//! Which tag a digest goes by.

use super::history::History;
use super::lock::Locks;
use super::pin::{self, By, Settled};
use crate::krm::{Image, digest_of};

/// All that can tie a tag to a digest in one object.
pub struct Evidence<'a> {
    pub locks: &'a Locks,
    /// The history in the input.
    pub before: &'a History,
    /// The history in the output.
    pub after: &'a History,
}

impl Evidence<'_> {
    /// The `repository:tag` behind the digest, or none. There are several only where containers
    /// share an annotation, so that nothing tells which of the `written` tags is whose.
    pub fn tags(&self, settled: &Settled, written: &[&str]) -> Vec<String> {
        if let Some(own) = Image::parse(&settled.image).and_then(Image::tagged) {
            return vec![own];
        }
        // What the author wrote just now outranks what an earlier run wrote.
        let mut candidates = self.lasting(settled, asked_for(settled));
        if candidates.is_empty() {
            candidates = self.lasting(settled, self.known(settled, written));
        }
        let is_written = |tag: &String| written.contains(&tag.as_str());
        if candidates.iter().any(is_written) {
            candidates.retain(is_written);
        } else {
            candidates.truncate(1);
        }
        candidates
    }

    /// Each tag that is tied to the image, the best attested first.
    fn known(&self, settled: &Settled, written: &[&str]) -> Vec<String> {
        let image = &settled.image;
        let mut tags = settled.entry().map(|entry| entry.tags.clone()).unwrap_or_default();
        tags.extend(self.locks.leading_to(image).iter().flat_map(|entry| entry.tags.clone()));
        tags.extend(self.after.of(image).iter().flat_map(|entry| entry.tags()));
        if self.locks.may_be_hidden && settled.is_same_content() {
            let unrefuted = written.iter().filter(|tag| !self.ties_elsewhere(image, tag));
            tags.extend(unrefuted.map(|&tag| tag.to_owned()));
        }
        tags
    }

    /// Leaves out tags that the next run would take for this container's own, and follow away.
    fn lasting(&self, settled: &Settled, mut tags: Vec<String>) -> Vec<String> {
        if !matches!(settled.by, By::Unknown) {
            tags.retain(|tag| pin::moved(&settled.image, tag, self.locks, self.after).is_none());
        }
        tags
    }

    /// Whether the locks in sight or the history give `tag` another digest than that of `image`.
    fn ties_elsewhere(&self, image: &str, tag: &str) -> bool {
        let is_other = |url: &str| digest_of(url) != digest_of(image);
        self.locks.for_tag(tag).is_some_and(|entry| is_other(&entry.image))
            || self.before.entries().any(|entry| is_other(&entry.url) && entry.has_tag(tag))
    }
}

/// The tags of the reference in the input, where pinning has taken it away.
fn asked_for(settled: &Settled) -> Vec<String> {
    match settled.entry() {
        Some(entry) if digest_of(&settled.was).is_none() => entry.tags.clone(),
        _ => Vec::from_iter(settled.dropped_tag()),
    }
}
