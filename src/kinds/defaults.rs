//! What the API server makes of a manifest. Spelling out a default, or writing a quantity
//! another way, changes the text but rolls nothing.

use std::borrow::Cow;

use crate::krm::{Image, Object};
use crate::yaml::{Path, Scalar, Step, Value};

/// Mappings whose keys are the user's, and so have no defaults.
const FREE_FORM: [&str; 7] = [
    "annotations",
    "labels",
    "matchLabels",
    "nodeSelector",
    "options",
    "parameters",
    "volumeAttributes",
];

/// A value with the mapping that it is in, on which its default can depend.
#[derive(Clone, Copy, Default)]
pub struct Field<'a> {
    pub value: Value<'a>,
    pub parent: Value<'a>,
}

impl<'a> Field<'a> {
    pub fn alone(value: Value<'a>) -> Self {
        Self { value, parent: Value::default() }
    }
}

/// Custom resources are stored as they are written, or with defaults that we cannot know.
pub fn apply_to(object: &Object) -> bool {
    matches!(object.group(), "" | "apps" | "batch" | "extensions" | "storage.k8s.io")
}

/// The key at the end of `field`, after the one before it.
fn last_keys<'f>(field: &'f [Step]) -> (&'f str, &'f str) {
    let mut keys = field.iter().rev().filter_map(Step::as_key);
    let key = keys.next().unwrap_or_default();
    (keys.next().unwrap_or_default(), key)
}

/// Whether `{}` at `field` is stored as if it were not there. For most optional mappings it is not.
pub fn empty_is_absent(field: &[Step]) -> bool {
    match last_keys(field) {
        ("spec", "securityContext" | "overhead") => true,
        ("containers" | "initContainers", "resources") => true,
        (_, "metadata" | "podMetadata" | "limits" | "requests" | "emptyDir" | "status") => true,
        (_, key) => FREE_FORM.contains(&key),
    }
}

/// Whether two values at `field` that are not both collections are stored as the same.
pub fn are_stored_alike(field: &[Step], old: Field, new: Field) -> bool {
    let is_collection = |value: Value| value.is_mapping() || value.is_sequence();
    if is_collection(old.value) || is_collection(new.value) {
        return false;
    }
    let keys = last_keys(field);
    let (old, new) = (stored(keys, old), stored(keys, new));
    let is_quantity = matches!(keys, ("limits" | "requests", _) | (_, "sizeLimit" | "divisor"));
    let amount = |text: &Option<Cow<str>>| quantity(text.as_deref()?);
    match amount(&old).zip(amount(&new)) {
        // The margin is for rounding alone: 0.3 and 300m differ in their last bit.
        Some((old, new)) if is_quantity => (old - new).abs() <= old.abs() * 1e-15,
        _ => old == new,
    }
}

/// Whether `value` is one of the defaults that a Pod gets, and a pod template does not.
pub fn is_filled_into_pod(pod: Value, field: &[Step], value: Value) -> bool {
    match (last_keys(field), field) {
        (("spec", "enableServiceLinks"), _) => value.is_true(),
        (("requests", resource), [resources @ .., _, _]) => {
            let limit = pod.at(resources).get("limits").get(resource);
            are_stored_alike(field, Field::alone(limit), Field::alone(value))
        }
        _ => false,
    }
}

/// A scalar's text, or else its default if it has one.
fn stored<'a>(keys: (&str, &str), Field { value, parent }: Field<'a>) -> Option<Cow<'a, str>> {
    match value.scalar() {
        scalar if FREE_FORM.contains(&keys.0) => scalar.map(Scalar::to_text),
        None | Some(Scalar::Null | Scalar::Str("")) => default(keys, parent).map(Cow::from),
        Some(scalar) => Some(scalar.to_text()),
    }
}

fn default<'a>((above, key): (&str, &str), parent: Value<'a>) -> Option<&'a str> {
    let is_probe = above.ends_with("Probe");
    Some(match (above, key) {
        ("spec", "restartPolicy") => "Always",
        ("spec", "dnsPolicy") => "ClusterFirst",
        ("spec", "schedulerName") => "default-scheduler",
        ("spec", "terminationGracePeriodSeconds") => "30",
        ("spec", "serviceAccountName") => parent.get("serviceAccount").text()?,
        ("spec", "serviceAccount") => parent.get("serviceAccountName").text()?,
        ("spec", "hostNetwork" | "hostPID" | "hostIPC") => "false",
        ("ports", "protocol") => "TCP",
        ("ports", "hostPort") => "0",
        ("httpGet", "scheme") => "HTTP",
        ("httpGet", "path") => "/",
        ("fieldRef", "apiVersion") => "v1",
        ("resourceFieldRef", "divisor") => "0",
        ("serviceAccountToken", "expirationSeconds") => "3600",
        ("image", "pullPolicy") => pull_policy(parent.get("reference").text()?),
        (_, "imagePullPolicy") => pull_policy(parent.get("image").text()?),
        (_, "terminationMessagePath") => "/dev/termination-log",
        (_, "terminationMessagePolicy") => "File",
        (_, "stdin" | "stdinOnce" | "tty") => "false",
        (_, "defaultMode") => "420",
        (_, "readOnly") if above != "csi" => "false",
        (_, "initialDelaySeconds") if is_probe => "0",
        (_, "timeoutSeconds" | "successThreshold") if is_probe => "1",
        (_, "periodSeconds") if is_probe => "10",
        (_, "failureThreshold") if is_probe => "3",

        // Outside pod templates, for the fields that are immutable.
        ("spec", "podManagementPolicy") => "OrderedReady",
        ("spec", "completionMode") => "NonIndexed",
        ("spec", "volumeMode") => "Filesystem",
        ("volumeClaimTemplates", "apiVersion") => "v1",
        ("volumeClaimTemplates", "kind") => "PersistentVolumeClaim",
        ("status", "phase") => "Pending",
        ("", "type") => "Opaque",
        ("", "reclaimPolicy") => "Delete",
        ("", "volumeBindingMode") => "Immediate",
        _ => return None,
    })
}

fn pull_policy(image: &str) -> &'static str {
    match Image::parse(image).map(|image| (image.tag, image.digest)) {
        Some((Some("latest"), _) | (None, None)) => "Always",
        _ => "IfNotPresent",
    }
}

/// The amount that `500m` or `1Gi` stands for.
fn quantity(text: &str) -> Option<f64> {
    const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
    const BINARY: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
    let (number, suffix) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let decimal = DECIMAL.into_iter().zip(-3..).map(|(unit, power)| (unit, 1000_f64.powi(power)));
    let binary = BINARY.into_iter().zip(1..).map(|(unit, power)| (unit, 1024_f64.powi(power)));
    let (_, factor) = decimal.chain(binary).find(|(unit, _)| *unit == suffix)?;
    Some(number.parse::<f64>().ok()? * factor)
}

/// A field that is immutable only for some of its values, if this change is between such.
pub fn fixed_for_these_values(old: &Object, new: &Object) -> Option<Path<'static>> {
    let key = match (new.group(), new.kind()) {
        ("", "Service") if is_readdressed(old, new) => "clusterIP",
        // A claim that states no class may have been given the very one that it now states.
        ("", "PersistentVolumeClaim") if spec_text(old, "storageClassName").is_some() => {
            "storageClassName"
        }
        _ => return None,
    };
    Some(Path::of(&["spec", key]))
}

fn spec_text<'a>(object: &'a Object, key: &str) -> Option<&'a str> {
    object.root().get("spec").get(key).text().filter(|text| !text.is_empty())
}

/// Whether a Service asks for an address that cannot be the one it has. If it asks for none, it
/// keeps its own, and if it was given one, it may now state that.
fn is_readdressed(old: &Object, new: &Object) -> bool {
    match (spec_text(old, "clusterIP"), spec_text(new, "clusterIP")) {
        (Some(_), Some(_)) => true,
        (None, Some("None")) => spec_text(old, "type") != Some("ExternalName"),
        _ => false,
    }
}
