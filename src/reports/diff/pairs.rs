//! Which thing of the new render is which of the old.

use foldhash::HashMap;

use crate::krm::Identity;

pub type Name<'a> = Identity<&'a str>;

pub struct Pairs<T> {
    pub both: Vec<(T, T)>,
    pub removed: Vec<T>,
    pub added: Vec<T>,
}

/// The identity that all versions of a source share.
pub fn base_of(name: Name) -> Name {
    name.without_hash_suffix().unwrap_or(name)
}

impl<T: Copy> Pairs<T> {
    /// Pairs by `name`. Of what is left, it pairs two with one `base`, which tells versions of a
    /// source, and then two that differ in that only one states its namespace.
    pub fn new<'a>(
        old: impl IntoIterator<Item = T>,
        new: impl IntoIterator<Item = T>,
        name: impl Fn(T) -> Name<'a>,
        base: impl Fn(T) -> Name<'a>,
    ) -> Self {
        let (removed, added) = (Vec::from_iter(old), Vec::from_iter(new));
        let mut pairs = Self { both: Vec::new(), removed, added };
        pairs.join(&name, |_, _| true);
        pairs.join(&base, |old, new| old.len() == 1 && new.len() == 1);
        let lacks_namespace = |thing: &T| name(*thing).namespace.is_none();
        pairs.join(
            |thing| base(thing).without_namespace(),
            |old, new| matches!((old, new), ([old], [new]) if lacks_namespace(old) || lacks_namespace(new)),
        );
        pairs
    }

    /// Pairs, in their order, the things that have one key and `fit`.
    fn join<'a>(&mut self, key: impl Fn(T) -> Name<'a>, fit: impl Fn(&[T], &[T]) -> bool) {
        let mut places = HashMap::default();
        let mut groups: Vec<[Vec<T>; 2]> = Vec::new();
        for (side, things) in [&mut self.removed, &mut self.added].into_iter().enumerate() {
            for thing in things.drain(..) {
                let place = *places.entry(key(thing)).or_insert(groups.len());
                groups.resize_with(places.len(), Default::default);
                groups[place][side].push(thing);
            }
        }
        for [old, new] in groups {
            let paired = if fit(&old, &new) { old.len().min(new.len()) } else { 0 };
            self.both.extend(old.iter().copied().zip(new.iter().copied()).take(paired));
            self.removed.extend(&old[paired..]);
            self.added.extend(&new[paired..]);
        }
    }
}
