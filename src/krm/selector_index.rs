//! Finding, among many selectors, the few that can match an object.

use foldhash::HashMap;

use super::{Selector, names};

/// Values, each filed under the name or else the namespace that its selector spells out. A config
/// with an entry for each object then costs no more for each object than a short one.
pub struct SelectorIndex<T> {
    by_name: HashMap<String, Vec<T>>,
    by_namespace: HashMap<String, Vec<T>>,
    others: Vec<T>,
}

impl<T: Copy> SelectorIndex<T> {
    /// A value with no selector is for every object.
    pub fn new<'s>(entries: impl IntoIterator<Item = (Option<&'s Selector>, T)>) -> Self {
        let (by_name, by_namespace, others) = Default::default();
        let mut index = Self { by_name, by_namespace, others };
        for (selector, value) in entries {
            match selector.map(Selector::literals).unwrap_or_default() {
                [Some(name), _] => index.by_name.entry(name).or_default().push(value),
                [_, Some(namespace)] => {
                    index.by_namespace.entry(namespace).or_default().push(value)
                }
                [None, None] => index.others.push(value),
            }
        }
        index
    }

    /// The values of all selectors that match such an object, and of some that do not.
    pub fn candidates(&self, namespace: Option<&str>, name: &str) -> impl Iterator<Item = T> {
        let by_base = names::without_hash_suffix(name).and_then(|base| self.by_name.get(base));
        let by_namespace = self.by_namespace.get(namespace.unwrap_or_default());
        let lists = [self.by_name.get(name), by_base, by_namespace, Some(&self.others)];
        lists.into_iter().flatten().flatten().copied()
    }
}
