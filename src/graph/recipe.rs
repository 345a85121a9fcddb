//! The checksum of one pod template. This is frozen; see `docs/checksums.md`.

use std::fmt::Write;

use super::digest::{Content, Digest, Fields, SecretDigests};
use super::{Consumer, Source, Use, by_source, consumed_keys};
use crate::kinds::{Authority, Pod, Reference};
use crate::yaml::Step;

/// All that goes into a checksum, short of the slow digests of Secrets.
pub struct Recipe<'a>(pub Vec<Ingredient<'a>>);

/// What a pod takes from one source.
pub struct Ingredient<'a> {
    pub source: &'a Source<'a>,
    /// The hash of the slots that name the source. It ties content to its use, so that swapping
    /// two sources' contents shows, while their names stay out.
    slots: Digest,
    /// None means all.
    pub keys: Vec<&'a str>,
    pub contents: Vec<Content>,
}

impl<'a> Recipe<'a> {
    pub fn new(consumer: &Consumer<'a>, pod: &Pod) -> Self {
        let ingredient = |uses: &[&Use<'a>]| {
            let source = uses.first()?.counted()?;
            let mut slots: Vec<String> =
                uses.iter().map(|used| slot(&used.reference, pod)).collect();
            slots.sort_unstable();
            let slots = slots.iter().fold(&mut Fields::labelled("slots"), Fields::push).hash();
            let keys = consumed_keys(uses);
            let contents = source.payloads().map(|payload| payload.content(&keys)).collect();
            Some(Ingredient { source, slots, keys, contents })
        };
        Self(by_source(consumer.uses_of(pod)).iter().filter_map(|uses| ingredient(uses)).collect())
    }

    /// Each content with its source's namespace.
    pub fn contents(&self) -> impl Iterator<Item = (Content, Option<&'a str>)> {
        self.0
            .iter()
            .flat_map(|part| part.contents.iter().map(|content| (*content, part.source.namespace)))
    }

    /// `None` where the pod consumes nothing that is in the input.
    pub fn checksum(&self, secrets: &SecretDigests) -> Option<String> {
        let parts = self.0.iter().map(|it| it.part(&it.contents, it.source.namespace, secrets));
        (!self.0.is_empty()).then(|| Self::checksum_of(parts))
    }

    pub fn checksum_of(parts: impl IntoIterator<Item = Digest>) -> String {
        Fields::labelled("config-checksum").push_set(parts).checksum()
    }
}

impl Ingredient<'_> {
    /// Its part of the checksum, if the source has these `contents` and is in `namespace`.
    pub fn part(
        &self,
        contents: &[Content],
        namespace: Option<&str>,
        secrets: &SecretDigests,
    ) -> Digest {
        let digests = contents.iter().map(|content| secrets.digest(*content, namespace));
        Fields::labelled("source")
            .push(self.source.kind.as_str())
            .push(self.slots)
            .push_set(digests)
            .hash()
    }
}

/// The field's path from the pod, with list elements going by their names where they have them.
fn slot(reference: &Reference, pod: &Pod) -> String {
    match reference.authority {
        Authority::DependsOn(position) => return format!("depends-on[{position}]"),
        Authority::Reloader(pattern) => return format!("reloader[{pattern}]"),
        _ => {}
    }
    let above_pod = if reference.field.starts_with(&pod.root) { pod.root.len() } else { 0 };
    let mut names = reference.element_names.iter();
    let mut slot = String::with_capacity(128);
    for (depth, step) in reference.field.iter().enumerate() {
        let name = step.as_key().is_none().then(|| *names.next()?).flatten();
        match (step, name) {
            _ if depth < above_pod => {}
            (Step::Key(key), _) => slot.extend([".", key]),
            (Step::Index(_), Some(name)) => slot.extend(["[", name, "]"]),
            (Step::Index(index), None) => _ = write!(slot, "[{index}]"),
        }
    }
    slot
}
