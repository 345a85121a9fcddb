//! What a kustomization says about the files around it.

use crate::krm::paths;
use crate::yaml::{Tree, Value};

pub const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

const PATCHES: [&str; 3] = ["patches", "patchesStrategicMerge", "patchesJson6902"];
const GENERATORS: [&str; 2] = ["configMapGenerator", "secretGenerator"];

pub fn is_named_so(path: &str) -> bool {
    FILE_NAMES.contains(&paths::name(path))
}

/// Its paths start where the kustomization's own does.
pub struct Kustomization {
    /// Local files and directories, each as it is written and as a path.
    pub resources: Vec<(String, String)>,
    pub patches: Vec<String>,
    /// The files that generators put into ConfigMaps and Secrets.
    pub data: Vec<String>,
    /// The names of the sources that generators fill or change without renaming them.
    pub generated: Vec<String>,
    /// How the build may give pods other config than its files show, in words.
    pub change_to_sources: Option<String>,
}

impl Kustomization {
    pub fn read(path: &str, tree: &Tree) -> Self {
        let root = tree.filled_documents().next().unwrap_or_default();
        let directory = paths::joined(path, "..");
        let placed = |path: &str| paths::joined(&directory, path);
        let files = listed(root, &GENERATORS).flat_map(|it| listed(it, &["files", "envs"]));
        let data = files.filter_map(|file| file.text()?.rsplit('=').next());
        let resources = listed(root, &["resources", "bases"]).filter_map(Value::text);
        let resources = resources.filter(|resource| !is_remote(resource));
        Self {
            resources: resources.map(|written| (written.to_owned(), placed(written))).collect(),
            patches: listed(root, &PATCHES).filter_map(patch_file).map(placed).collect(),
            data: data.map(placed).collect(),
            generated: generated_in_place(root),
            change_to_sources: change_to_sources(root),
        }
    }
}

fn listed<'a>(root: Value<'a>, fields: &'a [&str]) -> impl Iterator<Item = Value<'a>> {
    fields.iter().flat_map(move |field| root.get(field).elements())
}

/// `patchesStrategicMerge` has paths and patches in one list.
fn patch_file(entry: Value<'_>) -> Option<&str> {
    entry.get("path").text().or(entry.text().filter(|text| !text.contains(['\n', '{'])))
}

fn change_to_sources(root: Value) -> Option<String> {
    let mut files = listed(root, &PATCHES).filter_map(patch_file);
    let replacements = || listed(root, &["replacements"]);
    let unread = (files.next())
        .or_else(|| replacements().find_map(|entry| entry.get("path").text()))
        .or_else(|| listed(root, &["components"]).find_map(Value::text));
    if let Some(path) = unread {
        return Some(format!("it applies {path}, which may change what pods consume"));
    }
    let mut targets = replacements().flat_map(|entry| entry.get("targets").elements());
    if listed(root, &PATCHES).any(|patch| may_reach_source(patch, patch.get("target"))) {
        return Some("one of its patches may change what pods consume".to_owned());
    } else if targets.any(|target| may_reach_source(target, target.get("select"))) {
        return Some("one of its replacements may change what pods consume".to_owned());
    }
    None
}

/// With a suffix, new content gets a new name, which rolls pods with no help from a checksum.
fn generated_in_place(root: Value) -> Vec<String> {
    let lacks_suffix = |options: Value| options.get("disableNameSuffixHash").is_true();
    let generators = listed(root, &GENERATORS).filter(|generator| {
        matches!(generator.get("behavior").text(), Some("merge" | "replace"))
            || lacks_suffix(generator.get("options"))
            || lacks_suffix(root.get("generatorOptions"))
    });
    generators.filter_map(|generator| generator.get("name").text()).map(str::to_owned).collect()
}

fn is_remote(resource: &str) -> bool {
    resource.contains([':', '?']) || resource.starts_with("github.com/")
}

/// Every field that holds a source's name has its kind in its own.
fn may_reach_source(change: Value, selector: Value) -> bool {
    let text = serde_json::to_string(&change).unwrap_or_default().to_ascii_lowercase();
    let is_of_any_kind = selector.exists() && !selector.get("kind").exists();
    is_of_any_kind || text.contains("configmap") || text.contains("secret")
}
