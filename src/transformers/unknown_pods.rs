//! Tells of pods that need a checksum and get none, since no rule says where it would go.

use super::Context;
use crate::graph::{Consumers, Exclusion, Use};
use crate::kinds::{UnknownPodSpec, Workload};
use crate::krm::{Code, Diagnostic, Selection};

/// A note for each such pod spec that consumes a source of the input.
pub fn notes<'a>(
    selection: Selection,
    context: &Context<'a>,
    consumers: &Consumers<'a>,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    context.map_selected(selection, |draft| {
        let pod_specs = context.table.unknown_pod_specs(draft.object);
        if pod_specs.is_empty() {
            return Ok(Vec::new());
        }
        let mut uses = consumers.read(draft.object, Workload::default())?.uses;
        uses.retain(|Use { reference, resolution, exclusion, .. }| {
            reference.restarts
                && resolution.source().is_some()
                && matches!(exclusion, None | Some(Exclusion::Recognised))
        });
        uses.sort_by(|a, b| a.reference.field.cmp(&b.reference.field));
        let note = |UnknownPodSpec { field, rule }| {
            let first = uses.partition_point(|used| used.reference.field < field);
            let used = uses.get(first).filter(|used| used.reference.field.starts_with(&field))?;
            let source = used.resolution.source()?;
            let note = Diagnostic::new(
                Code::PodsWithoutRule,
                format_args!("these pods consume {source}, and get no checksum"),
                format_args!("if the kind passes annotations on to them, add to `rules`: {rule}"),
            );
            Some(note.about(draft.object, &field))
        };
        Ok(pod_specs.into_iter().filter_map(note).collect())
    })
}
