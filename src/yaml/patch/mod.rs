//! Pending changes to a document, as a tree that mirrors it.
//!
//! Changes are addressed by path and not by node, so a change made through an alias belongs to
//! that one place.

mod packed;

pub use self::packed::{Children, Leaf, PatchRef};
use super::path::{Path, Step};
use super::value::Value;

/// What to do at one place and below it. The default is to do nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch(Box<str>);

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

impl From<Leaf<'_>> for Patch {
    fn from(leaf: Leaf) -> Self {
        Self(leaf.pack())
    }
}

impl From<&str> for Patch {
    fn from(text: &str) -> Self {
        Leaf::Text(text).into()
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
        self.0.is_empty()
    }

    #[inline]
    pub fn view(&self) -> PatchRef<'_> {
        PatchRef(&self.0)
    }

    /// Text in which each string that the patch sets stands as it is.
    pub fn verbatim(&self) -> &str {
        &self.0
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
        // Growing would copy the patch, which may be for many objects.
        let room =
            |(path, patch): &Edit| path.iter().map(packed::room_for).sum::<usize>() + patch.0.len();
        let mut packed =
            String::with_capacity(self.0.len() + edits.iter().map(room).sum::<usize>());
        edits.sort_by(|(a, _), (b, _)| a.cmp(b));
        pack_edited(self.view(), &edits, 0, &mut packed);
        Self(packed.into())
    }

    /// Lays `later` over this patch.
    pub fn merge(&mut self, later: &Self) {
        if !later.is_empty() {
            let mut packed = String::with_capacity(self.0.len() + later.0.len());
            pack_merged(self.view(), later.view(), &mut packed);
            // A copy, since the allocator would keep the spare room, and this patch stays.
            *self = Self(packed.as_str().into());
        }
    }

    /// Whether anything is pending at `path`.
    pub fn reaches(&self, path: &[Step]) -> bool {
        path.iter().try_fold(self.view(), PatchRef::child).is_some()
    }

    /// Every scalar that this patch sets or removes in the document `written`.
    pub fn changes<'a>(&'a self, written: Value<'a>) -> Vec<Change<'a>> {
        let mut changes = Vec::new();
        collect_changes(self.view(), written, &mut Path::default(), &mut changes);
        changes
    }
}

/// The paths of `edits` all lead to `old` in their first `depth` steps.
fn pack_edited(old: PatchRef, edits: &[Edit], depth: usize, to: &mut String) {
    if let Some((_, patch)) = edits.iter().take_while(|(path, _)| path.len() == depth).last() {
        return to.push_str(&patch.0);
    }
    let (start, mut children) = (to.len(), old.children());
    for group in edits.chunk_by(|(a, _), (b, _)| a[depth] == b[depth]) {
        let step = &group[0].0[depth];
        let child = children.copy_until(step, to).unwrap_or_default();
        packed::push_child(step, to, |to| pack_edited(child, group, depth + 1, to));
    }
    children.copy_rest(to);
    if to.len() == start && old.leaf().is_some() {
        to.push_str(old.0);
    }
}

fn pack_merged(old: PatchRef, later: PatchRef, to: &mut String) {
    if old.is_empty() || later.leaf().is_some() {
        return to.push_str(later.0);
    }
    let mut children = old.children();
    for (step, change) in later.children() {
        let child = children.copy_until(&step, to).unwrap_or_default();
        packed::push_child(&step, to, |to| pack_merged(child, change, to));
    }
    children.copy_rest(to);
}

fn collect_changes<'a>(
    patch: PatchRef<'a>,
    before: Value<'a>,
    path: &mut Path<'a>,
    to: &mut Vec<Change<'a>>,
) {
    if patch.leaf().is_some() {
        let after = Value::new(None, Some(patch));
        return to.push(Change { path: path.clone(), before, after });
    }
    for (step, child) in patch.children() {
        let before = before.step(&step);
        path.0.push(step);
        collect_changes(child, before, path, to);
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

    #[test]
    fn keys_texts_and_indexes_of_any_size_come_back() {
        for size in [0, 1, 62, 63, 64, 65, 4095, 4096, 300_000] {
            let (key, text) = (Step::from("k".repeat(size)), "ü".repeat(size));
            let patch = Patch::of(vec![(Path(vec![key.clone(), size.into()]), (*text).into())]);
            let found = patch.view().child(&key).and_then(|child| child.child(&size.into()));
            assert_eq!(found.and_then(PatchRef::leaf), Some(Leaf::Text(&text)));
        }
    }
}
