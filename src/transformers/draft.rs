//! What a transformer returns, and how that becomes pending edits.

use std::fmt::Display;

use crate::kinds::{Pod, Refusal, Workload};
use crate::krm::{Build, Code, Diagnostic, Object, annotation_path};
use crate::yaml::{Edit, Patch, Path, Step};

/// All that one transformer does.
#[derive(Default)]
pub struct Outcome {
    pub edits: Vec<Edits>,
    /// A ConfigMap to add, without its `apiVersion` and `kind`.
    pub new_config_map: Option<Patch>,
    pub diagnostics: Vec<Diagnostic>,
}

/// What one transformer does to one object.
pub struct Edits {
    index: usize,
    patch: Patch,
    /// Fields that go back to what the input has, undoing an earlier transformer's edit.
    restored: Vec<Path<'static>>,
    diagnostics: Vec<Diagnostic>,
}

/// Collects the edits to one object.
pub struct Draft<'a> {
    pub object: &'a Object<'a>,
    index: usize,
    changes: Vec<Edit>,
    pub diagnostics: Vec<Diagnostic>,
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
        match Patch::change_at(self.object.written(), &field, text) {
            Ok(change) => self.changes.push((field.into_owned(), change)),
            Err(error) => {
                let field = Path(field.iter().take(error.depth).cloned().collect());
                self.report(&field, Code::InvalidField, error, "correct the field");
            }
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
        match workload.refusal(pod) {
            Some(Refusal::Immutable) => {}
            Some(Refusal::NamedRevision) if is_as_wanted() => {}
            Some(Refusal::NamedRevision) => self.report(
                &pod.root.join("metadata").join("name"),
                Code::NamedRevision,
                "the template is left as it is, since Knative refuses a change under a fixed name",
                "remove the name",
            ),
            None => self.edit(pod.annotation_path(key), value),
        }
    }

    pub fn report(&mut self, field: &Path, code: Code, cause: impl Display, fix: impl Display) {
        self.diagnostics.push(Diagnostic::new(code, cause, fix).about(self.object, field));
    }

    /// `None` if there is nothing to do or say.
    pub fn finish(self) -> Option<Edits> {
        let Self { object, index, changes, diagnostics } = self;

        let taken_back = changes
            .iter()
            .filter(|(field, change)| change.is_empty() && object.pending().reaches(field));
        let restored: Vec<_> = taken_back.map(|(field, _)| field.clone()).collect();
        let patch = Patch::of(changes);
        let is_idle = patch.is_empty() && restored.is_empty() && diagnostics.is_empty();
        (!is_idle).then_some(Edits { index, patch, restored, diagnostics })
    }
}

impl FromIterator<Edits> for Outcome {
    fn from_iter<I: IntoIterator<Item = Edits>>(edits: I) -> Self {
        Self { edits: edits.into_iter().collect(), ..Self::default() }
    }
}

impl Outcome {
    /// Makes the edits pending on the build, and returns all diagnostics.
    pub fn apply(self, build: &mut Build) -> Vec<Diagnostic> {
        let mut reported = Vec::new();
        for Edits { index, patch, restored, diagnostics } in self.edits {
            build.objects[index].edit(restored, &patch);
            reported.extend(diagnostics);
        }
        if let Some(config_map) = &self.new_config_map {
            build.add_config_map(config_map);
        }
        reported.extend(self.diagnostics);
        reported
    }
}
