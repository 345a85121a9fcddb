//! Whether an object serves one PackageInstall and nothing else.

use foldhash::HashMap;

use crate::graph::{Dependency, Graph, Grounds, Mentions, dependencies};
use crate::kinds::needs::bound_accounts;
use crate::kinds::{SourceKind, Table, is_custom};
use crate::krm::{Diagnostic, Identity, Object, keys};
use crate::parallel;
use crate::tools::{kctrl, kustomize};
use crate::transformers::Context;

type Index<'a> = HashMap<Dependency<'a>, Vec<&'a Object<'a>>>;

pub struct Sharing<'a> {
    table: &'a Table,
    /// The built-in objects, under each name that they answer to.
    named: Index<'a>,
    /// The objects that depend on each name.
    users: Index<'a>,
}

impl<'a> Sharing<'a> {
    pub fn new(context: &Context<'a>, graph: &'a Graph<'a>) -> Result<Self, Diagnostic> {
        let table = context.table;
        let deployed = || context.deployed();
        let mut named = Index::default();
        for object in deployed().filter(|object| !is_custom(object.group())) {
            for name in names_of(object) {
                let key = Dependency::named(object.kind(), table.namespace_of(object), name);
                named.entry(key).or_default().push(object);
            }
        }
        let secrets =
            deployed().filter(|it| SourceKind::of(it).is_some() && kctrl::as_part(it).is_some());
        let secrets = secrets.map(|secret| table.identity_of(secret));
        let mentions = Mentions::of(table, secrets.map(|secret| (secret, secret)));
        let mut users = Index::default();
        let needs = parallel::try_flat_map(deployed(), |user| {
            let named = dependencies(user, table, graph)?.into_iter().map(|(named, _)| named);
            let mentioned = mentions.find(user, graph).into_iter().filter_map(|mention| {
                let is_use = mention.grounds == Grounds::FieldName && !kctrl::is_install(user);
                is_use.then(|| mention.target.into())
            });
            Ok(named.chain(mentioned).map(move |needed| (needed, user)))
        })?;
        for (dependency, user) in needs {
            users.entry(dependency).or_default().push(user);
        }
        Ok(Self { table, named, users })
    }

    /// The objects of this kind that answer to `name`, where `install` would look for them.
    pub fn find<'s>(
        &'s self,
        install: &'s Object,
        kind: &'s str,
        name: &'s str,
    ) -> impl Iterator<Item = &'s Object<'s>> {
        let within = move |namespace| {
            self.named.get(&Dependency::named(kind, namespace, name)).into_iter().flatten().copied()
        };
        let cluster_scoped = within(None).filter(|object| self.table.is_cluster_scoped(object));
        within(self.table.namespace_of(install)).chain(cluster_scoped)
    }

    /// Whether `install` uses `object`, and nothing else does.
    pub fn serves_only(&self, object: &Object, install: &Object) -> bool {
        self.binds_only(object, install)
            || all_and_any(self.users_of(object), |user| {
                std::ptr::eq(user, install) || self.binds_only(user, install)
            })
    }

    fn users_of<'s>(&'s self, object: &'s Object) -> impl Iterator<Item = &'s Object<'s>> {
        // A user that states no namespace may turn out to be in this one.
        let namespaces = [self.table.namespace_of(object), None];
        let keys = names_of(object).flat_map(move |name| {
            namespaces.map(|namespace| Dependency::named(object.kind(), namespace, name))
        });
        keys.filter_map(|key| self.users.get(&key)).flatten().copied()
    }

    /// Whether `binding` grants its role only to ServiceAccounts that only `install` runs as.
    fn binds_only(&self, binding: &Object, install: &Object) -> bool {
        all_and_any(bound_accounts(binding).into_iter().flatten(), |subject| {
            subject.is_some_and(|subject| {
                all_and_any(self.find(install, subject.kind, subject.name), |account| {
                    self.means(subject, account)
                        && all_and_any(self.users_of(account), |user| std::ptr::eq(user, install))
                })
            })
        })
    }

    /// Whether a subject with the right name is `account`. kustomize corrects a subject's
    /// namespace only after the last function.
    fn means(&self, subject: Identity<&str>, account: &Object) -> bool {
        let mut namespaces =
            kustomize::previous_namespaces(account).chain(self.table.namespace_of(account));
        subject.namespace.is_none_or(|stated| namespaces.any(|namespace| namespace == stated))
    }
}

/// Its name, and those from before kustomize or `versioned` changed it.
fn names_of<'a>(object: &'a Object) -> impl Iterator<Item = &'a str> {
    kustomize::previous_names(object)
        .chain(object.annotation(keys::BASE_NAME))
        .chain([object.name()])
}

/// Whether there are members, and all of them pass.
fn all_and_any<T>(members: impl Iterator<Item = T>, passes: impl FnMut(T) -> bool) -> bool {
    let mut members = members.peekable();
    members.peek().is_some() && members.all(passes)
}
