//! `configChecksum`: pods roll when, and only when, the configuration they consume changes.

mod consumer;
mod recipe;

pub use consumer::{Consumer, Consumers, Exclusion, Use, by_source, consumed_keys};
pub use recipe::Recipe;

use super::{Context, Draft, Edits, Outcome, Transformer};
use crate::config::ConfigChecksum;
use crate::digest::{Content, SecretDigests};
use crate::krm::{Diagnostic, keys, names};
use crate::references::{self, Pod, Rollout, Workload};

/// A workload with all that goes into its checksums.
struct Ready<'a> {
    draft: Draft<'a>,
    workload: Workload<'a>,
    /// One for each pod. `None` keeps the checksum that is there.
    recipes: Vec<Option<Recipe<'a>>>,
}

enum Progress<'a> {
    Done(Option<Edits>),
    /// It waits for slow digests of Secrets, which are shared out among the cores.
    Waiting(Box<Ready<'a>>),
}

impl Transformer for ConfigChecksum {
    fn transform(&self, context: &Context) -> Result<Outcome, Diagnostic> {
        let graph = context.graph()?;
        let consumers = Consumers::new(context, &graph);
        let (secrets, is_narrowed) = (context.secrets, context.build.is_narrowed());
        let progress = context.map_selected(self.selection(), |draft| {
            let workload = context.table.workload(draft.object);
            if workload.pods.is_empty() || reason_to_skip(workload.rollout).is_some() {
                return Ok(None);
            }
            let consumer = consumers.read(draft.object, workload)?;
            let ready = Ready::new(draft, consumer, is_narrowed);
            let waits = ready.contents().any(|(content, _)| secrets.is_slow(content));
            Ok(Some(if waits {
                Progress::Waiting(ready.into())
            } else {
                Progress::Done(ready.write(secrets))
            }))
        })?;

        let waiting = progress.iter().filter_map(|progress| match progress {
            Progress::Waiting(ready) => Some(ready),
            Progress::Done(_) => None,
        });
        secrets.prepare(waiting.flat_map(|ready| ready.contents()));
        let edits = progress.into_iter().filter_map(|progress| match progress {
            Progress::Waiting(ready) => ready.write(secrets),
            Progress::Done(edits) => edits,
        });
        Ok(Outcome {
            edits: edits.collect(),
            diagnostics: graph.problems().collect(),
            ..Outcome::default()
        })
    }
}

impl<'a> Ready<'a> {
    fn new(mut draft: Draft<'a>, consumer: Consumer<'a>, is_narrowed: bool) -> Self {
        follow_renames(&consumer, &mut draft);
        for used in consumer.uses.iter().filter(|used| used.is_unresolved()) {
            if let Some(warning) = used.reference.near_miss(draft.object, used.resolution) {
                draft.report(warning);
            }
        }
        let recipe = |pod| {
            let may_keep = is_narrowed && Pod::annotations(pod).get(keys::CONFIG_CHECKSUM).exists();
            let Some(Use { reference, .. }) =
                consumer.uses_of(pod).find(|used| may_keep && used.is_unresolved())
            else {
                return Some(Recipe::new(&consumer, pod));
            };
            draft.warn(&reference.field, format_args!(
                "the checksum is not refreshed, since kpt's selectors may hide {} {}; remove them, or \
                 list it in `ignoreSources` if it is made elsewhere", reference.kind, reference.name
            ));
            None
        };
        let recipes = consumer.workload.pods.iter().map(recipe).collect();
        Self { draft, workload: consumer.workload, recipes }
    }

    fn contents(&self) -> impl Iterator<Item = (Content, Option<&'a str>)> {
        self.recipes.iter().flatten().flat_map(Recipe::contents)
    }

    fn write(mut self, secrets: &SecretDigests) -> Option<Edits> {
        for (pod, recipe) in self.workload.pods.iter().zip(&self.recipes) {
            if let Some(checksum) = recipe.as_ref().map(|recipe| recipe.checksum(secrets)) {
                self.draft.annotate_pod(
                    &self.workload,
                    pod,
                    keys::CONFIG_CHECKSUM,
                    checksum.as_deref(),
                );
            }
        }
        self.draft.finish()
    }
}

/// Why kinds that roll out this way get no checksum.
pub fn reason_to_skip(rollout: Rollout) -> Option<&'static str> {
    match rollout {
        Rollout::Rolls | Rollout::NewPods | Rollout::InPlace => None,
        Rollout::Immutable => Some("its pod template is immutable"),
        Rollout::KillsJobs => Some("a change would kill its running Jobs"),
        Rollout::Reloads => Some("it reloads its configuration by itself"),
        Rollout::RunsOnce => Some("it runs once"),
    }
}

/// kustomize does not know our lists, so after a prefix they would name nothing in its output.
fn follow_renames(consumer: &Consumer, draft: &mut Draft) {
    let renames = consumer.mentions().filter_map(|(reference, resolution)| {
        let source = resolution.source().filter(|_| reference.is_in_our_list())?;
        (!names::is_or_extends(source.name, &reference.name)).then_some((reference, source.name))
    });
    for (field, text) in references::respell(&renames.collect::<Vec<_>>()) {
        draft.set(field, text);
    }
}
