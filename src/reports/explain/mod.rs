//! `explain`: which sources and keys feed each workload.

mod feed;
mod mermaid;
mod report;
mod text;

use self::feed::Feed;
use self::report::Explained;
pub use self::report::Explanation;
use crate::graph::{Consumer, Consumers, Model, Recipe, by_source};
use crate::kinds::Refusal;
use crate::krm::{Diagnostic, Object, Selection};
use crate::parallel;

impl Explanation {
    /// `checksummed` selects the workloads of `configChecksum`, if that is on.
    pub(crate) fn new(model: &Model, checksummed: Option<Selection>) -> Result<Self, Diagnostic> {
        let graph = model.graph()?;
        let consumers = Consumers::new(model, &graph);

        // Two passes, so that the slow digests of Secrets can be shared out in between.
        let pending = parallel::try_flat_map(model.deployed(), |object| {
            explain(object, model, &consumers, checksummed)
        })?;
        if let Some(error) = graph.problems().find(Diagnostic::is_error) {
            return Err(error);
        }
        let recipes = pending.iter().flat_map(|(_, recipes)| recipes);
        model.secrets.prepare(recipes.flat_map(Recipe::contents))?;
        let workloads = parallel::map(pending, |(explained, recipes)| Explained {
            checksum: recipes.iter().find_map(|recipe| recipe.checksum(model.secrets)),
            ..explained
        });
        Ok(Self { workloads })
    }
}

/// All but the checksum, and the recipe for each pod template. `None` if it is no workload.
fn explain<'a>(
    object: &'a Object<'a>,
    model: &Model<'a>,
    consumers: &Consumers<'a>,
    checksummed: Option<Selection>,
) -> Result<Option<(Explained, Vec<Recipe<'a>>)>, Diagnostic> {
    let workload = model.table.workload(object);
    if workload.is_empty() {
        return Ok(None);
    }
    let consumer = consumers.read(object, workload)?;
    let skipped = reason_to_skip(&consumer, model, checksummed);
    let pods = consumer.workload.pods.iter().filter(|_| skipped.is_none());
    let recipes = pods.map(|pod| Recipe::new(&consumer, pod)).collect();
    let namespace = model.table.namespace_of(object);
    let groups = by_source(consumer.uses.iter());
    let sources = groups.iter().filter_map(|uses| Feed::new(uses, namespace)).collect();
    let object = model.table.identity_of(object).to_owned();
    Ok(Some((Explained { object, checksum: None, skipped, sources }, recipes)))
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
