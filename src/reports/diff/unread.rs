//! Changed keys that no workload consumes. A program may still fetch them from the API.

use foldhash::{HashMap, HashSet};

use super::cause::Cause;
use super::side::{Applied, Side};
use super::sources::{Reading, SourceChanges, SourceEdit};
use crate::graph::{Mentions, Source};
use crate::krm::Diagnostic;
use crate::yaml::Path;

const LISTED_HINTS: usize = 3;

/// The causes for each such source, by its id. A new version of a source is left out, since
/// nothing that runs can have that name yet.
pub fn causes<'a>(
    sources: &SourceChanges<'a>,
    readings: &HashSet<Reading<'a>>,
    side: &Side<'a>,
) -> Result<HashMap<usize, Vec<Cause>>, Diagnostic> {
    let read: HashSet<usize> = readings.iter().map(|(id, _)| *id).collect();
    let unread_of = |edit: &SourceEdit<'a>| {
        let id = edit.new.id;
        let mut keys = Vec::from_iter(edit.keys.keys().copied());
        keys.retain(|&key| !readings.contains(&(id, Some(key))));
        let is_read = readings.contains(&(id, None)) || keys.is_empty() && read.contains(&id);
        let mut causes = edit.causes(&keys);
        if is_read || causes.is_empty() || edit.old.name != edit.new.name {
            return None;
        }
        causes.push(Cause::new("no workload in the render consumes this"));
        Some((id, causes))
    };
    let mut unread: HashMap<_, _> = sources.edits().filter_map(unread_of).collect();
    // The readers of other keys would be no hint.
    let unknown = sources.edits().map(|edit| edit.new).filter(|it| !read.contains(&it.id));
    let sought = Vec::from_iter(unknown.filter(|source| unread.contains_key(&source.id)));
    for (id, hints) in hints(&sought, side)? {
        unread.entry(id).or_default().extend(hints.into_iter().take(LISTED_HINTS));
    }
    Ok(unread)
}

/// For each of `sought`, the objects that have its name.
fn hints(sought: &[&Source], side: &Side) -> Result<HashMap<usize, Vec<Cause>>, Diagnostic> {
    let by_id: HashMap<_, _> = sought.iter().map(|source| (source.id, source)).collect();
    let mentions = Mentions::of(side.model.table, sought.iter().map(|it| (it.identity(), it.id)));
    let mut hints = HashMap::<_, Vec<Cause>>::default();
    for Applied { name, object, .. } in side.objects.iter().filter(|_| !sought.is_empty()) {
        let mut hint = |id, verb, field: Path| {
            let is_own =
                |source: &&&Source| source.in_effect().any(|it| std::ptr::eq(it.object, *object));
            if by_id.get(&id).is_some_and(|source| !is_own(source)) {
                hints.entry(id).or_default().push(Cause::about(name).words(verb).name(field));
            }
        };
        for (reference, resolution) in side.graph.references(object)? {
            resolution
                .source()
                .into_iter()
                .for_each(|it| hint(it.id, "names it at", reference.field.clone()));
        }
        for mention in mentions.find(object, side.graph).into_iter().filter(|it| it.is_whole) {
            hint(mention.target, "may mean it at", mention.field);
        }
    }
    Ok(hints)
}
