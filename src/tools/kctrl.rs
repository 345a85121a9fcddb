//! kctrl's marks. They are a list of things to delete along with a PackageInstall, and kctrl
//! checks nothing before it does.
//!
//! An install has an *order* to delete each of its parts, and each part a *marker* with the
//! install's id.

use super::kustomize;
use crate::krm::{Object, keys, names};
use crate::yaml::{Path, Step};

const RBAC: &str = "rbac.authorization.k8s.io";

/// With `-<Kind>` behind them, these are the keys of the orders.
pub const MARKERS: [&str; 2] =
    ["packaging.carvel.dev/package", "tkg.tanzu.vmware.com/tanzu-package"];

/// An object that kctrl makes for an install.
pub struct InstallPart {
    group: &'static str,
    pub kind: &'static str,
    /// What follows the install's id in its name.
    pub ending: &'static str,
}

/// The parts that have an order and both markers.
pub const PARTS: [InstallPart; 4] = [
    InstallPart { group: "", kind: "ServiceAccount", ending: "-sa" },
    InstallPart { group: RBAC, kind: "ClusterRole", ending: "-cluster-role" },
    InstallPart { group: RBAC, kind: "ClusterRoleBinding", ending: "-cluster-rolebinding" },
    InstallPart { group: "", kind: "Secret", ending: "-values" },
];

/// This part has no order, and only the first marker.
const OVERLAYS: InstallPart = InstallPart { group: "", kind: "Secret", ending: "-overlays" };

pub fn is_install(object: &Object) -> bool {
    object.is("packaging.carvel.dev", "PackageInstall") && object.is_deployed()
}

/// The name to compare with kctrl's naming. It may have our suffix behind it, which `versioned`
/// keeps current in the order, but not kustomize's.
pub fn kctrl_name<'a>(object: &'a Object) -> Option<&'a str> {
    let base = object.annotation(keys::BASE_NAME);
    let base = base.filter(|base| names::is_or_extends(object.name(), base));
    Some(base.unwrap_or(object.name())).filter(|_| !kustomize::awaits_hash_suffix(object))
}

/// If `object` is named like a part: the id of its install, and the keys of its markers.
pub fn as_part<'a>(object: &'a Object) -> Option<(&'a str, &'static [&'static str])> {
    let name = kctrl_name(object)?;
    let id_as = |part: &InstallPart| {
        name.strip_suffix(part.ending).filter(|_| object.is(part.group, part.kind))
    };
    match PARTS.iter().find_map(id_as) {
        Some(id) => Some((id, &MARKERS)),
        None => Some((id_as(&OVERLAYS)?, &MARKERS[..1])),
    }
}

/// The kind of object that kctrl deletes for an annotation with this key. It ignores the domain.
pub fn kind_to_delete(key: &str) -> Option<&'static str> {
    let (_, name) = key.split_once('/')?;
    let kind =
        name.strip_prefix("tanzu-package-").or(name.strip_prefix("package-")).unwrap_or(name);
    PARTS.iter().map(|part| part.kind).find(|deleted| *deleted == kind)
}

/// Whether `field` is the annotation that has kctrl delete a Secret along with its install.
pub fn is_order_to_delete(field: &Path) -> bool {
    field.last().and_then(Step::as_key).is_some_and(|key| key.ends_with("package-Secret"))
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
