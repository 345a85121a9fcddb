//! `buildChecksum`: which live objects belong to the current build. The algorithm is frozen; see
//! `docs/transformers/buildChecksum.md`.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;

use super::transformer::settings;
use super::{Context, Outcome, Transformer};
use crate::graph::Source;
use crate::graph::digest::{
    Content, Digest, Fields, Payload, SecretDigests, canonical, canonical_with,
};
use crate::kinds::{SourceKind, Table};
use crate::krm::{Diagnostic, Object, Protection, host, keys};
use crate::parallel;
use crate::tools::kapp;
use crate::yaml::Value;

settings! {
    pub struct BuildChecksum {
        /// `build` is one value over all objects. `object` is each object's own.
        #[serde(default)]
        pub scope: Scope,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Scope {
    #[default]
    Build,
    Object,
}

impl Transformer for BuildChecksum {
    fn transform(&self, context: &Context) -> Result<Outcome, Diagnostic> {
        let parts = parallel::map(context.objects(), |object| {
            self.covers(object, context).then(|| Parts::of(object, context.table))
        });
        context.secrets.prepare(parts.iter().flatten().flat_map(Parts::contents))?;
        let hashes = parallel::map(&parts, |parts| Some(parts.as_ref()?.hash(context.secrets)));
        let diagnostics = parts.into_iter().flatten().flat_map(|parts| parts.problems).collect();

        let whole = (self.scope == Scope::Build).then(|| checksum(hashes.iter().flatten()));
        let outcome = context.edit_selected(self.selection(), |draft| {
            let has = |key| draft.object.annotation(key).is_some();
            match &whole {
                None => draft.annotate(keys::BUILD_CHECKSUM, checksum(&hashes[draft.index()])),
                // kapp would number it anew for each build, and so restart its consumers.
                Some(_) if has(kapp::VERSIONED) => draft.unannotate(keys::BUILD_CHECKSUM),
                Some(_) if context.build.is_narrowed() && has(keys::BUILD_CHECKSUM) => {}
                Some(whole) => draft.annotate(keys::BUILD_CHECKSUM, whole),
            }
        })?;
        Ok(Outcome { diagnostics, ..outcome })
    }
}

impl BuildChecksum {
    fn covers(&self, object: &Object, context: &Context) -> bool {
        let counts = match object.protection() {
            None => true,
            // It gets no annotation, but it is part of the build.
            Some(Protection::Encrypted) => self.scope == Scope::Build,
            Some(Protection::Local | Protection::Ignored) => false,
        };
        counts && context.is_selected(object, self.selection())
    }
}

fn checksum<'a>(hashes: impl IntoIterator<Item = &'a Digest>) -> String {
    Fields::labelled("build-checksum").push_set(hashes.into_iter().copied()).checksum()
}

/// What an object's hash is made of.
struct Parts<'a> {
    namespace: Option<&'a str>,
    /// All but the payload.
    manifest: Content,
    /// Of a ConfigMap or Secret. It stands apart so that its Secret digest, which is slow, is the
    /// one that the config checksum has computed already.
    payload: Option<Content>,
    problems: Vec<Diagnostic>,
}

impl<'a> Parts<'a> {
    fn of(object: &'a Object, table: &'a Table) -> Self {
        let has_copy = || keys::OBJECT_COPIES.iter().any(|key| object.annotation(key).is_some());
        let has_plaintext = SourceKind::Secret.is_kind_of(object) && has_copy()
            || table.producer(object).is_some() && shows_plaintext(object, table);
        let payload = (!SourceKind::payload_fields(object).is_empty()).then(|| Payload::of(object));
        Self {
            namespace: table.namespace_of(object),
            manifest: Content::of(&manifest(object), has_plaintext),
            payload: payload.as_ref().map(|payload| payload.content(&[])),
            problems: payload.map(|payload| payload.problems).unwrap_or_default(),
        }
    }

    fn contents(&self) -> impl Iterator<Item = (Content, Option<&'a str>)> {
        [self.manifest].into_iter().chain(self.payload).map(|content| (content, self.namespace))
    }

    fn hash(&self, secrets: &SecretDigests) -> Digest {
        let mut fields = Fields::labelled("object");
        for (content, namespace) in self.contents() {
            fields.push(secrets.digest(content, namespace));
        }
        fields.hash()
    }
}

fn shows_plaintext(stand_in: &Object, table: &Table) -> bool {
    let sources = Source::all_of(table, 0, stand_in);
    sources.iter().flat_map(Source::payloads).any(|payload| payload.content(&[]).is_plaintext())
}

fn manifest(object: &Object) -> Fields {
    let root = object.root();
    // The API server fills in this default.
    let has_default_type =
        SourceKind::Secret.is_kind_of(object) && root.get("type").text() == Some("Opaque");
    let counts = |key: &str| match key {
        // A member of a typed List may leave these out.
        "apiVersion" | "kind" => false,
        "type" => !has_default_type,
        _ => SourceKind::payload_fields(object).iter().all(|(field, _)| *field != key),
    };
    let mut fields = Fields::labelled("manifest");
    fields.push(object.api_version()).push(object.kind());
    let own = own_annotations(object).unwrap_or_default();
    for entry in root.entries_where(counts) {
        add_entry(entry.key, entry.value, &own, &mut fields);
    }
    // The payload does not tell these keys from those of `data`, but the API server does.
    if SourceKind::ConfigMap.is_kind_of(object) {
        for entry in root.get("binaryData").entries() {
            fields.push("b").push(entry.key);
        }
    }
    fields
}

/// Where the annotations that the host has added to are written, unless they are an alias.
fn own_annotations(object: &Object) -> Option<Range<usize>> {
    let metadata = object.item().get("metadata");
    metadata
        .get("annotations")
        .span()
        .filter(|own| Some(own.start) > metadata.span().map(|it| it.start))
}

/// Adds an entry as [`canonical`] does, except for `annotations`, and for the host's entries in an
/// alias of the `own` ones. Those are not in the copy that takes the alias's place.
fn add_entry(key: &str, value: Value, own: &Range<usize>, fields: &mut Fields) {
    let is_of_host =
        value.span().is_some_and(|span| own.contains(&span.start)) && host::is_bookkeeping(key);
    if key == "annotations" && value.is_mapping() {
        add_annotations(value, fields);
    } else if !value.is_null() && !is_of_host {
        let add_inner =
            |key: &str, value: Value, fields: &mut Fields| add_entry(key, value, own, fields);
        canonical_with(value, fields.push("k").push(key), &add_inner);
    }
}

/// The mapping itself leaves no trace, since it may be there only for what is left out.
fn add_annotations(annotations: Value, fields: &mut Fields) {
    let counts = |key: &str| {
        !host::is_bookkeeping(key) && key != keys::ORIGIN && key != keys::BUILD_CHECKSUM
    };
    for entry in annotations.entries_where(counts) {
        fields.push("a").push(entry.key);
        if entry.value.is_mapping() || entry.value.is_sequence() {
            canonical(entry.value, fields);
        } else {
            // kustomize makes a string of any scalar here.
            fields.push("s").push(entry.value.text().unwrap_or_default());
        }
    }
}
