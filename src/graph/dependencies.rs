//! What an object needs in order to work, and so what must not be deleted from under it.

use std::borrow::Cow;

use super::Graph;
use crate::kinds::{Authority, Reference, Table};
use crate::krm::{Diagnostic, Identity, Object};
use crate::tools::kctrl;
use crate::yaml::Path;

/// An object as another one names it. With no namespace, it may be in any.
pub type Dependency<'a> = Identity<Cow<'a, str>>;

impl<'a> From<Identity<&'a str>> for Dependency<'a> {
    fn from(Identity { kind, namespace, name, .. }: Identity<&'a str>) -> Self {
        Self::named(kind, namespace, name)
    }
}

/// The ConfigMaps, Secrets, ServiceAccounts, volumes and roles that `object` names, each with
/// its field.
pub fn dependencies<'a>(
    object: &'a Object<'a>,
    table: &'a Table,
    graph: &'a Graph<'a>,
) -> Result<Vec<(Dependency<'a>, Path<'a>)>, Diagnostic> {
    let references = graph.references(object)?.into_iter().map(|(reference, _)| reference);
    let sources = references.filter(is_use).map(|reference| {
        let own = table.namespace_of(object).filter(|_| !reference.any_namespace);
        let source = Dependency {
            namespace: reference.namespace.or(own.map(Cow::from)),
            name: reference.name,
            ..Dependency::named(reference.kind.as_str(), None, "")
        };
        (source, reference.field)
    });
    let others = table.needs(object).into_iter().map(|(needed, field)| (needed.into(), field));
    Ok(sources.chain(others).collect())
}

/// `ignore-sources` and kctrl's order to delete a Secret name a source without using it.
fn is_use(reference: &Reference) -> bool {
    !matches!(reference.authority, Authority::IgnoreSources)
        && !kctrl::is_order_to_delete(&reference.field)
}
