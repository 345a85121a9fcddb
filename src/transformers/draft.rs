//! What a transformer returns, and how that becomes pending edits.

use crate::krm::{Build, Diagnostic, Object, annotation_path};
use crate::parallel;
use crate::references::{Pod, Refusal, Workload};
use crate::yaml::{Edit, Patch, Path, Step};

/// All that one transformer does.
#[derive(Default)]
pub struct Outcome {
    /// In the order of the objects, each at most once.
    pub edits: Vec<Edits>,
    /// A ConfigMap to add, without its `apiVersion` and `kind`.
    pub new_config_map: Option<Patch>,
    pub diagnostics: Vec<Diagnostic>,
}

/// What one transformer does to one object.
pub struct Edits {
    index: usize,
    patch: Patch,
    rare: Option<Box<Rare>>,
}

/// What few objects have. It is kept apart since there are edits for each.
#[derive(Default)]
struct Rare {
    /// Fields that go back to what the input has, undoing an earlier transformer's edit.
    restored: Vec<Path<'static>>,
    diagnostics: Vec<Diagnostic>,
}

/// Collects the edits to one object.
pub struct Draft<'a> {
    pub object: &'a Object<'a>,
    index: usize,
    changes: Vec<Edit>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Draft<'a> {
    pub fn new(index: usize, object: &'a Object<'a>) -> Self {
        Self { object, index, changes: Vec::new(), diagnostics: Vec::new() }
    }

    /// The object's position in the build.
    pub fn index(&self) -> usize {
        self.index
    }

    /// A later edit of a field overrides an earlier one.
    fn edit(&mut self, field: Path, text: Option<&str>) {
        match self.object.change_at(&field, text) {
            Ok(change) => self.changes.push((field.into_owned(), change)),
            Err(error) => self.report(error),
        }
    }

    pub fn set(&mut self, field: Path, text: impl AsRef<str>) {
        self.edit(field, Some(text.as_ref()));
    }

    pub fn remove(&mut self, field: Path) {
        self.edit(field, None);
    }

    /// Sets one of the object's own annotations.
    pub fn annotate(&mut self, key: impl Into<Step<'static>>, value: impl AsRef<str>) {
        self.set(annotation_path(key), value);
    }

    /// Removes one of the object's own annotations.
    pub fn unannotate(&mut self, key: &'static str) {
        if self.object.annotation(key).is_some() {
            self.remove(annotation_path(key));
        }
    }

    /// Sets or removes an annotation on a pod template, unless the API server would then refuse
    /// the object.
    pub fn annotate_pod(&mut self, workload: &Workload, pod: &Pod, key: &str, value: Option<&str>) {
        let is_as_wanted = || pod.annotations().get(key).stored_text() == value;
        match workload.refusal(self.object, pod) {
            Some(Refusal::Immutable) => {}
            Some(Refusal::NamedRevision) if is_as_wanted() => {}
            Some(Refusal::NamedRevision) => self.warn(
                &pod.root.join("metadata").join("name"),
                "the template is left as it is, since Knative refuses a change under a fixed \
                 name; remove the name",
            ),
            None => self.edit(pod.annotation_path(key), value),
        }
    }

    pub fn warn(&mut self, field: &Path, message: impl std::fmt::Display) {
        self.report(Diagnostic::warning(message).about(self.object, field));
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// `None` if there is nothing to do or say.
    pub fn finish(self) -> Option<Edits> {
        let Self { object, index, changes, diagnostics } = self;
        // As it is for most objects under the default transformers.
        if changes.is_empty() && diagnostics.is_empty() {
            return None;
        }
        let taken_back = changes
            .iter()
            .filter(|(field, change)| change.is_empty() && object.pending().reaches(field));
        let restored: Vec<_> = taken_back.map(|(field, _)| field.clone()).collect();
        let is_rare = !restored.is_empty() || !diagnostics.is_empty();
        let rare = is_rare.then(|| Box::new(Rare { restored, diagnostics }));
        let patch = Patch::of(changes);
        (is_rare || !patch.is_empty()).then_some(Edits { index, patch, rare })
    }
}

impl Outcome {
    /// Makes the edits pending on the build, and returns all diagnostics.
    pub fn apply(self, build: &mut Build) -> Vec<Diagnostic> {
        let mut edits = self.edits.into_iter().peekable();
        let paired = build.objects.iter_mut().enumerate().filter_map(|(index, object)| {
            Some((object, edits.next_if(|edits| edits.index == index)?))
        });
        let mut reported = parallel::flat_map(paired, |(object, Edits { patch, rare, .. })| {
            let Rare { restored, diagnostics } = rare.map(|rare| *rare).unwrap_or_default();
            object.edit(restored, &patch);
            diagnostics
        });
        if let Some(config_map) = &self.new_config_map {
            build.add_config_map(config_map);
        }
        reported.extend(self.diagnostics);
        reported
    }
}
