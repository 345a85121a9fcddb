//! One workload, on its way to the evidence about its config.

use foldhash::HashSet;

use super::comparison::{Comparer, Recomputed};
use super::config::ConfigEvidence;
use super::family::Family;
use super::history;
use super::times::Clock;
use crate::graph::digest::SecretDigests;
use crate::graph::{Consumer, Recipe};
use crate::krm::{Diagnostic, keys};
use crate::parallel;

pub struct Case<'a> {
    pub family: &'a Family<'a>,
    pub consumer: Consumer<'a>,
    /// Whether `--for` asks about it. Its neighbours are only there to confirm the `secretKey`.
    pub is_wanted: bool,
    /// The checksum of its pods, with what would go into it now.
    checksummed: Option<(&'a str, Recipe<'a>)>,
}

impl<'a> Case<'a> {
    pub fn new(family: &'a Family<'a>, consumer: Consumer<'a>, is_wanted: bool) -> Self {
        let checksummed = consumer.workload.pods.iter().find_map(|pod| {
            let checksum = pod.annotations().get(keys::CONFIG_CHECKSUM).text()?;
            Some((checksum, Recipe::new(&consumer, pod)))
        });
        Self { family, consumer, is_wanted, checksummed }
    }

    pub fn namespace(&self) -> Option<&'a str> {
        self.family.workload.namespace()
    }

    pub fn evidence<'e>(&'e self, comparer: &Comparer<'a>) -> ConfigEvidence<'e, 'a> {
        let Self { family, consumer, checksummed, .. } = self;
        let checksum = checksummed.as_ref().map(|(checksum, _)| *checksum);
        // A StatefulSet or DaemonSet that is rolled back keeps the record of its last deploy.
        let record = family.members().find_map(|member| history::record(member, checksum?));
        let comparison = checksummed.as_ref().map(|(checksum, recipe)| match &record {
            Some(record) => comparer.by_record(recipe, record),
            None => comparer.by_checksum(recipe, checksum),
        });
        let clock = Clock::new(family.members());
        ConfigEvidence { family, consumer, clock, checksum, record, comparison }
    }
}

/// Shares out the slow digests of Secrets among the cores.
pub fn prepare_digests(cases: &[Case], secrets: &SecretDigests) -> Result<(), Diagnostic> {
    let checksummed = || cases.iter().flat_map(|case| &case.checksummed);
    secrets.prepare(checksummed().flat_map(|(_, recipe)| recipe.contents()))?;
    // The render may have stated no namespace, which gives other digests of Secrets.
    let unexplained = parallel::flat_map(checksummed(), |(checksum, recipe)| {
        (recipe.checksum(secrets).as_deref() != Some(checksum)).then_some(recipe)
    });
    let contents = unexplained.into_iter().flat_map(Recipe::contents);
    secrets.prepare(contents.map(|(content, _)| (content, None)))
}

/// The namespaces in which some checksum was made with this run's `secretKey`. Another namespace
/// is likely from another build, which may have had another key.
pub fn with_this_key<'a>(
    cases: &[Case<'a>],
    evidence: &[ConfigEvidence],
) -> HashSet<Option<&'a str>> {
    let confirming = cases.iter().zip(evidence).filter(|(case, evidence)| {
        let mut contents = case.checksummed.iter().flat_map(|(_, recipe)| recipe.contents());
        matches!(evidence.comparison, Some(Recomputed::Same))
            && evidence.record.is_none()
            && contents.any(|(content, _)| content.is_plaintext())
    });
    confirming.map(|(case, _)| case.namespace()).collect()
}
