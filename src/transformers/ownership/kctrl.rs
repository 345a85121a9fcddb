//! kctrl's marks. They are a list of things to delete along with a PackageInstall, and kctrl
//! checks nothing before it does.
//!
//! An install has an *order* to delete each of its parts, and each part a *marker* with the
//! install's id.

use foldhash::HashMap;

use super::sharing::Sharing;
use super::usage::RBAC;
use super::warn_of_mark;
use crate::config::{Ownership, Profile};
use crate::krm::{Diagnostic, Object, Protection, annotation_path, deployers, host, keys, names};
use crate::parallel;
use crate::references::Graph;
use crate::transformers::{Context, Draft};
use crate::yaml::Path;

/// With `-<Kind>` behind them, these are the keys of the orders.
const MARKERS: [&str; 2] = ["packaging.carvel.dev/package", "tkg.tanzu.vmware.com/tanzu-package"];

/// An object that kctrl makes for an install.
struct Part {
    group: &'static str,
    kind: &'static str,
    /// What follows the install's id in its name.
    ending: &'static str,
}

/// The parts that have an order and both markers.
const PARTS: [Part; 4] = [
    Part { group: "", kind: "ServiceAccount", ending: "-sa" },
    Part { group: RBAC, kind: "ClusterRole", ending: "-cluster-role" },
    Part { group: RBAC, kind: "ClusterRoleBinding", ending: "-cluster-rolebinding" },
    Part { group: "", kind: "Secret", ending: "-values" },
];
/// This part has no order, and only the first marker.
const OVERLAYS: Part = Part { group: "", kind: "Secret", ending: "-overlays" };

/// Whether there is an install, and marks to write or to review. With objects hidden, nothing is
/// known to be shared or absent.
pub fn has_work(settings: &Ownership, context: &Context) -> bool {
    let has_marks = |object: &Object| {
        let is_order = |key: &str| is_install(object) && kind_to_delete(key).is_some();
        !object
            .annotations()
            .entries_where(|key| MARKERS.contains(&key) || is_order(key))
            .is_empty()
    };
    !context.build.is_narrowed()
        && context.objects().iter().any(is_install)
        && (settings.profile == Profile::Kctrl
            || parallel::map(context.objects(), has_marks).contains(&true))
}

fn is_install(object: &Object) -> bool {
    object.is("packaging.carvel.dev", "PackageInstall") && object.is_deployed()
}

/// Whether kapp deploys `object` as `<name>-ver-N`, a name that no mark can foresee.
fn is_numbered_by_kapp(object: &Object) -> bool {
    object.annotation(keys::KAPP_VERSIONED).is_some()
}

/// The PackageInstalls of a build.
pub struct Installs<'a> {
    settings: &'a Ownership,
    context: Context<'a>,
    sharing: Sharing<'a>,
    /// Two can have one id: `a-b` in namespace `c`, and `a` in `b-c`.
    by_id: HashMap<String, Vec<&'a Object<'a>>>,
}

impl<'a> Installs<'a> {
    pub fn new(
        settings: &'a Ownership,
        context: &Context<'a>,
        graph: &'a Graph<'a>,
    ) -> Result<Self, Diagnostic> {
        let mut by_id: HashMap<_, Vec<_>> = HashMap::default();
        for install in context.objects().iter().filter(|object| is_install(object)) {
            if let Some(id) = id_of(install, context) {
                by_id.entry(id).or_default().push(install);
            }
        }
        Ok(Self { settings, context: *context, sharing: Sharing::new(context, graph)?, by_id })
    }

    /// Writes the marks under `profile: kctrl`, and warns of dangerous ones under any.
    pub fn review(&self, draft: &mut Draft) {
        if !is_install(draft.object) {
            return self.review_markers(draft);
        }
        let settled = if self.writes() { self.write_orders(draft) } else { Vec::new() };
        self.warn_of_orders(draft, &settled);
    }

    fn writes(&self) -> bool {
        self.settings.profile == Profile::Kctrl
    }

    /// Whether we may have kctrl delete `object` along with `install`.
    fn may_claim(&self, object: &Object, install: &Object) -> bool {
        let is_in_our_care = |object: &Object| {
            object.protection() != Some(Protection::Ignored)
                && self.context.is_selected(object, self.settings.selection())
        };
        is_in_our_care(install)
            && is_in_our_care(object)
            && !deployers::never_prunes(object)
            && !is_numbered_by_kapp(object)
            && self.sharing.serves_only(object, install)
    }

    /// Returns the keys that it has set or removed.
    fn write_orders(&self, draft: &mut Draft) -> Vec<String> {
        let install = draft.object;
        let Some(id) = id_of(install, &self.context) else {
            let message = "kctrl's marks are left out, since they have the namespace in them; \
                           state it, or set `namespace` in the config";
            draft.warn(&Path::of(&["metadata", "namespace"]), message);
            return Vec::new();
        };
        let mut settled = Vec::new();
        for Part { kind, ending, .. } in PARTS {
            let name = format!("{id}{ending}");
            let mut found = self.sharing.find(install, kind, &name);
            let claimed = found
                .find(|object| kctrl_name(object) == Some(&name))
                .filter(|object| self.may_claim(object, install));
            for key in MARKERS.map(|marker| format!("{marker}-{kind}")) {
                let ordered = install.annotation(&key).unwrap_or_default();
                match claimed {
                    Some(object) => draft.annotate(key.clone(), object.name()),
                    None if names::is_or_extends(ordered, &name) => withdraw(draft, &key),
                    None => continue,
                }
                settled.push(key);
            }
        }
        settled
    }

    fn warn_of_orders(&self, draft: &mut Draft, settled: &[String]) {
        let install = draft.object;
        for entry in install.annotations().entries_where(|key| settled.iter().all(|it| it != key)) {
            let Some((kind, name)) = kind_to_delete(entry.key).zip(entry.value.text()) else {
                continue;
            };
            // kustomize corrects no name in an annotation, so only the final name counts.
            let mut found = self.sharing.find(install, kind, name);
            let target = found.find(|it| it.name() == name && !host::awaits_hash_suffix(it));
            let why = match target {
                Some(object) if is_numbered_by_kapp(object) => "gets another name from kapp",
                Some(object) if self.sharing.serves_only(object, install) => continue,
                Some(_) => "does not serve this install alone",
                None => "is not in the input",
            };
            let danger =
                format!("kctrl would delete {kind} {name} with this install, but it {why}");
            warn_of_mark(draft, entry.key, &danger);
        }
    }

    fn review_markers(&self, draft: &mut Draft) {
        let object = draft.object;
        let Some((id, markers)) = as_part(object) else { return };
        let Some(installs) = self.by_id.get(id) else { return };
        let is_claimed = installs.iter().any(|install| self.may_claim(object, install));
        let is_alone = installs.iter().any(|install| self.sharing.serves_only(object, install));
        for &key in markers {
            let is_marked = object.annotation(key) == Some(id);
            if self.writes() && is_claimed {
                draft.annotate(key, id);
            } else if self.writes() && is_marked {
                withdraw(draft, key);
            } else if is_marked && !is_alone {
                let danger =
                    "kctrl may delete this with its install, which it does not serve alone";
                warn_of_mark(draft, key, danger);
            }
        }
    }
}

fn id_of(install: &Object, context: &Context) -> Option<String> {
    Some(format!("{}-{}", install.name(), context.table.namespace_of(install)?))
}

/// The name to compare with kctrl's naming. It may have our suffix behind it, which `versioned`
/// keeps current in the order, but not kustomize's.
fn kctrl_name<'a>(object: &'a Object) -> Option<&'a str> {
    let base = object.annotation(keys::BASE_NAME);
    let base = base.filter(|base| names::is_or_extends(object.name(), base));
    Some(base.unwrap_or(object.name())).filter(|_| !host::awaits_hash_suffix(object))
}

/// If `object` is named like a part: the id of its install, and the keys of its markers.
fn as_part<'a>(object: &'a Object) -> Option<(&'a str, &'static [&'static str])> {
    let name = kctrl_name(object)?;
    let id_as =
        |part: &Part| name.strip_suffix(part.ending).filter(|_| object.is(part.group, part.kind));
    match PARTS.iter().find_map(id_as) {
        Some(id) => Some((id, &MARKERS)),
        None => Some((id_as(&OVERLAYS)?, &MARKERS[..1])),
    }
}

/// Takes off a mark of the kind that we write.
fn withdraw(draft: &mut Draft, key: &str) {
    let field = annotation_path(key);
    let message = "removed, since kctrl would delete what is absent, shared or meant to be kept";
    draft.report(Diagnostic::info(message).about(draft.object, &field));
    draft.remove(field);
}

/// The kind of object that kctrl deletes for an annotation with this key. It ignores the domain.
fn kind_to_delete(key: &str) -> Option<&'static str> {
    let (_, name) = key.split_once('/')?;
    let kind =
        name.strip_prefix("tanzu-package-").or(name.strip_prefix("package-")).unwrap_or(name);
    PARTS.iter().map(|part| part.kind).find(|deleted| *deleted == kind)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::krm::keys::*;

    #[test]
    fn none_of_our_keys_is_an_order_to_delete() {
        assert_eq!(kind_to_delete("example.com/Secret"), Some("Secret"));
        assert_eq!(kind_to_delete("a.io/tanzu-package-ClusterRole"), Some("ClusterRole"));
        // Container names are lower case.
        let image = format!("{IMAGE_PREFIX}secret");
        for key in [
            BASE_NAME,
            BUILD_CHECKSUM,
            CONFIG_CHECKSUM,
            DEPENDS_ON,
            IGNORE,
            IGNORE_SOURCES,
            OWNER,
            TRACKING_ID,
            VERSIONED,
            &image,
        ] {
            assert_eq!(kind_to_delete(key), None, "{key}");
        }
    }
}
