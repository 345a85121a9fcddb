//! `remove`: deletes annotations by key.

use super::choices::Choices;
use super::transformer::settings;
use super::{Context, Outcome, Transformer};
use crate::decode::Glob;
use crate::krm::{Diagnostic, Selection, annotation_path, host};

settings! {
    pub struct Remove {
        /// The keys to delete. `*` is any text.
        pub keys: Vec<Glob>,
    }
}

impl Transformer for Vec<Remove> {
    fn transform(&self, context: &Context) -> Result<Outcome, Diagnostic> {
        let choices = Choices::new(self.iter().map(Remove::selection));
        context.edit_selected(Selection::default(), |draft| {
            let object = draft.object;
            let positions = choices.selecting(object, context);
            let entries = positions.iter().map(|&position| &self[position]);
            let globs: Vec<_> = entries.flat_map(|entry| &entry.keys).collect();
            if globs.is_empty() {
                return;
            }
            let matches = |key: &str| {
                globs.iter().any(|glob| glob.matches(key)) && !host::is_bookkeeping(key)
            };
            let goes = |key: &str| {
                matches(key)
                    && !context
                        .marks_read
                        .iter()
                        .any(|mark| key == *mark || mark.ends_with('/') && key.starts_with(mark))
            };
            for entry in object.annotations().entries_where(goes) {
                draft.remove(annotation_path(entry.key));
            }
            let workload = context.table.workload(object);
            for pod in workload.pods.iter().filter(|pod| !pod.is_the_object()) {
                for entry in pod.annotations().entries_where(matches) {
                    draft.annotate_pod(&workload, pod, entry.key, None);
                }
            }
        })
    }
}
