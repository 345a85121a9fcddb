//! The fields in which an object could be mentioned, and what their names and neighbours say.

use super::words::{Topics, mentionable_kinds};
use crate::graph::digest::Payload;
use crate::kinds::{SourceKind, needs};
use crate::krm::{Object, host, keys};
use crate::yaml::{Path, Step, Value};

/// At or under these keys, a word that equals an object's name is a coincidence.
const UNRELATED_TREES: [&str; 6] =
    ["labels", "matchExpressions", "openAPIV3Schema", "selector", "volumeDevices", "volumeMounts"];
/// So it is in the value of one of these.
const UNRELATED_VALUES: [&str; 5] = ["apiVersion", "image", "key", "kind", "path"];
/// The elements of these lists, and metadata, have names of their own.
const SELF_NAMED: [&str; 4] = ["env", "metadata", "volumes", "workspaces"];
/// A field that is called after one of these names no ConfigMap, Secret or Service.
const OTHER_THINGS: [&str; 6] =
    ["Claim", "Class", "Container", "Namespace", "Port", "ServiceAccount"];
/// A Secret's key that ends in one of these holds no name, and a message must not tell what it holds.
const CREDENTIALS: [&str; 5] = ["pass", "passwd", "password", "pwd", "token"];
/// What follows a kind in the name of a field is never longer than this.
const MAX_LABEL_LENGTH: usize = 100;
/// They are read again for each name, so this keeps the time linear.
const MAX_RESOURCES: usize = 100;

/// Visits each value that could mention another object. A Secret's `data` is decoded first.
pub fn each_text<'a>(object: &'a Object, visit: &mut dyn FnMut(&Path<'a>, &str)) {
    let is_secret = SourceKind::Secret.is_kind_of(object);
    let visit = &mut |field: &Path<'a>, text: &str| {
        if !(is_secret && is_credential(field)) {
            visit(field, text);
        }
    };
    let is_content = |key: &str| !matches!(key, "metadata" | "status" | "binaryData" | "data");
    for entry in object.root().entries_where(is_content) {
        descend(entry.value, &mut Path::of(&[entry.key]), visit);
    }
    descend(object.annotations(), &mut Path::of(&["metadata", "annotations"]), visit);

    let data = object.root().get("data");
    if !is_secret {
        return descend(data, &mut Path::of(&["data"]), visit);
    }
    let (decoded, _) = Payload::read(object);
    for entry in data.entries() {
        let text = decoded.get(entry.key).and_then(|bytes| str::from_utf8(bytes).ok());
        visit(&Path::of(&["data", entry.key]), text.unwrap_or_default());
    }
}

fn descend<'a>(value: Value<'a>, path: &mut Path<'a>, visit: &mut dyn FnMut(&Path<'a>, &str)) {
    let (key, above) = nearest_keys(path);
    if is_unrelated_tree(key) || above == "annotations" && is_written_by_tool(key) {
        return;
    }
    if let Some(text) = value.text() {
        if !(UNRELATED_VALUES.contains(&key) || key == "name" && SELF_NAMED.contains(&above)) {
            visit(path, text);
        }
        return;
    }
    let entries = value.entries().into_iter().map(|entry| (entry.key.into(), entry.value));
    let elements = value.elements().enumerate().map(|(index, element)| (index.into(), element));
    for (step, child) in entries.chain(elements) {
        path.0.push(step);
        descend(child, path, visit);
        path.0.pop();
    }
}

/// The last key of `field`, and the one before it.
fn nearest_keys<'f>(field: &'f Path) -> (&'f str, &'f str) {
    let mut keys = field.iter().rev().filter_map(Step::as_key);
    (keys.next().unwrap_or_default(), keys.next().unwrap_or_default())
}

fn is_credential(field: &Path) -> bool {
    let [_, Step::Key(key)] = &field[..] else { return false };
    let key = key.to_ascii_lowercase();
    CREDENTIALS.iter().any(|word| key.ends_with(word))
}

fn is_unrelated_tree(key: &str) -> bool {
    UNRELATED_TREES.contains(&key)
        || key.ends_with("Labels")
        || key.ends_with("Selector") && !Topics::of(key).has_source()
}

fn is_written_by_tool(key: &str) -> bool {
    host::is_bookkeeping(key)
        || key == keys::ORIGIN
        || keys::OBJECT_COPIES.contains(&key)
        || key.contains(keys::DOMAIN)
        || key.starts_with("kapp.k14s.io/")
}

/// Cuts `--flag=value` in two.
pub fn split_flag(text: &str) -> Option<(&str, &str)> {
    text.split_once('=').filter(|(flag, _)| is_flag(flag))
}

fn is_flag(text: &str) -> bool {
    text.starts_with('-') && !text.contains([' ', '\n', '='])
}

/// What the name and the neighbours of a field say about its value.
pub struct Surroundings<'a> {
    /// The field's own name. For a `name` it is the key above, for a variable's value the
    /// variable, and for an argument its flag.
    label: &'a str,
    /// The `kind` or `type` beside a `name`, or the `resources` beside a role's `resourceNames`.
    kinds: Vec<&'a str>,
    /// The key of the mapping around the field, as in `secrets: {users: db}`.
    above: &'a str,
    /// It is a `name` beside a `key` or `items`, which is how Kubernetes selects keys of a source.
    selects_keys: bool,
    pub topics: Topics,
    /// The `namespace` beside a `name`.
    pub namespace: Option<&'a str>,
    /// Namespaces that the field may be about, like a release's `targetNamespace`.
    pub other_namespaces: Vec<&'a str>,
}

impl<'a> Surroundings<'a> {
    /// `flag` is the one in front of the value, within the field.
    pub fn of(object: &'a Object, field: &'a Path, flag: Option<&'a str>) -> Self {
        let holders =
            Vec::from_iter(field.iter().scan(object.root(), |value, step| {
                Some(std::mem::replace(value, value.step(step)))
            }));
        let holder = holders.last().copied().unwrap_or_default();
        let (key, above) = nearest_keys(field);
        let neighbour = match field.last() {
            Some(&Step::Index(index)) => {
                let before = index.checked_sub(1).map(|before| holder.step(&before.into()));
                before.and_then(Value::text).filter(|text| is_flag(text))
            }
            _ => holder.get("name").text().filter(|_| key == "value"),
        };
        let beside_name = |other| holder.get(other).text().filter(|_| key == "name");
        let label = flag.or(neighbour).unwrap_or(if key == "name" { above } else { key });

        let rule = holders.iter().nth_back(1).filter(|_| key == "resourceNames");
        let resources = rule.into_iter().flat_map(|rule| rule.get("resources").elements());
        let source_type = beside_name("type").filter(|it| SourceKind::named(it).is_some());
        let stated = beside_name("kind").or(source_type);
        let kinds = resources.take(MAX_RESOURCES).filter_map(Value::text).chain(stated);

        let paired = [format!("{key}space"), format!("{key}Namespace")];
        let paired = paired.iter().map(|key| holder.get(key));
        let around = holders.iter().flat_map(|holder| {
            let destination = holder.get("destination").get("namespace");
            [holder.get("namespace"), holder.get("targetNamespace"), destination]
        });
        Self {
            // The domain of an annotation's key says whose it is, and not what it holds.
            label: label.rsplit('/').next().unwrap_or(label),
            kinds: kinds.filter(|kind| !matches!(*kind, "" | "*")).collect(),
            above,
            selects_keys: key == "name"
                && ["key", "items"].iter().any(|it| holder.get(it).exists()),
            topics: [key, above, label]
                .map(Topics::of)
                .into_iter()
                .fold(Topics::default(), Topics::and),
            namespace: beside_name("namespace").filter(|namespace| !namespace.is_empty()),
            other_namespaces: paired.chain(around).filter_map(Value::text).collect(),
        }
    }

    /// Whether the field says that it holds the name of a `kind`.
    pub fn declares(&self, kind: &str) -> bool {
        match self.kinds[..] {
            [] => self.is_called_after(kind) || self.implies(kind) && !self.rules_out(kind),
            ref stated => stated.iter().any(|it| it.eq_ignore_ascii_case(kind)),
        }
    }

    fn is_called_after(&self, kind: &str) -> bool {
        needs::words_for(kind).any(|word| is_called_after(self.label, word))
    }

    /// Whether the field has the shape of a reference to a source of this `kind`.
    fn implies(&self, kind: &str) -> bool {
        let is_in_plural = self.above.ends_with('s') && is_called_after(self.above, kind);
        SourceKind::named(kind).is_some() && (self.selects_keys || is_in_plural)
    }

    /// Whether it says that it holds the name of something else than a `kind`.
    pub fn rules_out(&self, kind: &str) -> bool {
        if self.kinds.is_empty() {
            let mut others = mentionable_kinds().chain(OTHER_THINGS);
            return !self.is_called_after(kind) && others.any(|other| self.is_called_after(other));
        }
        // A SealedSecret has the name of its Secret.
        !self.kinds.iter().any(|stated| is_called_after(stated, kind))
    }
}

/// True of `tlsSecret`, `SECRET_NAME` and `secretKeyRef` for a Secret, and not of `secretKey`,
/// `secretNamespace` or `secretStoreRef`.
fn is_called_after(label: &str, kind: &str) -> bool {
    let label = &label.as_bytes()[label.len().saturating_sub(MAX_LABEL_LENGTH)..];
    let is_camel_case = label.iter().any(u8::is_ascii_lowercase);
    let starts_word = |&at: &usize| {
        at == 0
            || !label[at - 1].is_ascii_alphabetic()
            || is_camel_case && label[at].is_ascii_uppercase()
    };
    let kind = kind.to_ascii_lowercase();
    (0..label.len()).filter(starts_word).any(|start| {
        let letters = label[start..].iter().filter(|byte| byte.is_ascii_alphabetic());
        let words = String::from_iter(letters.map(|byte| char::from(byte.to_ascii_lowercase())));
        words.strip_prefix(&kind).is_some_and(|rest| {
            matches!(rest, "" | "s" | "es" | "selector" | "keyref" | "keyselector")
                || rest.starts_with("ref")
                || rest.starts_with("name") && !rest.starts_with("namespace")
        })
    })
}

#[cfg(test)]
mod tests {
    use super::is_called_after;

    #[test]
    fn a_field_is_called_after_the_kind_that_it_holds() {
        for label in ["secret", "existingSecret", "DB_SECRET_NAME", "--tls-secret", "TLSSecretRefs"]
        {
            assert!(is_called_after(label, "Secret"), "{label}");
        }
        for label in ["secretKey", "secretNamespace", "secretStoreRef", "SECRET_PATH", "é"] {
            assert!(!is_called_after(label, "Secret"), "{label}");
        }
        assert!(is_called_after("CONFIG_MAP", "ConfigMap"));
        assert!(!is_called_after("serviceAccountName", "Service"));
        assert!(!is_called_after("EXPORT", "Port"));
    }
}
