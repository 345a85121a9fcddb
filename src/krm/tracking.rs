//! Our own marks: the owner, and the tracking id `<owner>:<group>/<kind>:<namespace>/<name>`.
//!
//! The id names the object itself. Controllers copy annotations to the objects they make, and
//! such a copy then names another object than the one it is on.

use super::{Identity, Object, keys, names};

/// An owner's claim to one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrackingId<'a> {
    pub owner: &'a str,
    pub identity: Identity<&'a str>,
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
    pub fn names(self, live: Identity<&str>) -> bool {
        let written = self.identity;
        (written.group, written.kind) == (live.group, live.kind)
            && names::is_or_extends(live.name, written.name)
            && written.namespace.zip(live.namespace).is_none_or(|(ours, its)| ours == its)
    }

    pub fn to_text(self) -> String {
        let Self { owner, identity: Identity { group, kind, name, namespace } } = self;
        [owner, ":", group, "/", kind, ":", namespace.unwrap_or_default(), "/", name].concat()
    }
}
