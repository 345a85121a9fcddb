//! `trace`: what runs, where it is from, whether its config is live, and why it restarted.

mod case;
mod comparison;
mod config;
mod family;
mod history;
mod images;
mod report;
mod text;
mod timeline;
mod times;

use foldhash::HashSet;

use self::case::Case;
use self::comparison::Comparer;
use self::family::Family;
pub use self::report::Trace;
use self::report::{SourceFile, Traced};
use super::Focus;
use crate::graph::{Consumers, Model};
use crate::kinds::{Rollout, SourceKind};
use crate::krm::{Diagnostic, Object, Provenance, keys};
use crate::parallel;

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

        case::prepare_digests(&cases, model.secrets)?;
        let comparer = Comparer::new(&graph, model.secrets);
        let evidence = parallel::map(&cases, |case| case.evidence(&comparer));
        let with_this_key = case::with_this_key(&cases, &evidence);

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
