//! Notices a selector that would match more on a second run, since it asks for an annotation that
//! its own transformer or a later one writes or removes.

use super::choices::Choices;
use super::transformer::Transformer;
use crate::graph::Model;
use crate::krm::{Code, Diagnostic, Selection};
use crate::parallel;
use crate::yaml::Path;

/// What one transformer's selectors matched when it ran.
pub struct Matched<'s> {
    name: &'static str,
    choices: Choices<'s>,
    by_object: Vec<Vec<usize>>,
}

impl<'s> Matched<'s> {
    /// `None` if no selector asks for an annotation. No transformer changes what else they read.
    pub fn now(
        name: &'static str,
        transformer: &'s dyn Transformer,
        model: &Model,
    ) -> Option<Self> {
        let reads_annotations = |Selection { include, exclude }: &Selection| {
            include.iter().chain(*exclude).any(|selector| !selector.annotations.is_empty())
        };
        let selections =
            Vec::from_iter(transformer.selections().into_iter().filter(reads_annotations));
        let choices = (!selections.is_empty()).then(|| Choices::new(selections))?;
        let by_object = parallel::map(model.objects(), |object| choices.selecting(object, model));
        Some(Self { name, choices, by_object })
    }

    /// A note for each object that the selectors match only after the run.
    pub fn notes(&self, model: &Model) -> Vec<Diagnostic> {
        let objects = model.objects().iter().zip(&self.by_object);
        parallel::flat_map(objects, |(object, before)| {
            let after = self.choices.selecting(object, model);
            let is_new = after.iter().any(|position| !before.contains(position));
            (is_new && object.protection().is_none()).then(|| {
                let cause = format_args!(
                    "a selector of `{}` matches only after this run's edits, so a second run may do more",
                    self.name
                );
                let fix = "select by what the input has, such as a label or a name";
                Diagnostic::new(Code::SelectorTooEarly, cause, fix).about(object, &Path::default())
            })
        })
    }
}
