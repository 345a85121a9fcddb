//! What the locks make of one image reference.

use super::history::History;
use super::lock::{Locked, Locks};
use crate::krm::{Image, digest_of};

/// A reference, once the locks have had their say.
pub struct Settled<'a> {
    /// The reference in the input.
    pub was: String,
    /// The reference in the output.
    pub image: String,
    pub by: By<'a>,
}

/// Who chose the reference in the output.
#[derive(Clone, Copy)]
pub enum By<'a> {
    /// This entry, in this run.
    Lock(&'a Locked),
    /// A lock, in an earlier run.
    EarlierLock,
    /// The manifest's author. No lock has an entry for it, so it must never follow one.
    Author,
    /// Nobody can tell, since `pin` is off.
    Unknown,
}

impl Settled<'_> {
    pub fn unchanged(image: &str, by: By<'static>) -> Self {
        Self { was: image.to_owned(), image: image.to_owned(), by }
    }

    /// The entry that replaced the reference in this run.
    pub fn entry(&self) -> Option<&Locked> {
        match self.by {
            By::Lock(entry) => Some(entry),
            _ => None,
        }
    }

    /// Whether the output names the same content as the input, in whichever registry.
    pub fn is_same_content(&self) -> bool {
        self.was == self.image
            || digest_of(&self.was).is_some_and(|digest| digest_of(&self.image) == Some(digest))
    }

    /// The tag that the input had beside the digest, where the output has it no more.
    pub fn dropped_tag(&self) -> Option<String> {
        let is_dropped = self.is_same_content() && Image::parse(&self.image)?.tag.is_none();
        Image::parse(&self.was).filter(|_| is_dropped)?.tagged()
    }
}

/// Replaces `image` as kbld does offline, and follows a tag that was pinned before.
///
/// `written` are the tags that its container is annotated with.
pub fn pin<'a>(image: &str, written: &[&str], locks: &'a Locks, history: &History) -> Settled<'a> {
    let replaced_by = |entry: &'a Locked| Settled {
        was: image.to_owned(),
        image: entry.image.clone(),
        by: By::Lock(entry),
    };
    if history.is_from_lock(image) {
        // kbld does not match its own result again, so a second run must not either.
        let rematched = locks.matching(image).filter(|_| !locks.produce(image));
        let entry = successor(image, written, locks, history).or(rematched);
        return entry.map_or_else(|| Settled::unchanged(image, By::EarlierLock), replaced_by);
    }
    // A lock out of sight may have a rule that spares this field.
    let respelled = Image::parse(image).and_then(Image::canonical).filter(|_| !locks.may_be_hidden);
    // The next run would match the new spelling, so this one does.
    match locks.matching(image).or_else(|| locks.matching(respelled.as_ref()?)) {
        Some(entry) => replaced_by(entry),
        None => Settled {
            was: image.to_owned(),
            image: respelled.unwrap_or_else(|| image.to_owned()),
            by: By::Author,
        },
    }
}

/// The entry that now stands for what a lock once pinned to `image`, if that is another image.
fn successor<'a>(
    image: &str,
    written: &[&str],
    locks: &'a Locks,
    history: &History,
) -> Option<&'a Locked> {
    if let [tag] = written
        && history.was_pinned(image, tag).is_some()
    {
        return moved(image, tag, locks, history);
    }
    if locks.produce(image) {
        return None;
    }
    // Nothing says which of the recorded tags this field had, so all must have gone the same way.
    let mut successors = history
        .at(image)
        .filter(|entry| entry.is_from_lock())
        .map(|entry| entry.tags().iter().find_map(|tag| locks.for_tag(tag)));
    let first = successors.next()??;
    let agree = successors.all(|other| other.is_some_and(|other| other.image == first.image));
    agree.then_some(first)
}

/// Where `tag` leads now, if a lock pinned it to `image` and has it elsewhere since.
pub fn moved<'a>(
    image: &str,
    tag: &str,
    locks: &'a Locks,
    history: &History,
) -> Option<&'a Locked> {
    let was_pinned = history.was_pinned(image, tag) == Some(true);
    let is_still_here = locks.tying(image, tag).any(|entry| entry.produces(image));
    locks.for_tag(tag).filter(|entry| was_pinned && !is_still_here && entry.image != image)
}
