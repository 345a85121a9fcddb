//! Pending changes to a document, as a tree that mirrors it.
//!
//! Changes are addressed by path and not by node, so a change made through an alias belongs to
//! that one place.

use super::path::{Path, Step};
use super::value::Value;

/// What to do at one place and below it. The default is to do nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch(Content);

#[derive(Clone, Debug, PartialEq)]
enum Content {
    Leaf(Leaf),
    /// Sorted by step, and none is empty. Keys make a new mapping if nothing is written yet, and
    /// indexes past a sequence's end add to it.
    Children(Vec<(Step<'static>, Patch)>),
}

impl Default for Content {
    fn default() -> Self {
        Self::Children(Vec::new())
    }
}

/// What becomes of a place as a whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaf {
    Text(Box<str>),
    Number(u32),
    Remove,
}

/// A patch, with the path of the place that it is for.
pub type Edit = (Path<'static>, Patch);

/// A change cannot be made, because a value on its way is of another kind.
#[derive(Debug, thiserror::Error)]
#[error("expected {expected} but found {found}")]
pub struct ShapeError {
    /// How many steps of the path lead to that value.
    pub depth: usize,
    expected: &'static str,
    found: &'static str,
}

/// One scalar that a patch sets or removes.
pub struct Change<'a> {
    pub path: Path<'a>,
    pub before: Value<'a>,
    pub after: Value<'a>,
}

impl From<Leaf> for Patch {
    fn from(leaf: Leaf) -> Self {
        Self(Content::Leaf(leaf))
    }
}

impl From<&str> for Patch {
    fn from(text: &str) -> Self {
        Leaf::Text(text.into()).into()
    }
}

impl Patch {
    /// Of two edits with one path the later counts, and either outranks one further down. Empty
    /// ones leave no trace.
    pub fn of(edits: Vec<Edit>) -> Self {
        Self::default().with(edits)
    }

    /// A new mapping. Entries whose patch is empty are left out.
    pub fn mapping(entries: impl IntoIterator<Item = (&'static str, Self)>) -> Self {
        Self::of(entries.into_iter().map(|(key, value)| (Path::of(&[key]), value)).collect())
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.0, Content::Children(children) if children.is_empty())
    }

    /// `None` where the changes are further down.
    pub fn leaf(&self) -> Option<&Leaf> {
        match &self.0 {
            Content::Leaf(leaf) => Some(leaf),
            Content::Children(_) => None,
        }
    }

    /// The changes one step further down, sorted by step.
    pub fn children(&self) -> &[(Step<'static>, Self)] {
        match &self.0 {
            Content::Leaf(_) => &[],
            Content::Children(children) => children,
        }
    }

    /// The children that are about keys.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.children().iter().filter_map(|(step, child)| Some((step.as_key()?, child)))
    }

    pub(super) fn child(&self, step: &Step) -> Option<&Self> {
        position(self.children(), step).map(|position| &self.children()[position].1)
    }

    /// The change that makes `path` hold the string `text`, or nothing, in the document `written`.
    ///
    /// It is empty if that is what is written, so an empty patch means that nothing changes.
    pub fn change_at(
        written: Value,
        path: &[Step],
        text: Option<&str>,
    ) -> Result<Self, ShapeError> {
        let mut current = written;
        for (depth, step) in path.iter().enumerate() {
            let (fits, expected) = match step {
                Step::Key(_) => (current.is_mapping(), "a mapping"),
                Step::Index(_) => (current.is_sequence(), "a list"),
            };
            if !fits && !current.is_null() && text.is_some() {
                return Err(ShapeError { depth, expected, found: current.shape() });
            }
            current = current.step(step);
        }
        Ok(match text {
            Some(text) if current.as_str() != Some(text) => text.into(),
            None if current.exists() => Leaf::Remove.into(),
            _ => Self::default(),
        })
    }

    /// This patch, with each edit in place of what is pending at its path.
    pub fn with(&self, mut edits: Vec<Edit>) -> Self {
        let mut patch = self.clone();
        edits.sort_by(|(a, _), (b, _)| a.cmp(b));
        patch.edit(&mut edits, 0);
        patch
    }

    /// The paths of `edits` are sorted, and all lead here in their first `depth` steps.
    fn edit(&mut self, edits: &mut [Edit], depth: usize) {
        match edits.iter_mut().take_while(|(path, _)| path.len() == depth).last() {
            Some((_, patch)) => *self = std::mem::take(patch),
            None => {
                let groups = edits.chunk_by_mut(|(a, _), (b, _)| a[depth] == b[depth]);
                let groups = groups.map(|group| (group[0].0[depth].clone(), group));
                self.change_children(groups, |child, group| child.edit(group, depth + 1));
            }
        }
    }

    /// Lays `later` over this patch.
    pub fn merge(&mut self, later: &Self) {
        if later.leaf().is_some() || self.is_empty() {
            self.clone_from(later);
        } else {
            let changes = later.children().iter().map(|(step, change)| (step.clone(), change));
            self.change_children(changes, Self::merge);
        }
    }

    /// Each step comes once. A leaf gives way only if something is to change below it.
    fn change_children<T>(
        &mut self,
        changes: impl Iterator<Item = (Step<'static>, T)>,
        make: impl Fn(&mut Self, T),
    ) {
        let mut children = match &mut self.0 {
            Content::Leaf(_) => Vec::new(),
            Content::Children(children) => std::mem::take(children),
        };
        let sorted = children.len();
        for (step, change) in changes {
            let position = position(&children[..sorted], &step).unwrap_or(children.len());
            if position == children.len() {
                children.push((step, Self::default()));
            }
            make(&mut children[position].1, change);
        }
        children.retain(|(_, child)| !child.is_empty());
        children.sort_by(|(a, _), (b, _)| a.cmp(b));
        // A build holds a patch for each edited object until the end, and most levels have one child.
        children.shrink_to_fit();
        if !children.is_empty() {
            self.0 = Content::Children(children);
        }
    }

    /// Whether anything is pending at `path`.
    pub fn reaches(&self, path: &[Step]) -> bool {
        path.iter().try_fold(self, Self::child).is_some()
    }

    /// Every scalar that this patch sets or removes in the document `written`.
    pub fn changes<'a>(&'a self, written: Value<'a>) -> Vec<Change<'a>> {
        let mut changes = Vec::new();
        collect_changes(self, written, &mut Path::default(), &mut changes);
        changes
    }
}

fn position(children: &[(Step, Patch)], step: &Step) -> Option<usize> {
    match children.len() {
        // Most keys differ in length, which settles equality but not order.
        ..8 => children.iter().position(|(other, _)| other == step),
        _ => children.binary_search_by(|(other, _)| other.cmp(step)).ok(),
    }
}

fn collect_changes<'a>(
    patch: &'a Patch,
    before: Value<'a>,
    path: &mut Path<'a>,
    to: &mut Vec<Change<'a>>,
) {
    if patch.leaf().is_some() {
        let after = Value::new(None, Some(patch));
        return to.push(Change { path: path.clone(), before, after });
    }
    for (step, child) in patch.children() {
        path.0.push(step.as_key().map_or_else(|| step.clone(), Step::from));
        collect_changes(child, before.step(step), path, to);
        path.0.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edit(keys: &[&'static str], patch: impl Into<Patch>) -> Edit {
        (Path::of(keys), patch.into())
    }

    fn as_json(patch: &Patch) -> String {
        serde_json::to_string(&Value::default().patched(patch)).unwrap()
    }

    #[test]
    fn edits_replace_what_is_pending_and_leave_the_rest() {
        let first = Patch::of(vec![
            edit(&["spec", "b"], "earlier"),
            edit(&["é", "n"], Leaf::Number(u32::MAX)),
            edit(&["spec", "b"], "later"),
            edit(&["a", "below"], "outranked"),
            edit(&["a"], ""),
        ]);
        assert_eq!(as_json(&first), r#"{"a":"","spec":{"b":"later"},"é":{"n":4294967295}}"#);

        let taken_back = [&["é", "n"][..], &["a", "inside"]].map(|to| edit(to, Patch::default()));
        let mut second = first.with(taken_back.into());
        second.merge(&Patch::of(vec![edit(&["spec", "a"], "new")]));
        assert_eq!(as_json(&second), r#"{"a":"","spec":{"a":"new","b":"later"}}"#);
    }
}
