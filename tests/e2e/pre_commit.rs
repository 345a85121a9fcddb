//! The hooks in `.pre-commit-hooks.yaml`, under the real pre-commit.

use crate::support::{Directory, checksum, read, repository, run};

const COMMIT: &str = "git add .; git -c user.name=t -c user.email=t@example.com commit -qm c";

/// A repository `shop` that takes `hook` from the repository `hooks`, which `fill_hooks` fills.
fn with_hook(hook: &str, fill_hooks: &str) -> Directory {
    let directory = Directory::with(&[]);
    let shop = read(repository("examples/quickstart/shop.yaml"));
    for (name, document) in ["settings", "db", "web", "worker"].into_iter().zip(shop.split("---\n"))
    {
        directory.write(format!("shop/app/{name}.yaml"), document);
    }
    let rev = directory
        .sh(&format!("git init -q hooks; cd hooks; {fill_hooks}; {COMMIT}; git rev-parse HEAD"))
        .ok();
    let repo = directory.path().join("hooks");
    let config = format!(
        "repos:\n- repo: {}\n  rev: '{}'\n  hooks: [{{id: {hook}, args: [-f, app]}}]\n",
        repo.display(),
        rev.trim()
    );
    directory.write("shop/.pre-commit-config.yaml", &config);
    directory
}

fn assert_keeps_checksums_current(directory: &Directory, variables: &str) {
    let in_shop = |script: &str| {
        directory.sh(&format!("export PRE_COMMIT_HOME=$PWD/cache {variables}; cd shop; {script}"))
    };
    in_shop("git init -q; pre-commit validate-manifest ../hooks/.pre-commit-hooks.yaml; pre-commit install").ok();
    let mut seen = Vec::new();
    // Only the ConfigMap's file is staged, and it is the Deployment's that must change.
    for edit in ["true", "sed -i s/EUR/USD/ app/settings.yaml", "rm app/settings.yaml"] {
        let stopped = in_shop(&format!("{edit}; {COMMIT}"));
        assert_eq!(stopped.status, 1, "{edit}: {stopped:?}");
        in_shop(COMMIT).ok();
        let committed = in_shop("for file in app/*; do echo ---; git show HEAD:$file; done").ok();
        run(&["check"], &committed).ok();
        assert!(!seen.contains(&checksum(&committed, "web")));
        seen.push(checksum(&committed, "web"));
    }
    in_shop(&format!("touch README; {COMMIT}")).ok();
}

#[test]
fn the_hook_for_an_installed_binary_keeps_checksums_current() {
    let copy = format!("cp '{}' .", repository(".pre-commit-hooks.yaml").display());
    assert_keeps_checksums_current(&with_hook("krm-annotate-system", &copy), "");
}

#[test]
fn the_hook_that_builds_the_binary_does_too() {
    let copy = format!(
        "(cd '{}'; git ls-files -z | tar --create --null --files-from -) | tar --extract",
        repository("").display()
    );
    // pre-commit runs `cargo install`, which need not optimise here.
    let variables = format!(
        "CARGO_TARGET_DIR='{}/pre-commit' CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off",
        env!("CARGO_TARGET_TMPDIR")
    );
    let directory = with_hook("krm-annotate", &copy);
    assert_keeps_checksums_current(&directory, &variables);
    directory.sh("ls cache/*/rustenv-*/bin/krm-annotate").ok();
}
