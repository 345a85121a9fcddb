//! What a ConfigMap or Secret holds, as the API server will store it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

use super::canonical::canonical_where;
use super::fields::sha256;
use super::{Digest, Fields};
use crate::kinds::SourceKind;
use crate::krm::{Code, Diagnostic, Object, Protection};
use crate::yaml::{Path, Value};

/// Go, unlike the default here, accepts stray bits in the last character.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
);

/// The bytes under each key.
pub type Values<'a> = BTreeMap<Cow<'a, str>, Cow<'a, [u8]>>;

/// The keys of one source, each with the hash of its value.
pub struct Payload {
    /// Sorted by key.
    entries: Vec<(Box<str>, Content)>,
    /// What bears on every key, in a stand-in.
    shared: Option<Content>,
    /// Whether templates let any key reach any other.
    is_entangled: bool,
    whole: Content,
    /// What the API server would refuse.
    pub problems: Vec<Diagnostic>,
}

/// The hash of a value, or of some keys of a payload. If it is of a Secret's plaintext, guesses can be tested
/// against it, so the only way to the bytes is through [`super::SecretDigests`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Content {
    pub(super) hash: Digest,
    pub(super) is_plaintext: bool,
}

impl Content {
    /// For fields that may have a Secret's plaintext among them.
    pub fn of(fields: &Fields, is_plaintext: bool) -> Self {
        Self { hash: fields.hash(), is_plaintext }
    }

    pub fn is_plaintext(self) -> bool {
        self.is_plaintext
    }
}

impl Payload {
    /// The bytes that a ConfigMap or Secret holds under each key, and what is wrong with it.
    pub fn read<'a>(object: &'a Object) -> (Values<'a>, Vec<Diagnostic>) {
        let (mut values, mut problems) = (BTreeMap::new(), Vec::new());
        for &(field, is_base64) in SourceKind::payload_fields(object) {
            let (data, path) = (object.root().get(field), || Path::of(&[field]));
            if !data.is_mapping() && !data.is_null() {
                problems.push(Diagnostic::wrong_shape("a mapping", data).about(object, &path()));
            }
            for entry in data.entries() {
                let mut report = |problem: Diagnostic| {
                    problems.push(problem.about(object, &path().join(entry.key)))
                };
                let Some(scalar) = entry.value.scalar() else {
                    report(Diagnostic {
                        fix: "quote the value".into(),
                        ..Diagnostic::wrong_shape("a string", entry.value)
                    });
                    continue;
                };
                let text = entry.value.text().unwrap_or_default();
                let is_encoded = is_base64 && !is_ciphertext(text.as_bytes(), object);
                let decoded = is_encoded.then(|| BASE64.decode(&*without_line_breaks(text)).ok());
                if decoded == Some(None) && !is_placeholder(text) {
                    let cause = "the value is not base64, so the API server will refuse it";
                    report(Diagnostic::new(Code::NotBase64, cause, "encode it"));
                }
                let bytes =
                    decoded.flatten().map_or_else(|| into_bytes(scalar.to_text()), Cow::Owned);
                values.insert(entry.typed_key().to_text(), bytes);
            }
        }
        (values, problems)
    }

    pub fn of(object: &Object) -> Self {
        let (values, problems) = Self::read(object);
        let entries = values.into_iter().map(|(key, bytes)| {
            let is_plaintext =
                SourceKind::Secret.is_kind_of(object) && !is_ciphertext(&bytes, object);
            (key.into(), Content { hash: sha256(&bytes), is_plaintext })
        });
        Self { problems, ..Self::new(entries.collect(), None, false) }
    }

    /// The payload of the Secret that a controller makes from these `entries`, `inputs` and
    /// `templates`, in which only some values `count`.
    pub fn of_stand_in(
        entries: Vec<(&str, Value)>,
        has_plaintext: bool,
        inputs: &[Value],
        templates: &[Value],
        count: &dyn Fn(Value) -> bool,
    ) -> Self {
        let hash = |values: &[Value]| {
            let mut fields = Fields::default();
            values.iter().for_each(|value| canonical_where(*value, &mut fields, count));
            fields.hash()
        };
        let entries = entries.into_iter().map(|(key, value)| {
            let is_plaintext =
                has_plaintext && !value.text().is_some_and(|text| text.starts_with(SOPS_PREFIX));
            (key.into(), Content { hash: hash(&[value]), is_plaintext })
        });
        let shared = [inputs, templates].concat();
        let is_entangled = !templates.is_empty();
        let shared = (!shared.is_empty())
            .then(|| Content { hash: hash(&shared), is_plaintext: is_entangled });
        Self::new(entries.collect::<BTreeMap<_, _>>().into_iter().collect(), shared, is_entangled)
    }

    fn new(entries: Vec<(Box<str>, Content)>, shared: Option<Content>, is_entangled: bool) -> Self {
        let whole = content(shared, entries.iter());
        Self { entries, shared, is_entangled, whole, problems: Vec::new() }
    }

    /// The content under `keys`, which are sorted and distinct. No keys means all.
    pub fn content(&self, keys: &[&str]) -> Content {
        if keys.is_empty() || self.is_entangled {
            return self.whole;
        }
        content(self.shared, keys.iter().filter_map(|key| self.entry(key)))
    }

    fn entry(&self, key: &str) -> Option<&(Box<str>, Content)> {
        self.entries.get(self.entries.binary_search_by(|(other, _)| (**other).cmp(key)).ok()?)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(key, _)| &**key)
    }

    /// Whether the source will have `key`, or may: a controller can add any.
    pub fn may_have(&self, key: &str) -> bool {
        self.shared.is_some() || self.entry(key).is_some()
    }

    /// The content written under one key, without what bears on all of them.
    pub fn value(&self, key: &str) -> Option<Content> {
        self.entry(key).map(|&(_, value)| value)
    }
}

fn content<'e>(
    shared: Option<Content>,
    entries: impl Iterator<Item = &'e (Box<str>, Content)>,
) -> Content {
    let mut fields = Fields::labelled("content");
    let mut is_plaintext = false;
    for (key, value) in shared
        .map(|shared| ("", shared))
        .into_iter()
        .chain(entries.map(|(key, value)| (&**key, *value)))
    {
        fields.push(key).push(value.hash);
        is_plaintext |= value.is_plaintext;
    }
    Content::of(&fields, is_plaintext)
}

/// How SOPS starts an encrypted value.
pub const SOPS_PREFIX: &str = "ENC[";

fn is_ciphertext(value: &[u8], object: &Object) -> bool {
    object.protection() == Some(Protection::Encrypted) && value.starts_with(SOPS_PREFIX.as_bytes())
}

/// Whether a later step fills the value in, as envsubst, Flux and Argo CD's Vault plugin do.
fn is_placeholder(text: &str) -> bool {
    text.starts_with(['$', '<'])
        || text.starts_with("ref+")
        || ["${", "$(", "{{"].iter().any(|start| text.contains(start))
}

/// kustomize breaks long base64 into lines, and the API server ignores the breaks.
fn without_line_breaks(text: &str) -> Cow<'_, str> {
    match memchr::memchr2(b'\n', b'\r', text.as_bytes()) {
        Some(_) => text.replace(['\n', '\r'], "").into(),
        None => text.into(),
    }
}

fn into_bytes(text: Cow<'_, str>) -> Cow<'_, [u8]> {
    match text {
        Cow::Borrowed(text) => text.as_bytes().into(),
        Cow::Owned(text) => text.into_bytes().into(),
    }
}
