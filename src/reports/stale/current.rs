//! What the build on stdin has, and which live objects it can speak for.

use std::collections::BTreeSet;

use foldhash::HashSet;

use crate::graph::Model;
use crate::krm::{Code, Diagnostic, Identity, Object, Selection, TrackingId, keys};
use crate::tools::claims::Claim;
use crate::tools::kustomize;
use crate::yaml::Path;

/// The owner that the config writes, and the objects that it writes it on.
pub type ConfiguredOwner<'a> = Option<(&'a str, Selection<'a>)>;

#[derive(Default)]
pub struct Current<'a> {
    owner: &'a str,
    configured: ConfiguredOwner<'a>,
    /// Where the owner's objects are.
    namespaces: HashSet<&'a str>,
    /// Each object with its namespace, and without.
    objects: HashSet<Identity<&'a str>>,
    /// Objects that kustomize has yet to put a suffix on.
    unfinished: HashSet<Identity<&'a str>>,
    checksums: HashSet<&'a str>,
    /// The releases of deployers that the build's own objects belong to.
    claims: HashSet<Claim<'a>>,
}

impl<'a> Current<'a> {
    pub fn new(
        model: &Model<'a>,
        configured: ConfiguredOwner<'a>,
        live: &'a [Object<'a>],
    ) -> Result<Self, Diagnostic> {
        if model.build.is_narrowed() {
            return Err(Diagnostic::new(
                Code::PartialBuild,
                "kpt's selectors hide part of the build, which would look stale",
                "pass all of it",
            ));
        }
        let objects: Vec<_> = model.deployed().collect();
        if objects.is_empty() {
            return Err(Diagnostic::new(
                Code::NoObjects,
                "the build is empty, so everything would look stale",
                "pipe the rendered manifests in",
            ));
        }
        // The cluster knows the scope of custom kinds whose CRD is not in the build.
        let cluster_scoped: HashSet<_> = live
            .iter()
            .filter(|object| object.namespace().is_none())
            .map(|object| (object.group(), object.kind()))
            .collect();

        let mut current = Self {
            owner: owner_of(&objects, configured.map(|(owner, _)| owner))?,
            configured,
            ..Self::default()
        };
        for object in objects {
            let identity = model.table.identity_of(object);
            if cluster_scoped.contains(&(identity.group, identity.kind)) {
                current.add(object, identity.without_namespace(), model);
            } else if identity.namespace.is_some() || model.table.is_cluster_scoped(object) {
                current.add(object, identity, model);
            } else {
                let cause = "its namespace is unknown, so it could be any live object";
                return Err(Diagnostic::new(
                    Code::UnknownNamespace,
                    cause,
                    "state it, or pass `namespace=NAME`",
                )
                .about(object, &Path::default()));
            }
        }
        let is_ours =
            |it: &&Object| it.annotation(keys::OWNER) == Some(current.owner) && current.has(it);
        let ours = live.iter().filter(is_ours).chain(model.deployed());
        let claims = ours.flat_map(Claim::all_on).collect();
        Ok(Self { claims, ..current })
    }

    fn add(&mut self, object: &'a Object<'a>, identity: Identity<&'a str>, model: &Model) {
        // `versioned` may have renamed it just now, and the input may be what was applied.
        let as_written = Identity { name: object.written_name(), ..identity };
        self.objects.extend([identity, identity.without_namespace(), as_written]);
        if kustomize::awaits_hash_suffix(object) {
            self.unfinished.insert(identity);
        }
        self.checksums.extend(object.annotation(keys::BUILD_CHECKSUM));
        let configured =
            self.configured.filter(|&(_, selection)| model.is_selected(object, selection));
        let owner = object.annotation(keys::OWNER).or(configured.map(|(owner, _)| owner));
        if owner == Some(self.owner) {
            self.namespaces.extend(identity.namespace);
        }
    }

    /// Whether `live` was applied from an earlier build of ours, and is not in this one.
    pub fn has_dropped(&self, live: &Object) -> bool {
        let Some(id) = TrackingId::on(live) else { return false };
        let identity = live.identity();
        // An id without a namespace would also fit a copy in another namespace.
        let sought = match id.identity.namespace {
            Some(_) => identity,
            None => identity.without_namespace(),
        };
        let namespace = identity.namespace.or(id.identity.namespace);
        id.owner == self.owner
            && id.names(identity)
            && namespace.is_none_or(|namespace| self.namespaces.contains(namespace))
            && !self.objects.contains(&sought)
            && identity.without_hash_suffix().is_none_or(|base| !self.unfinished.contains(&base))
    }

    /// Whether the build has an object of this identity.
    pub fn has(&self, live: &Object) -> bool {
        self.objects.contains(&live.identity())
    }

    /// Why an object that is not in the build may not have been dropped from it.
    pub fn doubt_about(&self, live: &Object) -> Option<Diagnostic> {
        if live.annotation(keys::BUILD_CHECKSUM).is_some_and(|it| self.checksums.contains(it)) {
            let cause = "it has this build's checksum";
            return Some(Diagnostic::new(Code::SameBuild, cause, "pipe the whole build in"));
        }
        let claim = Claim::all_on(live).find(|claim| !self.claims.contains(claim))?;
        let fix = format_args!("remove its {} annotation, or delete it by hand", keys::OWNER);
        Some(Diagnostic::new(Code::TakenOver, format_args!("it belongs to the {claim}"), fix))
    }
}

/// The one owner that this build speaks for. One manifest copied from another team, with their
/// marks on it, must not make all their other objects look stale.
fn owner_of<'a>(
    objects: &[&'a Object],
    configured: Option<&'a str>,
) -> Result<&'a str, Diagnostic> {
    let written: BTreeSet<_> = objects.iter().filter_map(|it| it.annotation(keys::OWNER)).collect();
    let written = Vec::from_iter(written);

    let cause = match (configured, &written[..]) {
        (Some(owner), _) if written.is_empty() || written.contains(&owner) => return Ok(owner),
        (None, &[owner]) => return Ok(owner),
        (None, []) => "the build has no owner; render it with `ownership.owner`".to_owned(),
        (None, several) => format!(
            "the build has several owners ({}); choose one with `ownership.owner=NAME`",
            several.join(", ")
        ),
        (Some(owner), others) => format!(
            "the build belongs to {}, not to {owner}; correct `ownership.owner`",
            others.join(", ")
        ),
    };
    Err(Diagnostic::from_error(Code::UnknownOwner, cause))
}
