//! Which of several `include` and `exclude` pairs select an object.

use crate::graph::Model;
use crate::krm::{Object, Selection, Selector, SelectorIndex};

/// The selections of a transformer's entries, or its only one.
pub struct Choices<'s> {
    include: SelectorIndex<(usize, Option<&'s Selector>)>,
    exclude: SelectorIndex<(usize, Option<&'s Selector>)>,
}

impl<'s> Choices<'s> {
    pub fn new(selections: impl IntoIterator<Item = Selection<'s>>) -> Self {
        let (mut include, mut exclude) = (Vec::new(), Vec::new());
        for (position, selection) in selections.into_iter().enumerate() {
            include.extend(selection.include.is_empty().then_some((position, None)));
            include.extend(selection.include.iter().map(|selector| (position, Some(selector))));
            exclude.extend(selection.exclude.iter().map(|selector| (position, Some(selector))));
        }
        let index = |entries: Vec<(usize, Option<&'s Selector>)>| {
            SelectorIndex::new(entries.into_iter().map(|entry| (entry.1, entry)))
        };
        Self { include: index(include), exclude: index(exclude) }
    }

    /// The positions of those that select `object`, in order.
    pub fn selecting(&self, object: &Object, model: &Model) -> Vec<usize> {
        let (namespace, name) = (model.table.namespace_of(object), object.name());
        let [mut included, excluded] = [&self.include, &self.exclude].map(|index| {
            let matching = index.candidates(namespace, name).filter(|(_, selector)| {
                selector.is_none_or(|selector| selector.matches(object, namespace))
            });
            let mut positions = Vec::from_iter(matching.map(|(position, _)| position));
            positions.sort_unstable();
            positions.dedup();
            positions
        });
        included.retain(|position| excluded.binary_search(position).is_err());
        included
    }
}
