//! Pod specs in kinds that no rule describes, which the user is told of.

use super::recognise::under_spec;
use super::template::{USUAL_POD_SPEC, is_pod_spec};
use super::{Table, is_custom};
use crate::krm::Object;
use crate::yaml::{Path, Step};

/// A pod spec that gets no annotations for want of a rule.
pub struct UnknownPodSpec<'a> {
    pub field: Path<'a>,
    /// The rule that would cover it, in flow style.
    pub rule: String,
}

impl Table {
    /// The pod specs of a custom kind that has no rule, short of a `spec.template` that is written
    /// to, or that its CRD shows to have no place for annotations.
    pub fn unknown_pod_specs<'a>(&'a self, object: &'a Object) -> Vec<UnknownPodSpec<'a>> {
        let mut found = Vec::new();
        if !is_custom(object.group()) || self.shape_of(object).is_some_and(|it| it.has_rule) {
            return found;
        }
        let is_settled = self.crd_accepts_annotations(object).is_some()
            || self.assumed_shape(object) == Some("likeDeployment");
        under_spec(object, &mut |trail| {
            if is_pod_spec(trail.value()) {
                let field = trail.path();
                if !(is_settled && field == Path::of(&USUAL_POD_SPEC)) {
                    found.push(UnknownPodSpec { rule: rule_for(object, &field), field });
                }
            }
        });
        found
    }
}

fn rule_for(object: &Object, pod_spec: &Path) -> String {
    let pods = match pod_spec.split_last() {
        Some((last, template @ [_, ..])) if last.as_key() == Some("spec") => {
            format!("podTemplates: [{:?}]", pattern(template))
        }
        _ => {
            let (spec, path) = (object.root().at(pod_spec), pattern(pod_spec));
            let (option, key) =
                match ["podMetadata", "metadata"].into_iter().find(|key| spec.get(key).exists()) {
                    Some(key) => ("podMetadata", key),
                    None => ("podAnnotations", "podAnnotations"),
                };
            format!("{option}: [{:?}], contains: {{podSpec: [{path:?}]}}", format!("{path}.{key}"))
        }
    };
    format!("{{group: {}, kind: {}, {pods}}}", object.group(), object.kind())
}

/// The path with `[]` for each index.
fn pattern(steps: &[Step]) -> String {
    let runs =
        steps.split(|step| step.as_key().is_none()).map(|keys| Path(keys.to_vec()).to_string());
    runs.reduce(|before, run| {
        let dot = if run.is_empty() || run.starts_with('[') { "" } else { "." };
        format!("{before}[]{dot}{run}")
    })
    .unwrap_or_default()
}
