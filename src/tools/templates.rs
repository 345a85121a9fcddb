//! Tells the templates of Helm and ytt from manifests. Many of them are valid YAML.

use foldhash::HashSet;

use crate::krm::paths;
use crate::yaml::{self, Tree, Value};

pub const CHART_FILE: &str = "Chart.yaml";
const ACTION: &str = "{{";

#[derive(Clone, Copy)]
pub struct Language {
    pub name: &'static str,
    /// What renders it.
    pub command: &'static str,
}

pub const HELM: Language = Language { name: "Helm", command: "helm template" };
const YTT: Language = Language { name: "ytt", command: "ytt" };

/// Elsewhere, braces in a string are text, as in an alert's description.
pub fn is_of_chart(path: &str, text: &str, charts: &HashSet<String>) -> bool {
    let holds_templates = |directory: &str| {
        paths::name(directory) == "templates" && charts.contains(paths::parent(directory))
    };
    paths::and_above(path).any(holds_templates) && text.contains(ACTION)
}

/// Whether text that is no YAML would be, without its `{{ actions }}`.
pub fn is_broken_by_actions(text: &str) -> bool {
    let is_action = |line: &str| line.trim_start().starts_with(ACTION);
    let lines = text.lines().filter(|line| !is_action(line));
    let plain = lines.map(|line| line.split_once(ACTION).map_or(line, |(before, _)| before));
    let plain = Vec::from_iter(plain.map(|line| line.trim_end_matches(['"', '\''])));
    let has_logic = text.lines().any(|line| line.starts_with(ACTION));
    has_logic || text.contains(ACTION) && yaml::parse(&plain.join("\n")).is_ok()
}

pub fn language_of(tree: &Tree) -> Option<Language> {
    let text = tree.text();
    let has_action = text.contains(ACTION) && has_action(tree.documents());
    let has_starlark = text.contains("#@")
        && (text.lines().any(|line| {
            ["#@ load(", "#@overlay/", "#@data/"].iter().any(|it| line.starts_with(it))
        }) || tree.filled_documents().any(|document| document.has_comment("#@ ")));
    has_action.then_some(HELM).or(has_starlark.then_some(YTT))
}

/// To YAML, `{{ action }}` is a mapping whose key is a mapping.
fn has_action(value: Value) -> bool {
    value.elements().any(has_action)
        || value.entries().iter().any(|entry| !entry.has_scalar_key() || has_action(entry.value))
}
