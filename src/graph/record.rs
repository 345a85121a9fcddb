//! `krm-annotate.dev/config-sources`: what went into a checksum, so that `trace` can tell which
//! source has moved it. `docs/checksums.md` gives the format.

use std::collections::BTreeMap;
use std::fmt;

use super::digest::{Fields, SecretDigests};
use super::{Ingredient, Provider};
use crate::kinds::SourceKind;
use crate::krm::{Protection, names};

/// Stands before a digest of ciphertext or of a stand-in, which no live Secret has.
const INDIRECT: &str = "indirect:";
const DIGEST_BYTES: usize = 4;

#[derive(Default, PartialEq)]
pub struct SourceRecord {
    /// The start of the checksum that this describes. A rollback can part the two.
    checksum: String,
    /// Tells which `secretKey` was used, if a Secret counts and there was one.
    pub key_mark: Option<String>,
    pub digests: BTreeMap<Recorded, String>,
}

/// One ConfigMap, or all Secrets together, so that none of those can be guessed on its own.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Recorded {
    pub kind: SourceKind,
    /// Without their hash suffixes.
    pub names: Vec<String>,
}

impl SourceRecord {
    /// `is_placed` says whether the render knows the sources' namespace.
    pub fn new(
        ingredients: &[&Ingredient],
        checksum: &str,
        is_placed: bool,
        secrets: &SecretDigests,
    ) -> Self {
        let mut groups: BTreeMap<_, Vec<&Ingredient>> = BTreeMap::new();
        for ingredient in ingredients {
            let kind = ingredient.source.kind;
            let name = (kind == SourceKind::ConfigMap).then(|| names::base(ingredient.source.name));
            groups.entry((kind, name)).or_default().push(ingredient);
        }
        let entry = |((kind, _), mut group): (_, Vec<&Ingredient>)| {
            group.sort_by_key(|it| names::base(it.source.name));
            let mut fields = Fields::labelled("record");
            for Ingredient { source, contents, .. } in &group {
                let namespace = source.namespace.filter(|_| is_placed);
                fields.push_set(contents.iter().map(|content| secrets.digest(*content, namespace)));
            }
            let is_indirect = |it: &Provider| {
                it.is_stand_in() || it.object.protection() == Some(Protection::Encrypted)
            };
            let mark = if group.iter().flat_map(|it| it.source.in_effect()).any(is_indirect) {
                INDIRECT
            } else {
                ""
            };
            let names = group.iter().map(|it| names::base(it.source.name).to_owned()).collect();
            (
                Recorded { kind, names },
                format!("{mark}{}", hex::encode(&fields.hash()[..DIGEST_BYTES])),
            )
        };
        let has_plaintext =
            ingredients.iter().flat_map(|it| &it.contents).any(|it| it.is_plaintext());
        Self {
            checksum: start_of(checksum).to_owned(),
            key_mark: secrets.key_mark().filter(|_| has_plaintext),
            digests: groups.into_iter().map(entry).collect(),
        }
    }

    /// `None` unless `annotation` is well formed, and describes `checksum`.
    pub fn read(annotation: &str, checksum: &str) -> Option<Self> {
        let mut record = Self::default();
        for entry in annotation.split(", ") {
            match entry.split_once('=')? {
                ("checksum", value) => record.checksum = value.to_owned(),
                ("secretKey", value) => record.key_mark = Some(value.to_owned()),
                (sources, digest) => {
                    let (kind, names) = sources.split_once('/')?;
                    let kind = SourceKind::named(kind)?;
                    let names = names.split('+').map(str::to_owned).collect();
                    record.digests.insert(Recorded { kind, names }, digest.to_owned());
                }
            }
        }
        (record.checksum == start_of(checksum)).then_some(record)
    }

    /// Whether the digest is of something else than the values that the cluster has.
    pub fn is_indirect(&self, sources: &Recorded) -> bool {
        self.digests.get(sources).is_some_and(|digest| digest.starts_with(INDIRECT))
    }
}

fn start_of(checksum: &str) -> &str {
    checksum.get(.."v1:".len() + 2 * DIGEST_BYTES).unwrap_or(checksum)
}

impl fmt::Display for SourceRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (Recorded { kind, names }, digest) in &self.digests {
            write!(f, "{kind}/{}={digest}, ", names.join("+"))?;
        }
        self.key_mark.iter().try_for_each(|mark| write!(f, "secretKey={mark}, "))?;
        write!(f, "checksum={}", self.checksum)
    }
}

impl fmt::Display for Recorded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.names[..] {
            [name] => write!(f, "{} {name}", self.kind),
            names => write!(f, "one of the {}s {}", self.kind, names.join(", ")),
        }
    }
}
