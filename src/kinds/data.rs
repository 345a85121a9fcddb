//! The built-in rules: one file for each project, compiled only when the input needs it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use foldhash::HashSet;
use include_dir::{Dir, include_dir};
use memchr::memmem;

use super::rule::Rule;
use crate::{decode, parallel};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/kinds/data");
/// It has the shapes that the others use, so it comes first.
const CORE: &str = "core.yaml";

/// The name and text of each file that is about a `wanted` API group or shape, or about all kinds.
pub fn files_for(wanted: &HashSet<&str>) -> Vec<(&'static str, &'static str)> {
    let files = FILES.files().filter_map(|file| file.path().to_str().zip(file.contents_utf8()));
    let mut needed = Vec::from_iter(files.filter(|&(name, text)| {
        let mut names = values_of("group: ", text).chain(values_of("shape: ", text));
        name == CORE
            || values_of("group: ", text).next().is_none()
            || names.any(|it| wanted.contains(it))
    }));
    needed.sort_by_key(|&(name, _)| name != CORE);
    needed
}

/// The rules of one of those files. Each is read once, however many builds a process works on.
pub fn rules_in(name: &'static str, text: &str) -> Result<Arc<[Rule]>, String> {
    static READ: Mutex<BTreeMap<&str, Arc<[Rule]>>> = Mutex::new(BTreeMap::new());
    if let Some(rules) = parallel::lock(&READ).get(name) {
        return Ok(Arc::clone(rules));
    }
    let rules: Vec<Rule> = decode::read_text(text).map_err(|error| error.to_string())?;
    Ok(Arc::clone(parallel::lock(&READ).entry(name).or_insert(rules.into())))
}

/// Searching the text is a hundred times quicker than parsing it, and a false hit does no harm.
fn values_of<'t>(key: &'t str, text: &'t str) -> impl Iterator<Item = &'t str> {
    let starts = memmem::find_iter(text.as_bytes(), key).map(|at| at + key.len());
    starts.filter_map(|start| text.get(start..)?.split([',', '}', ' ', '\n']).next())
}
