//! How one run adds to an object's history.

use foldhash::HashSet;

use super::history::{Account, History};
use super::lock::{Locked, Locks};
use super::origins::{ImageOrigin, tags_in};
use super::pin::{By, Settled};
use super::tags::TagSlot;
use crate::krm::{Image, keys};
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
    let (mut after, mut done) = (History::default(), HashSet::default());
    for used @ Occurrence { settled, .. } in uses {
        let Settled { was, image, by } = settled;
        // Under another url, another tool has relocated the image since.
        let urls = || before.urls_of(was).filter(|url| url == was || !seen.contains(url));
        let past = || urls().filter(|_| settled.is_same_content()).flat_map(|url| before.at(url));
        let lock = match by {
            By::Lock(entry) => Some(*entry),
            By::EarlierLock => None,
            _ if past().any(|entry| !tags_in(&entry.origins, image).is_empty()) => None,
            _ => looked_up(used, locks).filter(|entry| !entry.origins.is_empty()),
        };
        // Containers with one image share its past, which is long if each had another tag.
        if done.insert((was, image, std::mem::discriminant(by), lock.map(std::ptr::from_ref))) {
            after.extend(continued(carried_over(past(), image), settled, lock));
        }
    }
    let unseen = before.entries().filter(|entry| !seen.contains(&*entry.url)).collect();
    after.extend(still_mentioned(unseen, object));
    after
}

/// What was said of the same content, under its new `url`. At least one entry, if a blank one.
fn carried_over<'a>(past: impl Iterator<Item = &'a Account>, url: &str) -> Vec<Account> {
    let entry = |origins| Account { origins, url: url.to_owned() };
    let entries: Vec<Account> = past.map(|old| entry(old.origins.clone())).collect();
    if entries.is_empty() { vec![entry(Vec::new())] } else { entries }
}

/// One image's `entries`, with what this run and `lock` add to them.
fn continued(mut entries: Vec<Account>, settled: &Settled, lock: Option<&Locked>) -> Vec<Account> {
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
fn looked_up<'a>(used: &Occurrence, locks: &'a Locks) -> Option<&'a Locked> {
    match Image::parse(&used.settled.was).and_then(Image::tagged) {
        Some(own) => locks.best_for(&used.settled.image, &[&own]),
        None => locks.best_for(&used.settled.image, &used.written),
    }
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
