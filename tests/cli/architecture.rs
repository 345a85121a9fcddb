//! The source has the shape that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::Regex;

use crate::support::{read, repository};

/// Each folder uses only those of earlier rows. `cli` is a crate apart, and so sees only the API.
const LAYERS: [&[&str]; 10] = [
    &["parallel"],
    &["yaml"],
    &["decode"],
    &["krm"],
    &["tools"],
    &["kinds"],
    &["graph"],
    &["transformers", "reports"],
    &["config"],
    &["api"],
];

/// A path of modules, such as `["yaml", "parse"]`.
type Module = Vec<String>;

/// The code of each module, without its comments and tests.
fn modules() -> BTreeMap<Module, String> {
    let (root, comment) = (repository("src"), Regex::new(r"(?m)^\s*//.*").unwrap());
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let module = |file: std::path::PathBuf| {
        let path = file
            .strip_prefix(&root)
            .ok()?
            .to_str()?
            .strip_suffix(".rs")?
            .trim_end_matches("/mod")
            .to_owned();
        let code = comment.replace_all(read(file).split("#[cfg(test)]").next()?, "").into_owned();
        Some((path.split('/').map(str::to_owned).collect(), code))
    };
    files.filter_map(module).collect()
}

/// The full path of all that `code`, which is that of `module`, names after `keyword`.
fn paths(module: &[String], code: &str, keyword: &str) -> Vec<Module> {
    let braces = Regex::new(r"([\w:]*)\{([^{}]*)\}").unwrap();
    let mut found = Vec::new();
    for statement in Regex::new(&format!(r"(?m)^{keyword} ([^;]*);")).unwrap().captures_iter(code) {
        let mut list: String = statement[1].split_whitespace().collect();
        while let Some(group) = braces.captures(&list) {
            let members = group[2].split_terminator(',').map(|member| [&group[1], member].concat());
            list = list.replace(&group[0], &members.collect::<Vec<_>>().join(","));
        }
        found.extend(list.split(',').map(|path| absolute(module, path)));
    }
    found
}

fn absolute(module: &[String], path: &str) -> Module {
    let mut full = module.to_vec();
    for step in path.split("::") {
        match step {
            "crate" => full.clear(),
            "super" => _ = full.pop(),
            "self" => {}
            name => full.push(name.to_owned()),
        }
    }
    full
}

/// Each module with one that defines something that it uses.
fn uses() -> BTreeSet<(Module, Module)> {
    let modules = modules();
    let mut exported = BTreeMap::new();
    for (module, code) in &modules {
        for path in paths(module, code, r"pub(?:\(\w+\))? use") {
            exported.insert([module, &path[path.len() - 1..]].concat(), path);
        }
    }
    let home = |mut path: Module| {
        while let Some(inner) = exported.get(&path).filter(|inner| **inner != path) {
            path = inner.clone();
        }
        (0..=path.len()).rev().map(|end| path[..end].to_vec()).find(|it| modules.contains_key(it))
    };
    let mut uses = BTreeSet::new();
    for (module, code) in &modules {
        let used = paths(module, code, "use").into_iter().filter_map(home);
        let children = modules.keys().filter(|other| other.starts_with(module)).cloned();
        uses.extend(used.chain(children).filter(|it| it != module).map(|it| (module.clone(), it)));
    }
    uses
}

#[test]
fn folders_use_only_earlier_layers() {
    let layer = |module: &Module| LAYERS.iter().position(|row| row.contains(&&*module[0]));
    let uses = uses();
    assert!(uses.len() > 500, "the search for uses is broken");
    for (user, used) in uses.iter().filter(|(user, used)| user[0] != used[0]) {
        assert!(layer(used).is_some() && layer(used) < layer(user), "{user:?} uses {used:?}");
    }
}

#[test]
fn no_files_of_a_folder_use_each_other_in_a_circle() {
    // To its neighbours, a folder is one thing.
    let among_neighbours = |(user, used): (Module, Module)| {
        let depth = user.iter().zip(&used).take_while(|(a, b)| a == b).count() + 1;
        [user, used].map(|module| module[..depth.min(module.len())].join("::"))
    };
    let mut uses: BTreeSet<_> = uses().into_iter().map(among_neighbours).collect();
    uses.remove(&["yaml::patch", "yaml::value"].map(str::to_owned));
    loop {
        let before = uses.clone();
        uses.retain(|[user, used]| {
            before.iter().any(|it| it[0] == *used) && before.iter().any(|it| it[1] == *user)
        });
        if uses == before {
            break;
        }
    }
    assert!(uses.is_empty(), "{uses:#?}");
}

#[test]
fn one_name_means_one_public_type() {
    let definition = Regex::new(r"(?m)^\s*pub (?:struct|enum|trait|type) (\w+)").unwrap();
    let mut homes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (module, code) in modules() {
        for name in definition.captures_iter(&code) {
            homes.entry(name[1].to_owned()).or_default().push(module.join("::"));
        }
    }
    assert!(homes.contains_key("Identity"));
    homes.retain(|_, modules| modules.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
