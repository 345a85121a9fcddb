//! How one run adds to an object's history.

use foldhash::HashSet;

use super::history::{Account, History};
use super::lock::{Locked, Locks};
use super::origins::ImageOrigin;
use super::pin::{By, Settled};
use super::tags::TagSlot;
use crate::krm::{Image, digest_of, keys};
use crate::yaml::{Step, Value};

/// One place where an object has an image.
pub struct Occurrence<'a> {
    pub settled: Settled<'a>,
    /// `None` outside a container.
    pub slot: Option<TagSlot<'a>>,
    /// The tags in that slot.
    pub written: Vec<&'a str>,
}

/// The history of `object`, once its `uses` are settled.
pub fn updated(before: &History, uses: &[Occurrence], locks: &Locks, object: Value) -> History {
    let seen: HashSet<&str> = uses.iter().map(|used| used.settled.was.as_str()).collect();
    let unseen: Vec<&Account> =
        before.entries().filter(|entry| !seen.contains(&*entry.url)).collect();
    let mut after = History::default();
    for used in uses {
        let past = carried_over(&used.settled, before, &unseen);
        after.extend(continued(past, used, locks));
    }
    after.extend(still_mentioned(unseen, object));
    after
}

/// What was said of the same content, under its new url. At least one entry, if a blank one.
fn carried_over(settled: &Settled, before: &History, unseen: &[&Account]) -> Vec<Account> {
    let past: Vec<&Account> = match (before.at(&settled.was), digest_of(&settled.was)) {
        _ if !settled.is_same_content() => Vec::new(),
        // Another tool has relocated the image since.
        ([], Some(digest)) => {
            unseen.iter().copied().filter(|entry| digest_of(&entry.url) == Some(digest)).collect()
        }
        (exact, _) => exact.iter().collect(),
    };
    let entry = |origins| Account { origins, url: settled.image.clone() };
    if past.is_empty() {
        return vec![entry(Vec::new())];
    }
    past.into_iter().map(|old| entry(old.origins.clone())).collect()
}

/// One image's `entries`, with what this run adds to them.
fn continued(mut entries: Vec<Account>, used: &Occurrence, locks: &Locks) -> Vec<Account> {
    let Occurrence { settled, written, .. } = used;
    let lock = match settled.by {
        By::Lock(entry) => Some(entry),
        By::EarlierLock => None,
        _ if entries.iter().any(|entry| !entry.tags().is_empty()) => None,
        _ => looked_up(settled, written, locks).filter(|entry| !entry.origins.is_empty()),
    };
    let mut news = lock.map(|lock| lock.origins.clone()).unwrap_or_default();
    news.retain(|origin| !entries.iter().any(|entry| entry.origins.contains(origin)));

    let mark = ImageOrigin::preresolved(&settled.image);
    for entry in &mut entries {
        let end = entry.origins.iter().position(|origin| *origin == mark);
        let end = end.unwrap_or(entry.origins.len());
        entry.origins.splice(end..end, news.iter().cloned());
        if matches!(settled.by, By::Author) {
            // The mark would make a later run move this image along with the lock.
            entry.origins.retain(|origin| *origin != mark);
        } else if lock.is_some() && !entry.is_from_lock() {
            entry.origins.push(mark.clone());
        }
    }

    // Pinning drops the tag from `repository:tag@digest`, and only this can tie them afterwards.
    if let Some(tag) = settled.dropped_tag()
        && !entries.iter().any(|entry| entry.has_tag(&tag))
        && let Some(entry) = entries.first_mut()
    {
        entry.origins.insert(0, ImageOrigin::resolved(&tag));
    }
    entries
}

/// Among the lock entries with the image's digest, the one with the tag that it goes by.
fn looked_up<'a>(settled: &Settled, written: &[&str], locks: &'a Locks) -> Option<&'a Locked> {
    let own = Image::parse(&settled.was).and_then(Image::tagged);
    let wanted = own.as_ref().map_or_else(|| written.to_vec(), |own| vec![own.as_str()]);
    let found = locks.leading_to(&settled.image);
    let named = found.iter().find(|entry| wanted.iter().any(|tag| entry.has_tag(tag)));
    named.or(found.first()).copied()
}

/// Those of `entries` whose image `object` has in a place where this run did not look, such as
/// an argument. kbld may have found it by a rule that we were not given.
fn still_mentioned(entries: Vec<&Account>, object: Value) -> Vec<Account> {
    if entries.is_empty() {
        return Vec::new();
    }
    let is_record = |key: &str| key == keys::KBLD_IMAGES || keys::OBJECT_COPIES.contains(&key);
    let ends_word = |c: char| !c.is_ascii_alphanumeric() && !"./_-:@".contains(c);
    let mut words = HashSet::default();
    object.walk(&mut |path, value| {
        if !path.last().and_then(Step::as_key).is_some_and(is_record) {
            words.extend(value.as_str().unwrap_or_default().split(ends_word));
        }
    });
    entries.into_iter().filter(|entry| words.contains(&*entry.url)).cloned().collect()
}
