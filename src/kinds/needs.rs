//! What an object needs besides ConfigMaps and Secrets.

use super::Table;
use crate::krm::Object;
use crate::tools::kctrl;
use crate::yaml::Value;

/// The kind that is named by DNS too.
pub const SERVICE: &str = "Service";

impl Table {
    /// The kind, namespace and name of each ServiceAccount, volume claim and role that `object` names.
    pub fn needs<'a>(
        &'a self,
        object: &'a Object,
    ) -> Vec<(&'static str, Option<&'a str>, &'a str)> {
        let (namespace, mut found) = (self.namespace_of(object), Vec::new());
        let mut add = |kind, namespace, name: Value<'a>| {
            found.extend(name.text().map(|name| (kind, namespace, name)))
        };
        // A PackageInstall and its like name their ServiceAccount where a Pod does.
        let pods = self.workload(object).pods.into_iter().map(|pod| pod.value);
        for spec in pods.chain([object.root()]).map(|pod| pod.get("spec")) {
            add("ServiceAccount", namespace, spec.get("serviceAccountName"));
            add("ServiceAccount", namespace, spec.get("serviceAccount"));
            for volume in spec.get("volumes").elements() {
                let claim = volume.get("persistentVolumeClaim").get("claimName");
                add("PersistentVolumeClaim", namespace, claim);
            }
        }
        let role = object.root().get("roleRef");
        match role.get("kind").text().filter(|_| object.group() == kctrl::RBAC) {
            Some("Role") => add("Role", namespace, role.get("name")),
            Some("ClusterRole") => add("ClusterRole", None, role.get("name")),
            _ => {}
        }
        found
    }
}
