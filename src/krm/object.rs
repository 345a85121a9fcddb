//! One object of the input, read through the edits that are pending on it.

use std::fmt;

use kube_core::GroupVersionKind;

use super::{Identity, Part, keys};
use crate::yaml::{Change, Patch, Path, Step, Value};

/// A document, an item of a ResourceList, or a member of a List.
#[derive(Default)]
pub struct Object<'a> {
    pub(super) written: Value<'a>,
    pub(super) patch: Patch,
    pub(super) part: Option<&'a Part<'a>>,
    /// The index of its document, then its index in each `items` on the way down.
    pub(super) place: Box<[usize]>,
    /// What the host took for one object: this, or the List that it is in.
    pub(super) item: Value<'a>,
    pub(super) api_version: &'a str,
    pub(super) group: &'a str,
    pub(super) kind: &'a str,
    pub(super) protection: Option<Protection>,
}

/// Why an object is never written to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protection {
    /// It never reaches a cluster: a Kptfile, a kustomization, a lock, a function's config, an
    /// object marked `local-config`, or a document that is no Kubernetes object at all.
    Local,
    /// It is annotated `krm-annotate.dev/ignore`.
    Ignored,
    /// SOPS has signed it, and any edit would break the signature.
    Encrypted,
}

impl Protection {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Local => "is local config",
            Self::Ignored => "is annotated krm-annotate.dev/ignore",
            Self::Encrypted => "is encrypted with SOPS",
        }
    }

    /// What `document` says of itself. A List says it for its members.
    pub(super) fn claimed_by(document: Value, annotations: Value) -> Option<Self> {
        // Both hosts take any value but "false".
        let is_local =
            annotations.get(keys::LOCAL_CONFIG).text().is_some_and(|text| text != "false");
        if is_local || annotations.get(keys::FUNCTION).exists() {
            Some(Self::Local)
        } else if annotations.get(keys::IGNORE).is_true() {
            Some(Self::Ignored)
        } else {
            document.get("sops").get("mac").exists().then_some(Self::Encrypted)
        }
    }
}

/// The path of one of an object's own annotations.
pub fn annotation_path<'a>(key: impl Into<Step<'a>>) -> Path<'a> {
    Path(vec!["metadata".into(), "annotations".into(), key.into()])
}

impl<'a> Object<'a> {
    /// The object with the edits so far.
    #[inline]
    pub fn root(&self) -> Value<'_> {
        self.written.patched(&self.patch)
    }

    /// An object of this one's kind, whose fields are those of `root`.
    pub fn with_fields_of(&self, root: Value<'a>) -> Self {
        Self {
            written: root,
            api_version: self.api_version,
            group: self.group,
            kind: self.kind,
            ..Self::default()
        }
    }

    /// The object as it came in.
    pub fn written(&self) -> Value<'a> {
        self.written
    }

    pub fn api_version(&self) -> &'a str {
        self.api_version
    }

    /// Empty for the core group.
    pub fn group(&self) -> &'a str {
        self.group
    }

    pub fn kind(&self) -> &'a str {
        self.kind
    }

    #[inline]
    pub fn is(&self, group: &str, kind: &str) -> bool {
        self.kind == kind && self.group() == group
    }

    #[inline]
    pub fn metadata(&self) -> Value<'_> {
        self.root().get("metadata")
    }

    /// Empty where the server is to make one up from `generateName`.
    pub fn name(&self) -> &str {
        self.metadata().get("name").text().unwrap_or_default()
    }

    /// The name in the input, before any edit.
    pub fn written_name(&self) -> &'a str {
        self.written.get("metadata").get("name").text().unwrap_or_default()
    }

    /// The namespace that the object itself states.
    pub fn namespace(&self) -> Option<&str> {
        self.metadata().get("namespace").text().filter(|namespace| !namespace.is_empty())
    }

    /// With the namespace that the object itself states.
    pub fn identity(&self) -> Identity<&str> {
        Identity {
            kind: self.kind,
            namespace: self.namespace(),
            name: self.name(),
            group: self.group,
        }
    }

    pub fn gvk(&self) -> GroupVersionKind {
        let version =
            self.api_version.split_once('/').map_or(self.api_version, |(_, version)| version);
        GroupVersionKind::gvk(self.group, version, self.kind)
    }

    pub fn labels(&self) -> Value<'_> {
        self.metadata().get("labels")
    }

    pub fn annotations(&self) -> Value<'_> {
        self.metadata().get("annotations")
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.annotations().get(key).stored_text()
    }

    pub fn owner_references(&self) -> impl Iterator<Item = Value<'_>> {
        self.metadata().get("ownerReferences").elements()
    }

    /// The reference to the owner that manages it.
    pub fn controller(&self) -> Option<Value<'_>> {
        self.owner_references().find(|owner| owner.get("controller").is_true())
    }

    /// What the host took for one object: this, or the List that it is in.
    pub fn item(&self) -> Value<'a> {
        self.item
    }

    /// The file that we read the object from ourselves.
    pub fn file(&self) -> Option<&'a str> {
        self.part?.path
    }

    /// The line in that file of `field`, or of as much of it as is written.
    pub fn line(&self, field: &Path) -> Option<usize> {
        self.file()?;
        (0..=field.len()).rev().find_map(|depth| self.written.at(&field[..depth]).line())
    }

    /// An annotation that the host put on the object, or on the List that it is in.
    pub fn host_annotation(&self, key: &str) -> Option<&'a str> {
        self.item.get("metadata").get("annotations").get(key).text()
    }

    pub fn protection(&self) -> Option<Protection> {
        self.protection
    }

    /// Whether the object goes to the cluster.
    pub fn is_deployed(&self) -> bool {
        self.protection != Some(Protection::Local)
    }

    /// Whether a transformer added the object.
    pub fn is_new(&self) -> bool {
        !self.written.exists()
    }

    /// Takes back the edits to the `restored` fields, and lays `changes` over the rest.
    pub fn edit(&mut self, restored: Vec<Path<'static>>, changes: &Patch) {
        if !restored.is_empty() {
            let nothing = std::iter::repeat_with(Patch::default);
            self.patch = self.patch.with(restored.into_iter().zip(nothing).collect());
        }
        // A mark that `set` has just written must hold now, as it will on the next run.
        let added = Value::default().patched(changes);
        let marks = Protection::claimed_by(added, added.get("metadata").get("annotations"));
        self.protection = self.protection.or(marks);
        self.patch.merge(changes);
    }

    pub fn pending(&self) -> &Patch {
        &self.patch
    }

    /// How the object differs from the input.
    pub fn changes(&self) -> Vec<Change<'_>> {
        self.patch.changes(self.written)
    }
}

impl fmt::Display for Object<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.identity().fmt(f)
    }
}
