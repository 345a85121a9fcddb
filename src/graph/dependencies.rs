//! What an object needs in order to work, and so what must not be deleted from under it.

use std::borrow::Cow;

use super::Graph;
use crate::kinds::{Authority, Reference, Table};
use crate::krm::{Diagnostic, Identity, Object};
use crate::tools::kctrl;

/// A built-in object, as another object names it.
pub type Dependency<'a> = Identity<Cow<'a, str>>;

/// The ConfigMaps, Secrets, ServiceAccounts, volume claims and roles that `object` names.
pub fn dependencies<'a>(
    object: &'a Object<'a>,
    table: &'a Table,
    graph: &'a Graph<'a>,
) -> Result<Vec<Dependency<'a>>, Diagnostic> {
    let namespace = table.namespace_of(object);
    let mut found = Vec::new();
    for (reference, _) in graph.references(object)? {
        if is_use(&reference) {
            let namespace = reference.namespace.or(namespace.map(Cow::from));
            found.push(Dependency {
                namespace,
                name: reference.name,
                ..Dependency::named(reference.kind.as_str(), None, "")
            });
        }
    }

    found.extend(
        table
            .needs(object)
            .into_iter()
            .map(|(kind, namespace, name)| Dependency::named(kind, namespace, name)),
    );
    Ok(found)
}

/// `ignore-sources` and kctrl's order to delete a Secret name a source without using it.
fn is_use(reference: &Reference) -> bool {
    !matches!(reference.authority, Authority::IgnoreSources)
        && !kctrl::is_order_to_delete(&reference.field)
}
