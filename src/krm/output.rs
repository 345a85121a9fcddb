//! Writes a build back in the form in which it came.

use foldhash::HashSet;

use super::{Build, Diagnostic, Part, host};
use crate::parallel;
use crate::yaml::{self, Edit, Entry, Patch, Path, Spliced, Step, Value};

/// A part of the input with its edits.
pub struct EditedPart<'a> {
    pub part: &'a Part<'a>,
    pub text: Spliced<'a>,
}

impl<'a> Build<'a> {
    /// Each part with all edits, and for a ResourceList with `results`.
    pub fn into_edited(mut self, results: &[Diagnostic]) -> Vec<EditedPart<'a>> {
        // The objects go first, so that the new text can take their memory.
        let objects = std::mem::take(&mut self.objects);
        let mut work = Vec::from_iter(self.parts.iter().map(|part| (part, Vec::new(), Vec::new())));
        for object in objects {
            let Some(index) = object.part.and_then(|part| self.parts.element_offset(part)) else {
                continue;
            };
            let (_, items, edited) = &mut work[index];
            items.push(object.item);
            edited.extend((!object.patch.is_empty()).then_some((object.place, object.patch)));
        }
        parallel::map(work, |(part, items, edited)| {
            let edits = edited.into_iter().map(|(place, patch)| (path_to(&place), patch));
            let omit = |entry: &Entry, at| is_own_bookkeeping(entry, at, &items);
            let edits = edits.chain(self.results_edit(results));
            EditedPart { part, text: yaml::splice_each(&part.tree, edits, &omit) }
        })
    }

    /// Each part as it came, and for a ResourceList with `results`.
    pub fn unedited(&self, results: &[Diagnostic]) -> Vec<EditedPart<'a>> {
        Self { objects: Vec::new(), ..*self }.into_edited(results)
    }

    pub fn is_resource_list(&self) -> bool {
        self.resource_list.is_some()
    }

    /// Adds to the results of earlier functions those that are not there yet.
    fn results_edit(&self, results: &[Diagnostic]) -> Option<Edit> {
        let (index, list) = self.resource_list?;
        let as_json = |result: Value| serde_json::to_string(&result).unwrap_or_default();
        let earlier = list.get("results");
        if !earlier.is_sequence() && !earlier.is_null() {
            return None;
        }
        let known: HashSet<String> = earlier.elements().map(as_json).collect();
        let is_new = |result: &Patch| {
            known.is_empty() || !known.contains(&as_json(Value::default().patched(result)))
        };
        let added = results.iter().map(Diagnostic::to_result).filter(is_new);
        let paths = (earlier.elements().count()..).map(|position| Path(vec![position.into()]));
        Some((Path(vec![index.into(), "results".into()]), Patch::of(paths.zip(added).collect())))
    }
}

/// kpt adds its annotations to an anchored `annotations` like to any other, and takes them
/// off only there. A copy elsewhere in the same item would keep them, absolute paths and all.
fn is_own_bookkeeping(entry: &Entry, copied_to: usize, items: &[Value]) -> bool {
    let Some(written) = entry.value.span().filter(|_| host::is_bookkeeping(entry.key)) else {
        return false;
    };
    let end = |item: &Value| item.span().map(|span| span.end);
    let holder = items.partition_point(|item| end(item).is_some_and(|end| end <= written.start));
    items.get(holder).and_then(end).is_some_and(|end| copied_to <= end)
}

/// The path of the object at `place`, from the sequence of documents.
fn path_to(place: &[usize]) -> Path<'static> {
    Path(place.iter().flat_map(|&index| ["items".into(), Step::Index(index)]).skip(1).collect())
}
