//! Which tag a digest goes by.

use super::history::{Account, History};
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
        let lasts = |tag: &str| self.lasts(settled, tag);
        // What the author wrote just now outranks what an earlier run wrote.
        let mut asked = asked_for(settled);
        asked.retain(|tag| lasts(tag));
        let stays = |tag: &&str| match asked.is_empty() {
            true => self.is_known(settled, tag) && lasts(tag),
            false => asked.iter().any(|other| other == tag),
        };
        let staying: Vec<String> = written.iter().copied().filter(stays).map(Into::into).collect();
        if !staying.is_empty() {
            return staying;
        }
        Vec::from_iter(asked.into_iter().chain(self.known(settled)).find(|tag| lasts(tag)))
    }

    /// Each tag that is tied to the image, the best attested first.
    fn known<'s>(&'s self, settled: &'s Settled) -> impl Iterator<Item = String> + use<'s> {
        let image = &settled.image;
        let locked = settled.entry().into_iter().chain(self.locks.leading_to(image));
        let accounts = self.after.urls_of(image).flat_map(|url| self.after.at(url));
        locked.flat_map(|entry| entry.tags.clone()).chain(accounts.flat_map(Account::tags))
    }

    /// Whether `tag` is among [`Self::known`], or may be in a lock that is out of sight.
    fn is_known(&self, settled: &Settled, tag: &str) -> bool {
        let image = &settled.image;
        let may_be_hidden = self.locks.may_be_hidden && settled.is_same_content();
        self.locks.tying(image, tag).next().is_some()
            || self.after.urls_of(image).any(|url| self.after.ties(url, tag))
            || may_be_hidden && !self.ties_elsewhere(image, tag)
    }

    /// False for a tag that the next run would take for this container's own, and follow away.
    fn lasts(&self, settled: &Settled, tag: &str) -> bool {
        matches!(settled.by, By::Unknown)
            || pin::moved(&settled.image, tag, self.locks, self.after).is_none()
    }

    /// Whether the locks in sight or the history give `tag` another digest than that of `image`.
    fn ties_elsewhere(&self, image: &str, tag: &str) -> bool {
        self.locks.for_tag(tag).is_some_and(|entry| digest_of(&entry.image) != digest_of(image))
            || self.before.ties_elsewhere(image, tag)
    }
}

/// The tags of the reference in the input, where pinning has taken it away.
fn asked_for(settled: &Settled) -> Vec<String> {
    match settled.entry() {
        Some(entry) if digest_of(&settled.was).is_none() => entry.tags.clone(),
        _ => Vec::from_iter(settled.dropped_tag()),
    }
}
