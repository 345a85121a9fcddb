//! `explain`: which sources and keys feed each workload, and each other consumer.

mod feed;
mod mermaid;
mod report;
mod text;

use self::feed::Feed;
use self::report::Explained;
pub use self::report::{Explanation, Question};
use crate::graph::{Consumer, Consumers, Model, Recipe, Use, by_source};
use crate::kinds::{Lineage, Refusal, Rollout, Workload};
use crate::krm::{Diagnostic, Selection};
use crate::parallel;

impl Explanation {
    /// `checksummed` selects the workloads of `configChecksum`, if that is on.
    pub(crate) fn new(
        model: &Model,
        question: &Question,
        checksummed: Option<Selection>,
    ) -> Result<Self, Diagnostic> {
        let graph = model.graph()?;
        let consumers = Consumers::new(model, &graph);
        let focus = question.focus.as_ref().map(|focus| (focus, focus.objects(model)));
        let lineage = Lineage::new(model.table, model.objects());
        // In a dump, a workload speaks for its revisions and pods.
        let objects =
            model.deployed().filter(|&object| std::ptr::eq(lineage.workload_of(object), object));

        // Two passes, so that the slow digests of Secrets can be shared out in between.
        let pending = parallel::try_flat_map(objects, |object| {
            let consumer = consumers.read(object, model.table.workload(object))?;
            let in_sources =
                focus.as_ref().filter(|(_, named)| !named.contains(&object.identity()));
            let is_shown = |used: &&Use| in_sources.is_none_or(|(focus, _)| focus.is_on(used));
            let uses = by_source(consumer.uses.iter().filter(is_shown));
            let has_pods = has_pods(&consumer.workload);
            if uses.is_empty() && (!has_pods || in_sources.is_some()) {
                return Ok(None);
            }
            let skipped = reason_to_skip(&consumer, model, checksummed);
            let pods = consumer
                .workload
                .pods
                .iter()
                .filter(|_| skipped.is_none() && !question.without_checksums);
            let recipes = Vec::from_iter(pods.map(|pod| Recipe::new(&consumer, pod)));
            let namespace = model.table.namespace_of(object);
            let sources = uses.iter().filter_map(|uses| Feed::new(uses, namespace)).collect();
            let object = model.table.identity_of(object).to_owned();
            Ok(Some((
                Explained { object, has_pods, checksum: None, skipped, sources },
                recipes.into_iter().find(|recipe| !recipe.0.is_empty()),
            )))
        })?;
        if let Some(error) = graph.problems().find(Diagnostic::is_error) {
            return Err(error);
        }
        model
            .secrets
            .prepare(pending.iter().flat_map(|(_, recipe)| recipe).flat_map(Recipe::contents))?;
        let explained = parallel::map(pending, |(explained, recipe)| Explained {
            checksum: recipe.and_then(|recipe| recipe.checksum(model.secrets)),
            ..explained
        });
        let (workloads, consumers) = explained.into_iter().partition(|it| it.has_pods);
        Ok(Self { workloads, consumers, focus: question.focus.clone() })
    }
}

/// Tekton's tasks have containers, and no place for the metadata of their pods.
fn has_pods(workload: &Workload) -> bool {
    !workload.pods.is_empty() || workload.rollout == Rollout::RunsOnce && !workload.is_empty()
}

fn reason_to_skip(
    consumer: &Consumer,
    model: &Model,
    checksummed: Option<Selection>,
) -> Option<String> {
    let Consumer { object, workload, .. } = consumer;
    if let Some(protection) = object.protection() {
        return Some(format!("it {}", protection.reason()));
    }
    if let Some(reason) = workload.rollout.reason_for_no_checksum() {
        return Some(reason.to_owned());
    }
    let has_fixed_name = |pod| workload.refusal(pod) == Some(Refusal::NamedRevision);
    let reason = match checksummed {
        None => "configChecksum is not turned on",
        Some(selection) if !model.is_selected(object, selection) => {
            "`include` or `exclude` leaves it out"
        }
        Some(_) if workload.pods.iter().any(has_fixed_name) => {
            "Knative refuses a change to a template with a fixed name"
        }
        Some(_) => return None,
    };
    Some(reason.to_owned())
}
