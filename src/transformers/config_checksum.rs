//! `configChecksum`: pods roll when, and only when, the configuration they consume changes.

use super::draft::Edits;
use super::transformer::settings;
use super::{Context, Draft, Outcome, Transformer, unknown_pods};
use crate::graph::digest::SecretDigests;
use crate::graph::{Consumer, Consumers, IgnoredSource, Recipe, SourceRecord, Use};
use crate::kinds::{Pod, Reference, Workload, respell};
use crate::krm::{Build, Code, Diagnostic, keys, names};
use crate::parallel;

/// How many words of a name are tried as its prefix, and as its suffix.
const MAX_AFFIX_WORDS: usize = 3;

settings! {
    pub struct ConfigChecksum {
        /// Sources, or some of their keys, whose changes roll no pod.
        #[serde(default)]
        pub ignore_sources: Vec<IgnoredSource>,
        /// Also note what went into each checksum, so that `trace` can name the source that changed.
        #[serde(default)]
        pub record: bool,
    }
}

/// A workload with all that goes into its checksums.
struct Ready<'a> {
    draft: Draft<'a>,
    workload: Workload<'a>,
    /// One for each pod. `None` keeps the checksum that is there.
    recipes: Vec<Option<Recipe<'a>>>,
}

impl Transformer for ConfigChecksum {
    fn reads(&self) -> &'static [&'static str] {
        &[keys::BASE_NAME, keys::DEPENDS_ON, keys::IGNORE_SOURCES]
    }

    fn transform(&self, context: &Context) -> Result<Outcome, Diagnostic> {
        let graph = context.graph()?;
        let consumers = Consumers::new(context, &graph);
        let secrets = context.secrets;
        let ready = context.map_selected(self.selection(), |mut draft| {
            let workload = context.table.workload(draft.object);
            if workload.pods.is_empty() || workload.rollout.reason_for_no_checksum().is_some() {
                return Ok(None);
            }
            let consumer = consumers.read_known(draft.object, workload)?;
            draft.diagnostics.extend(lost_in_renames(&consumer, &consumers, context));
            Ok(Some(Ready::new(draft, consumer, context.build)))
        })?;
        // The slow digests of Secrets are shared out among the cores in between.
        secrets.prepare(
            ready
                .iter()
                .flat_map(|ready| ready.recipes.iter().flatten())
                .flat_map(Recipe::contents),
        )?;
        let edits = parallel::flat_map(ready, |ready| ready.write(self.record, secrets));
        let notes = unknown_pods::notes(self.selection(), context, &consumers)?;
        Ok(Outcome {
            edits,
            diagnostics: graph.problems().chain(notes).collect(),
            new_config_map: None,
        })
    }
}

impl<'a> Ready<'a> {
    fn new(mut draft: Draft<'a>, consumer: Consumer<'a>, build: &Build) -> Self {
        follow_renames(&consumer, &mut draft);
        for used in consumer.uses.iter().filter(|used| used.is_unresolved()) {
            draft.diagnostics.extend(used.reference.near_miss(draft.object, used.resolution));
        }
        let recipe = |pod| match reason_to_keep(&consumer, pod, build) {
            None => Some(Recipe::new(&consumer, pod)),
            Some(warning) => {
                draft.diagnostics.push(warning);
                None
            }
        };
        let recipes = consumer.workload.pods.iter().map(recipe).collect();
        Self { draft, workload: consumer.workload, recipes }
    }

    fn write(mut self, records: bool, secrets: &SecretDigests) -> Option<Edits> {
        let mut record = None;
        for (pod, recipe) in self.workload.pods.iter().zip(&self.recipes) {
            let Some(recipe) = recipe else { continue };
            let checksum = recipe.checksum(secrets);
            self.draft.annotate_pod(
                &self.workload,
                pod,
                keys::CONFIG_CHECKSUM,
                checksum.as_deref(),
            );
            if let Some(checksum) = checksum
                .filter(|_| records && record.is_none() && self.workload.refusal(pod).is_none())
            {
                record =
                    Some(SourceRecord::new(&Vec::from_iter(&recipe.0), &checksum, true, secrets));
            }
        }
        match record {
            _ if self.recipes.iter().any(Option::is_none) => {}
            Some(record) => self.draft.annotate(keys::CONFIG_SOURCES, record.to_string()),
            None => self.draft.unannotate(keys::CONFIG_SOURCES),
        }
        self.draft.finish()
    }
}

/// Why the checksum that `pod` has must stay as it is: this run may not see a source of it.
fn reason_to_keep(consumer: &Consumer, pod: &Pod, build: &Build) -> Option<Diagnostic> {
    if !pod.annotations().get(keys::CONFIG_CHECKSUM).exists() {
        return None;
    }
    let unresolved = consumer.uses_of(pod).filter(|used| used.is_unresolved());
    let mut unresolved = unresolved.map(|used| &used.reference);
    let would_lose_it = || consumer.uses_of(pod).all(|used| used.counted().is_none());
    let (field, why, fix) = if build.is_narrowed() {
        let Reference { kind, name, field, .. } = unresolved.next()?;
        (field, format!("kpt's selectors may hide {kind} {name}"), "remove them")
    } else if build.is_in_place && would_lose_it() {
        let Reference { kind, name, field, .. } = unresolved.find(|it| !it.optional)?;
        (field, format!("{kind} {name} is not among the files"), "name its file too")
    } else {
        return None;
    };
    let cause = format_args!("the checksum is not refreshed, since {why}");
    let fix = format_args!("{fix}, or list it in `ignoreSources` if it is made elsewhere");
    Some(Diagnostic::new(Code::ChecksumNotRefreshed, cause, fix).about(consumer.object, field))
}

/// kustomize does not know our lists, so after a prefix they would name nothing in its output.
fn follow_renames(consumer: &Consumer, draft: &mut Draft) {
    let renames = consumer.references().filter_map(|(reference, resolution)| {
        let source = resolution.source().filter(|_| reference.is_in_our_list())?;
        (!names::is_or_extends(source.name, &reference.name)).then_some((reference, source.name))
    });
    for (field, text) in respell(&renames.collect::<Vec<_>>()) {
        draft.set(field, text);
    }
}

/// After `kustomize build`, nothing tells which name a source had, and so a list cannot follow it.
/// A source with the prefix and suffix of the workload is too weak a reason for an edit.
fn lost_in_renames(
    consumer: &Consumer,
    consumers: &Consumers,
    context: &Context,
) -> Vec<Diagnostic> {
    let (object, namespace) = (consumer.object, context.table.namespace_of(consumer.object));
    let own = object.name();
    let note = |Use { reference: Reference { kind, name, field, .. }, .. }: &Use| {
        let prefixes =
            own.match_indices('-').take(MAX_AFFIX_WORDS).map(|(at, _)| &own[..=at]).chain([""]);
        let suffixes =
            || own.rmatch_indices('-').take(MAX_AFFIX_WORDS).map(|(at, _)| &own[at..]).chain([""]);
        let mut names = prefixes
            .flat_map(|prefix| suffixes().map(move |suffix| [prefix, name, suffix].concat()));
        let renamed = names.find_map(|name| {
            consumers.sorted.matching(*kind, namespace, &name.replace('.', "\\.")).pop()
        })?;
        let cause = format_args!("{kind} {name} is not in the input, but {renamed} is");
        let fix =
            "if kustomize renamed it, write the new name or run krm-annotate as a transformer";
        Some(Diagnostic::new(Code::SourceRenamed, cause, fix).about(object, field))
    };
    let lost =
        consumer.uses.iter().filter(|used| used.is_unresolved() && used.reference.is_in_our_list());
    lost.filter_map(note).collect()
}
