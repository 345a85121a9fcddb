//! Reloader's annotations, read as Reloader reads them.

use regex_lite::Regex;

use crate::krm::Object;
use crate::yaml::Value;

const AUTO: &str = "reloader.stakater.com/auto";
const SEARCH: &str = "reloader.stakater.com/search";
const MATCH: &str = "reloader.stakater.com/match";
const IGNORE: &str = "reloader.stakater.com/ignore";

/// The annotations about one kind of source.
pub struct ReloaderKeys {
    pub reload: &'static str,
    auto: &'static str,
    exclude: &'static str,
}

pub const CONFIG_MAPS: ReloaderKeys = ReloaderKeys {
    reload: "configmap.reloader.stakater.com/reload",
    auto: "configmap.reloader.stakater.com/auto",
    exclude: "configmaps.exclude.reloader.stakater.com/reload",
};

pub const SECRETS: ReloaderKeys = ReloaderKeys {
    reload: "secret.reloader.stakater.com/reload",
    auto: "secret.reloader.stakater.com/auto",
    exclude: "secrets.exclude.reloader.stakater.com/reload",
};

/// What one workload asks of Reloader about one kind of source.
pub struct Wishes<'a> {
    keys: &'static ReloaderKeys,
    annotations: Value<'a>,
    excluded: &'a str,
    /// Whether they are on the pod template.
    pub are_on_pod: bool,
}

impl<'a> Wishes<'a> {
    /// The pod template's annotations count only where the workload's own ask for nothing, and
    /// never exclude a source.
    pub fn new(keys: &'static ReloaderKeys, workload: &'a Object, on_pod: Value<'a>) -> Self {
        let own = workload.annotations();
        let are_on_pod =
            ![keys.reload, keys.auto, AUTO, SEARCH].iter().any(|key| own.get(key).exists());
        let excluded = own.get(keys.exclude).text().unwrap_or_default();
        Self { keys, annotations: if are_on_pod { on_pod } else { own }, excluded, are_on_pod }
    }

    /// The patterns for the sources that restart the workload, whether or not it names them.
    pub fn listed(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        members(self.annotations.get(self.keys.reload).text().unwrap_or_default())
    }

    /// The names of the sources that never restart it.
    pub fn excluded(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        members(self.excluded)
    }

    /// Whether a change to any key of a source that the pods name would restart them. `source`
    /// is its annotations.
    pub fn follow_named(&self, source: Value) -> bool {
        // As Go reads a boolean.
        let is_on = |key| {
            matches!(
                self.annotations.get(key).text(),
                Some("1" | "t" | "T" | "true" | "True" | "TRUE")
            )
        };
        is_on(AUTO)
            || is_on(self.keys.auto)
            || says_true(self.annotations, SEARCH) && says_true(source, MATCH)
    }
}

/// Whether the annotation with this key lists sources.
pub fn is_list(key: &str) -> bool {
    [CONFIG_MAPS, SECRETS].iter().any(|keys| key == keys.reload || key == keys.exclude)
}

/// Whether a source with these annotations restarts nothing.
pub fn ignores(source: Value) -> bool {
    says_true(source, IGNORE)
}

/// `None` for a pattern that is no regular expression, which Reloader skips.
pub fn compile(pattern: &str) -> Option<Regex> {
    Regex::new(&format!("^{pattern}$")).ok()
}

fn says_true(annotations: Value, key: &str) -> bool {
    annotations.get(key).text() == Some("true")
}

fn members(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|member| !member.is_empty())
}
