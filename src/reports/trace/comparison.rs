//! How the live sources compare with those that a checksum was made from.

use std::sync::OnceLock;

use crate::graph::digest::{Content, Payload, SecretDigests};
use crate::graph::{Graph, Ingredient, Recipe, Recorded, Source, SourceRecord};
use crate::kinds::SourceKind;
use crate::krm::{Build, Parsed, keys, names};
use crate::yaml;

/// An account is a guess at what the render had of each source. So many are tried on one checksum.
const MAX_ACCOUNTS: usize = 256;

pub enum Recomputed<'a> {
    Same,
    /// These are not as they were rendered. Of several Secrets, it may be only one.
    Changed(Vec<&'a Source<'a>>),
    /// One of these has changed, unless the render had other sources or another `secretKey`.
    Differs {
        suspects: Vec<&'a Source<'a>>,
        may_be_rekeyed: bool,
    },
    Unclear(String),
}

/// What a render may have had of a source.
#[derive(Clone, Copy, PartialEq)]
enum Rendered {
    AsLive,
    /// As kubectl last applied it, before someone edited it.
    AsApplied(Content),
    Absent,
}

pub struct Comparer<'a> {
    secrets: &'a SecretDigests<'a>,
    /// By the id of each source, its payload as kubectl last applied it.
    applied: Vec<OnceLock<Option<Payload>>>,
}

impl<'a> Comparer<'a> {
    pub fn new(graph: &Graph, secrets: &'a SecretDigests<'a>) -> Self {
        Self { secrets, applied: graph.sources().iter().map(|_| OnceLock::new()).collect() }
    }

    /// Compares the recorded sources alone.
    pub fn by_record(
        &self,
        Recipe(ingredients): &Recipe<'a>,
        record: &SourceRecord,
    ) -> Recomputed<'a> {
        let (mut differing, mut doubt) = (Vec::new(), None);
        for (recorded, digest) in &record.digests {
            let is_recorded = |it: &&Ingredient| is_recorded_as(it.source, recorded);
            let live = Vec::from_iter(ingredients.iter().filter(is_recorded));
            let is_same = |is_placed| {
                SourceRecord::new(&live, "", is_placed, self.secrets).digests.get(recorded)
                    == Some(digest)
            };
            let is_secret = recorded.kind == SourceKind::Secret;
            if live.len() < recorded.names.len() {
                doubt = Some(format!("{recorded} is not in the dump"));
            } else if record.is_indirect(recorded) {
                doubt = Some(format!(
                    "{recorded} was encrypted or made by a controller, so its values were not in the render"
                ));
            } else if is_same(true) || is_secret && is_same(false) {
                continue;
            } else if is_secret && record.key_mark != self.secrets.key_mark() {
                doubt = Some(
                    "the render had another secretKey than this run; give the build's config"
                        .to_owned(),
                );
            } else {
                differing.extend(live.iter().map(|it| it.source));
            }
        }
        match doubt {
            _ if !differing.is_empty() => Recomputed::Changed(differing),
            Some(doubt) => Recomputed::Unclear(doubt),
            None => Recomputed::Same,
        }
    }

    /// Looks for an account of the render that gives `checksum`.
    pub fn by_checksum(&self, Recipe(ingredients): &Recipe<'a>, checksum: &str) -> Recomputed<'a> {
        let has_secret = ingredients.iter().flat_map(|it| &it.contents).any(|it| it.is_plaintext());
        let gives_checksum = |account: &[Rendered], is_placed: bool| {
            let parts = ingredients.iter().zip(account).filter_map(|(ingredient, rendered)| {
                let part = |contents: &[_]| {
                    ingredient.part(
                        contents,
                        ingredient.source.namespace.filter(|_| is_placed),
                        self.secrets,
                    )
                };
                match *rendered {
                    Rendered::AsLive => Some(part(&ingredient.contents)),
                    Rendered::AsApplied(content) => Some(part(&[content])),
                    Rendered::Absent => None,
                }
            });
            Recipe::checksum_of(parts) == checksum
        };
        // Only the digests of Secrets show whether the render stated a namespace.
        let fits = |account: &[Rendered]| {
            gives_checksum(account, true) || has_secret && gives_checksum(account, false)
        };
        if fits(&vec![Rendered::AsLive; ingredients.len()]) {
            return Recomputed::Same;
        }
        let choices = Vec::from_iter(ingredients.iter().map(|ingredient| self.choices(ingredient)));
        let count =
            choices.iter().fold(1_usize, |count, of_one| count.saturating_mul(of_one.len()));
        let account = |mut number: usize| {
            Vec::from_iter(choices.iter().map(|of_one| {
                let choice = of_one[number % of_one.len()];
                number /= of_one.len();
                choice
            }))
        };
        // The likeliest account of all comes first, since it may lie past the limit.
        let all_applied = choices.iter().map(|of_one| of_one[of_one.len() - 2]).collect();
        let mut accounts =
            [all_applied].into_iter().chain((1..count.min(MAX_ACCOUNTS)).map(account));
        let all = || ingredients.iter().map(|it| it.source);
        let Some(account) = accounts.find(|account| fits(account)) else {
            if count > MAX_ACCOUNTS {
                let reason = "its checksum differs, but it has too many sources to tell why";
                return Recomputed::Unclear(format!("{reason}; set `configChecksum.record`"));
            }
            return Recomputed::Differs { suspects: all().collect(), may_be_rekeyed: has_secret };
        };
        let edited = all().zip(&account).filter(|(_, it)| matches!(it, Rendered::AsApplied(_)));
        let edited = Vec::from_iter(edited.map(|(source, _)| source));
        match all().zip(&account).find(|(_, it)| **it == Rendered::Absent) {
            Some((absent, _)) if edited.is_empty() => Recomputed::Unclear(format!(
                "{absent} was not in the render; all that was there is current"
            )),
            _ => Recomputed::Changed(edited),
        }
    }

    /// What the render may have had of it. The last but one is what kubectl last applied.
    fn choices(&self, Ingredient { source, keys, contents, .. }: &Ingredient) -> Vec<Rendered> {
        let applied = self.applied[source.id].get_or_init(|| last_applied(source));
        let edited = applied
            .as_ref()
            .map(|payload| payload.content(keys))
            .filter(|it| !contents.contains(it));
        [Rendered::AsLive]
            .into_iter()
            .chain(edited.map(Rendered::AsApplied))
            .chain([Rendered::Absent])
            .collect()
    }
}

pub fn is_recorded_as(source: &Source, recorded: &Recorded) -> bool {
    source.kind == recorded.kind && recorded.names.iter().any(|it| it == names::base(source.name))
}

fn last_applied(source: &Source) -> Option<Payload> {
    let object = source.in_effect().find(|provider| !provider.is_stand_in())?.object;
    let parsed = Parsed::from(yaml::parse(object.annotation(keys::LAST_APPLIED)?).ok()?);
    Build::new(&parsed).and_then(Build::loaded).ok()?.objects.first().map(Payload::of)
}
