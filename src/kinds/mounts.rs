//! What a pod's mounts let it see of a ConfigMap or Secret volume.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::Reference;
use crate::krm::Image;
use crate::yaml::{Step, Value};

/// Sidecars that tell the program to reload when a mounted file changes. Mirrors put more words
/// before these names, as in `mirrored-jimmidyson-configmap-reload`.
const RELOADER_IMAGES: [&str; 3] =
    ["prometheus-config-reloader", "configmap-reload", "configmap-reloader"];

/// What of a volume takes a restart to arrive.
pub enum Sight<'a> {
    Everything,
    /// Only these keys are mounted.
    Keys(Vec<&'a str>),
    /// A sidecar reloads it.
    Reloaded,
}

/// The mounts of the volumes of one object, read when a reference first asks for them.
pub struct Mounts<'a> {
    object: Value<'a>,
    /// By the way to a pod spec, and then by the name of a volume.
    by_spec: HashMap<Vec<Step<'a>>, HashMap<&'a str, Mounted<'a>>>,
}

#[derive(Default)]
struct Mounted<'a> {
    sub_paths: Vec<&'a str>,
    /// A mount whose `subPath` is known only in the pod.
    has_unknown_path: bool,
    is_whole: bool,
    is_reloaded: bool,
}

impl<'a> Mounts<'a> {
    pub fn of(object: Value<'a>) -> Self {
        Self { object, by_spec: HashMap::default() }
    }

    /// [`Sight::Everything`] for a reference that does not fill a volume with files.
    pub fn sight(&mut self, reference: &Reference<'a>) -> Sight<'a> {
        self.of_volume(reference).unwrap_or(Sight::Everything)
    }

    fn of_volume(&mut self, Reference { field, .. }: &Reference<'a>) -> Option<Sight<'a>> {
        let depth = field.iter().rposition(|step| step.as_key() == Some("volumes"))?;
        let (to_spec, [_, index, inside @ .., _]) = field.split_at(depth) else { return None };
        let spec = self.object.at(to_spec);
        let volume = spec.get("volumes").step(index);
        // The Secret of a volume driver is in a volume too, but is no file.
        inside.last()?.as_key().filter(|key| matches!(*key, "configMap" | "secret"))?;
        let mounts = self.by_spec.entry(to_spec.to_vec()).or_insert_with(|| by_volume(spec));
        // With no mount at all, an injector may add one.
        let mounted = mounts.get(volume.get("name").text()?).filter(|it| !it.has_unknown_path)?;
        if mounted.sub_paths.is_empty() {
            return mounted.is_reloaded.then_some(Sight::Reloaded);
        }
        (!mounted.is_whole).then(|| Sight::Keys(keys_behind(&mounted.sub_paths, volume.at(inside))))
    }
}

/// Operators keep `volumeMounts` beside `volumes`, or in lists of containers with other names.
fn by_volume(spec: Value<'_>) -> HashMap<&str, Mounted<'_>> {
    let mut volumes: HashMap<_, Mounted> = HashMap::default();
    let inner = spec.entries().into_iter().flat_map(|entry| {
        entry.value.elements().chain([entry.value]).map(move |holder| (entry.key, holder))
    });
    for (list, holder) in inner.chain([("", spec)]) {
        for mount in holder.get("volumeMounts").elements() {
            let mounted = volumes.entry(mount.get("name").text().unwrap_or_default()).or_default();
            let text = |key| mount.get(key).text().unwrap_or_default();
            let path = plain(text("subPath"));
            // A later step may fill in a placeholder, and `..data` leads to all files.
            if !text("subPathExpr").is_empty()
                || path.contains(['$', '<', '{'])
                || path.starts_with("..")
            {
                mounted.has_unknown_path = true;
            } else if path.is_empty() {
                mounted.is_whole = true;
                mounted.is_reloaded |= keeps_running(list, holder) && is_reloader(holder);
            } else {
                mounted.sub_paths.push(path);
            }
        }
    }
    volumes
}

/// Whether a container is an ordinary one or a native sidecar.
fn keeps_running(list: &str, container: Value) -> bool {
    list == "containers" || container.get("restartPolicy").text() == Some("Always")
}

fn is_reloader(container: Value) -> bool {
    let image = container.get("image").text().and_then(Image::parse);
    let name = image.and_then(|image| image.repository.rsplit('/').next()).unwrap_or_default();
    let mut before = RELOADER_IMAGES.iter().filter_map(|known| name.strip_suffix(known));
    before.any(|words| words.is_empty() || words.ends_with('-'))
}

/// The keys of `source` that are at `paths`, or in a directory there.
fn keys_behind<'a>(paths: &[&'a str], source: Value<'a>) -> Vec<&'a str> {
    if source.get("items").elements().next().is_none() {
        return paths.to_vec();
    }
    let paths: HashSet<_> = paths.iter().map(Path::new).collect();
    let is_mounted = |item: &Value| {
        let file = Path::new(plain(item.get("path").text().unwrap_or_default()));
        file.ancestors().any(|place| paths.contains(place))
    };
    source
        .get("items")
        .elements()
        .filter(is_mounted)
        .filter_map(|item| item.get("key").text())
        .collect()
}

/// `a` for `./a/`, and nothing for `.`.
fn plain(path: &str) -> &str {
    let path = path.trim_start_matches("./").trim_end_matches("/.").trim_end_matches('/');
    if path == "." { "" } else { path }
}
