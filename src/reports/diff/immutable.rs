//! Fields, beside pod templates, that the API server does not let change.
//!
//! A change is named only if it is sure to be refused, whatever the cluster has filled in.

use super::cause::Cause;
use super::fields::differences;
use crate::decode::Trail;
use crate::graph::digest::Payload;
use crate::kinds::{SourceKind, Table, defaults};
use crate::krm::{Object, Protection};
use crate::tools::deployers;

/// The changes from `old` to `new` that will be refused.
pub fn refusals<'a>(old: &'a Object<'a>, new: &'a Object<'a>, table: &'a Table) -> Vec<Cause> {
    let mut fields = Vec::new();
    for pattern in
        table.immutable_fields(new).iter().filter(|_| !is_encrypted(old) && !is_encrypted(new))
    {
        for object in [old, new] {
            pattern.walk(&mut Trail::new(object.root()), &mut |trail| {
                fields.extend(Some(trail.path()).filter(|it| !fields.contains(it)))
            });
        }
    }
    fields.extend(defaults::fixed_for_these_values(old, new));
    let fields = fields.into_iter().filter(|field| !differences(old, new, field).is_empty());
    let mut causes: Vec<_> =
        fields.map(|field| Cause::about(field).words("is immutable")).collect();
    if breaks_immutable_mark(old, new) {
        causes.push(Cause::new("it is marked immutable, and its content or that mark changed"));
    }
    if !causes.is_empty() && deployers::recreates(new) { Vec::new() } else { causes }
}

fn breaks_immutable_mark(old: &Object, new: &Object) -> bool {
    let is_marked = |object: &Object| object.root().get("immutable").is_true();
    if SourceKind::payload_fields(old).is_empty()
        || !is_marked(old)
        || is_encrypted(old)
        || is_encrypted(new)
    {
        return false;
    }
    !is_marked(new) || Payload::read(old).0 != Payload::read(new).0
}

/// New ciphertext need not mean new content.
fn is_encrypted(object: &Object) -> bool {
    object.protection() == Some(Protection::Encrypted)
}
