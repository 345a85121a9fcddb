//! `set`: writes fixed annotations.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::choices::Choices;
use super::transformer::settings;
use super::{Context, Draft, Outcome, Transformer};
use crate::decode::{Pattern, Segment, Trail};
use crate::kinds::Workload;
use crate::krm::{Code, Diagnostic, Selection, annotation_path, host, names};
use crate::tools::kapp;
use crate::yaml::{Path, Step};

settings! {
    pub struct Set {
        #[schemars(with = "BTreeMap<String, String>")]
        pub annotations: BTreeMap<AnnotationKey, String>,
        /// Write on pod templates too.
        #[serde(default)]
        pub pod_templates: bool,
        /// Further mappings of annotations to write to, such as `spec.jobTemplate.metadata.annotations`.
        #[serde(default)]
        pub paths: Vec<Pattern>,
    }
}

/// A key that the API server accepts and that is not the host's.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct AnnotationKey(pub String);

impl TryFrom<String> for AnnotationKey {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        names::check_annotation_key(&key)?;
        if host::is_bookkeeping(&key) {
            return Err(format!("{key:?} belongs to kustomize, kpt or Helm; choose another key"));
        }
        Ok(Self(key))
    }
}

impl Transformer for Vec<Set> {
    /// Any other mapping, such as a pod template itself, would gain fields and not annotations.
    fn validate(&self) -> Result<(), &'static str> {
        let holds_annotations =
            |key: &str| is_metadata(key) || key.to_lowercase().ends_with("annotations");
        let mut paths = self.iter().flat_map(|entry| &entry.paths).flat_map(Pattern::paths);
        match paths.all(|path| path.last().and_then(key_of).is_some_and(holds_annotations)) {
            true => Ok(()),
            false => Err("a path leads to no annotations; end it in `annotations` or `metadata`"),
        }
    }

    fn transform(&self, context: &Context) -> Result<Outcome, Diagnostic> {
        let choices = Choices::new(self.iter().map(Set::selection));
        context.edit_selected(Selection::default(), |draft| {
            let object = draft.object;
            if kapp::is_generated(object) {
                return;
            }
            let positions = choices.selecting(object, context);
            let entries = positions.iter().map(|&position| &self[position]);
            let goes_deeper =
                entries.clone().any(|entry| entry.pod_templates || !entry.paths.is_empty());
            let workload =
                if goes_deeper { context.table.workload(object) } else { Workload::default() };
            for entry in entries {
                let places = entry.further_places(draft, &workload);
                let pods = workload.pods.iter().filter(|_| entry.pod_templates);
                for (AnnotationKey(key), value) in &entry.annotations {
                    draft.set(annotation_path(key.as_str()), value);
                    places.iter().for_each(|place| draft.set(place.join(key.as_str()), value));
                    pods.clone()
                        .for_each(|pod| draft.annotate_pod(&workload, pod, key, Some(value)));
                }
            }
        })
    }
}

impl Set {
    /// The mappings that `paths` lead to in the object, short of those that cannot change.
    fn further_places<'a>(&'a self, draft: &mut Draft<'a>, workload: &Workload) -> Vec<Path<'a>> {
        let mut places = Vec::new();
        for path in self.paths.iter().flat_map(|pattern| pattern.paths()) {
            let (found, created) = path.split_at(path.len() - self.creatable(path));
            Trail::new(draft.object.root()).follow_all(found, &mut |trail| {
                let mut place = trail.path();
                place.0.extend(created.iter().filter_map(key_of).map(Step::from));
                if place.last().and_then(Step::as_key).is_some_and(is_metadata) {
                    place.0.push("annotations".into());
                }
                places.extend(trail.value().is_mapping().then_some(place));
            });
        }
        places.retain(|place| {
            let is_frozen = place.contains(&"volumeClaimTemplates".into())
                || workload.pod_around(place).is_some_and(|pod| workload.refusal(pod).is_some());
            if is_frozen {
                let cause = "left as it is, since the API server refuses changes here";
                draft.report(place, Code::FrozenPath, cause, "narrow `paths` with `exclude`");
            }
            !is_frozen
        });
        places
    }

    /// How many keys at the end of `path` are created where they are missing. Without `include`
    /// a path applies to every kind, so it must not build its own way into all of them.
    fn creatable(&self, path: &[Segment]) -> usize {
        let may_create =
            |key| !self.include.is_empty() || matches!(key, "metadata" | "annotations");
        path.iter().rev().map_while(key_of).take_while(|&key| may_create(key)).count()
    }
}

fn key_of(segment: &Segment) -> Option<&str> {
    match segment {
        Segment::Key(key) => Some(key),
        _ => None,
    }
}

fn is_metadata(key: &str) -> bool {
    key == "metadata" || key.ends_with("Metadata")
}
