//! Paths inside a repository.

use std::path::Path;

use crate::krm::paths::{components, joined, parent};
use crate::transformers::Environment;

/// Stands for a directory whose name cannot be known. No real name has this character.
pub const UNKNOWN_DIRECTORY: &str = "\0";

pub fn without_first(path: &str) -> &str {
    path.split_once('/').map_or(path, |(_, rest)| rest)
}

/// Joins two paths, unless that leads out of the repository or through an unknown directory.
pub fn inside_repository(directory: &str, path: &str) -> Option<String> {
    let is_lost = |component: &str| matches!(component, ".." | UNKNOWN_DIRECTORY);
    Some(joined(directory, path)).filter(|path| !components(path).any(is_lost))
}

/// An absolute path would differ from one machine to the next.
pub fn from_working_directory(file: &str, environment: &dyn Environment) -> Option<String> {
    if Path::new(file).is_relative() {
        return Some(joined("", file));
    }
    let (here, file) =
        (environment.real_path(".".as_ref())?, environment.real_path(file.as_ref())?);
    let (climbs, rest) = here
        .ancestors()
        .enumerate()
        .find_map(|(climbs, above)| Some((climbs, file.strip_prefix(above).ok()?)))?;
    Some(joined(&"../".repeat(climbs), rest.to_str()?))
}

/// The directory that `kustomize build` was given.
///
/// A function in a base or component runs in `working_dir`, but sees paths from the top. Its own
/// config's path from there, `config_path`, shows the way between the two. Where that way starts
/// upwards, the names it climbs out of are unknown; paths that climb as far do not need them.
pub fn top_of_build(working_dir: &str, config_path: &str) -> String {
    let here: Vec<&str> = components(working_dir).collect();
    let way: Vec<&str> = components(parent(config_path)).collect();
    let climbs = way.iter().take_while(|component| **component == "..").count();
    let arrival =
        (climbs + 1..=way.len()).rev().find_map(|end| here.strip_suffix(&way[climbs..end]));
    match arrival {
        Some(common) => [common, &vec![UNKNOWN_DIRECTORY; climbs]].concat().join("/"),
        None => here.join("/"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_placed_from_wherever_the_function_runs() {
        let place = |cwd, config, path| inside_repository(&top_of_build(cwd, config), path);
        let cases = [
            ("overlays/prod", "fn.yaml", "../../base/web.yaml", Some("base/web.yaml")),
            ("overlays/prod", "fns/fn.yaml", "web.yaml", Some("overlays/prod/web.yaml")),
            ("overlays/prod", "../common/fn.yaml", "web.yaml", Some("overlays/prod/web.yaml")),
            ("app/sub", "sub/fn.yaml", "sub/web.yaml", Some("app/sub/web.yaml")),
            ("base", "../../base/fn.yaml", "../../base/web.yaml", Some("base/web.yaml")),
            ("parts/a", "../../parts/a/fn.yaml", "web.yaml", None),
            ("", "fn.yaml", "../web.yaml", None),
        ];
        for (cwd, config, path, expected) in cases {
            assert_eq!(place(cwd, config, path).as_deref(), expected, "{cwd} {config} {path}");
        }
    }
}
