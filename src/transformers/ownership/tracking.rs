//! Our own marks: the owner, and the tracking id `<owner>:<group>/<kind>:<namespace>/<name>`.
//!
//! The id names the object itself. Controllers copy annotations to the objects they make, and
//! such a copy then names another object than the one it is on.

use crate::krm::{Object, keys, names};
use crate::references::Table;
use crate::transformers::Draft;

/// What tells one object in a cluster from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity<'a> {
    /// `None` for a cluster-scoped object, and where it is not known.
    pub namespace: Option<&'a str>,
    pub kind: &'a str,
    pub name: &'a str,
    pub group: &'a str,
}

impl<'a> Identity<'a> {
    /// Of an object in a build.
    pub fn of(object: &'a Object, table: &'a Table) -> Self {
        Self { namespace: table.namespace_of(object), ..Self::as_stated(object) }
    }

    /// Of an object from a cluster, where nothing is left to assume.
    pub fn as_stated(object: &'a Object) -> Self {
        Self {
            namespace: object.namespace(),
            kind: object.kind(),
            name: object.name(),
            group: object.group(),
        }
    }

    pub fn without_hash_suffix(self) -> Option<Self> {
        names::without_hash_suffix(self.name).map(|name| Self { name, ..self })
    }

    pub fn without_namespace(self) -> Self {
        Self { namespace: None, ..self }
    }
}

/// An owner's claim to one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrackingId<'a> {
    pub owner: &'a str,
    pub identity: Identity<'a>,
}

impl<'a> TrackingId<'a> {
    /// The id that `object` carries, if it is well formed and agrees with the owner annotation.
    pub fn on(object: &'a Object) -> Option<Self> {
        let owner = object.annotation(keys::OWNER)?;
        let id = object.annotation(keys::TRACKING_ID)?;
        // Only the owner and the name can have a colon in them.
        let (group_kind, place) = id.strip_prefix(owner)?.strip_prefix(':')?.split_once(':')?;
        let (group, kind) = group_kind.split_once('/')?;
        let (namespace, name) = place.split_once('/')?;
        let namespace = Some(namespace).filter(|namespace| !namespace.is_empty());
        Some(Self { owner, identity: Identity { namespace, kind, name, group } })
    }

    /// Whether the id names `live`, as far as could be known when it was written: kustomize's
    /// suffix comes later, and so may the namespace and the scope of a custom kind.
    pub fn names(self, live: Identity) -> bool {
        let written = self.identity;
        (written.group, written.kind) == (live.group, live.kind)
            && names::is_or_extends(live.name, written.name)
            && written.namespace.zip(live.namespace).is_none_or(|(ours, its)| ours == its)
    }

    fn to_text(self) -> String {
        let Self { owner, identity: Identity { group, kind, name, namespace } } = self;
        [owner, ":", group, "/", kind, ":", namespace.unwrap_or_default(), "/", name].concat()
    }
}

pub fn stamp(draft: &mut Draft, table: &Table, owner: &str) {
    let object = draft.object;
    draft.annotate(keys::OWNER, owner);
    let identity = Identity::of(object, table);
    if identity.name.is_empty() {
        return draft.unannotate(keys::TRACKING_ID);
    }
    // An id from before kustomize added its suffix stays. Our own suffix comes before the id.
    let has_our_suffix = object.annotation(keys::BASE_NAME).is_some();
    let earlier = identity.without_hash_suffix().filter(|_| !has_our_suffix);
    let earlier = earlier.map(|identity| TrackingId { owner, identity }.to_text());
    if earlier.is_none_or(|id| object.annotation(keys::TRACKING_ID) != Some(&id)) {
        draft.annotate(keys::TRACKING_ID, TrackingId { owner, identity }.to_text());
    }
}
