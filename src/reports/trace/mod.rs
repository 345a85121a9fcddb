//! `trace`: what runs, where it is from, whether its config is live, and why it restarted.

mod comparison;
mod config;
mod family;
mod history;
mod images;
mod report;
mod text;
mod timeline;
mod times;

use std::sync::OnceLock;

use foldhash::HashSet;

use self::comparison::{Comparer, Recomputed};
use self::config::Evidence;
use self::family::Family;
pub use self::report::Trace;
use self::report::{SourceFile, Traced};
use self::times::Clock;
use super::Focus;
use crate::graph::{Consumer, Consumers, Model, Recipe};
use crate::kinds::{Rollout, SourceKind};
use crate::krm::{Diagnostic, Object, Provenance, keys};
use crate::parallel;

/// A workload, and the checksum of its pods with what would go into it now.
struct Case<'a> {
    family: &'a Family<'a>,
    consumer: Consumer<'a>,
    checksummed: Option<(&'a str, Recipe<'a>)>,
    /// Whether `--for` asks about it. Its neighbours are only there to confirm the `secretKey`.
    is_wanted: bool,
}

impl Trace {
    pub(crate) fn new(model: &Model, focus: Option<&Focus>) -> Result<Self, Diagnostic> {
        let graph = model.graph()?;
        let consumers = Consumers::new(model, &graph);
        let named = focus.map(|focus| (focus, focus.objects(model)));
        let families = family::families(model);
        let mut cases = parallel::try_flat_map(&families, |family| {
            let consumer =
                consumers.read(family.workload, model.table.workload(family.workload))?;
            let is_wanted = named.as_ref().is_none_or(|(focus, named)| {
                named.contains(&family.workload.identity())
                    || consumer.uses.iter().any(|it| focus.is_on(it))
            });
            Ok([Case::new(family, consumer, is_wanted)])
        })?;
        let namespaces = cases.iter().filter(|case| case.is_wanted).map(Case::namespace);
        let namespaces = HashSet::from_iter(namespaces);
        cases.retain(|case| namespaces.contains(&case.namespace()));
        let checksummed = || cases.iter().flat_map(|case| &case.checksummed);
        model.secrets.prepare(checksummed().flat_map(|(_, recipe)| recipe.contents()))?;
        // The render may have stated no namespace, which gives other digests of Secrets.
        let unexplained = parallel::flat_map(checksummed(), |(checksum, recipe)| {
            (recipe.checksum(model.secrets).as_deref() != Some(checksum)).then_some(recipe)
        });
        model.secrets.prepare(
            unexplained.into_iter().flat_map(Recipe::contents).map(|(it, _)| (it, None)),
        )?;

        let applied = graph.sources().iter().map(|_| OnceLock::new()).collect();
        let comparer = Comparer { secrets: model.secrets, applied };
        let evidence = parallel::map(&cases, |case| case.evidence(&comparer));
        // Another namespace is likely from another build, which may have had another key.
        let with_this_key = cases.iter().zip(&evidence).filter(|(case, evidence)| {
            let mut contents = case.checksummed.iter().flat_map(|(_, recipe)| recipe.contents());
            matches!(evidence.comparison, Some(Recomputed::Same))
                && evidence.record.is_none()
                && contents.any(|(content, _)| content.is_plaintext())
        });
        let with_this_key = HashSet::from_iter(with_this_key.map(|(case, _)| case.namespace()));
        let wanted = cases.iter().zip(evidence).filter(|(case, _)| case.is_wanted);
        let workloads = parallel::try_flat_map(wanted, |(case, evidence)| {
            let (family, object) = (evidence.family, evidence.family.workload);
            Ok([Traced {
                object: model.table.identity_of(object).to_owned(),
                images: images::images(family, model.table),
                origin: origin(object),
                owner: object.annotation(keys::OWNER).map(str::to_owned),
                config: evidence.state(with_this_key.contains(&case.namespace())),
                history: history::history(family, model, &consumers)?,
            }])
        })?;
        Ok(Self { workloads, lacks: lacks(&cases, model), focus: focus.cloned() })
    }
}

impl<'a> Case<'a> {
    fn new(family: &'a Family<'a>, consumer: Consumer<'a>, is_wanted: bool) -> Self {
        let checksummed = consumer.workload.pods.iter().find_map(|pod| {
            Some((
                pod.annotations().get(keys::CONFIG_CHECKSUM).text()?,
                Recipe::new(&consumer, pod),
            ))
        });
        Self { family, consumer, checksummed, is_wanted }
    }

    fn namespace(&self) -> Option<&'a str> {
        self.family.workload.namespace()
    }

    fn evidence<'e>(&'e self, comparer: &Comparer<'a>) -> Evidence<'e, 'a> {
        let Self { family, consumer, checksummed, .. } = self;
        let checksum = checksummed.as_ref().map(|(checksum, _)| *checksum);
        // A StatefulSet or DaemonSet that is rolled back keeps the record of its last deploy.
        let record =
            checksum.and_then(|it| family.members().find_map(|of| history::record(of, it)));
        let comparison = checksummed.as_ref().map(|(checksum, recipe)| match &record {
            Some(record) => comparer.by_record(recipe, record),
            None => comparer.by_checksum(recipe, checksum),
        });
        let clock = Clock::new(family.members());
        Evidence { family, consumer, clock, checksum, record, comparison }
    }
}

fn origin(object: &Object) -> Option<SourceFile> {
    let origin = Provenance::read(object.annotation(keys::ORIGIN)?).ok()?.without_credentials();
    Some(SourceFile {
        path: origin.file().map(str::to_owned),
        repo: origin.repo,
        r#ref: origin.r#ref,
    })
}

/// What these workloads would have had in the dump, if it had been asked for.
fn lacks(cases: &[Case], model: &Model) -> Vec<&'static str> {
    let wanted = || cases.iter().filter(|case| case.is_wanted);
    let rolling = || wanted().filter(|it| it.consumer.workload.rollout == Rollout::Rolls);
    let lacks_all = |has: fn(&Family) -> bool| {
        rolling().next().is_some() && !rolling().any(|it| has(it.family))
    };
    let lacks_source = |kind: SourceKind| {
        let mut uses = wanted().flat_map(|it| &it.consumer.uses);
        uses.any(|used| used.is_unresolved() && used.reference.kind == kind)
            && !model.objects().iter().any(|it| kind.is_kind_of(it))
    };
    let all = [
        ("ReplicaSets or ControllerRevisions", lacks_all(|family| !family.revisions.is_empty())),
        ("Pods", lacks_all(|family| !family.pods.is_empty())),
        ("ConfigMaps", lacks_source(SourceKind::ConfigMap)),
        ("Secrets", lacks_source(SourceKind::Secret)),
    ];
    all.into_iter().filter_map(|(kinds, is_lacking)| is_lacking.then_some(kinds)).collect()
}
