//! `--base`, `--targets` and `--render`, with the shell's own tools as renderers.

use insta::assert_snapshot;

use super::{OLD, lines_of, with};
use crate::support::{Directory, Ran, Value, json};

/// git with an identity, and without the settings of whoever runs the tests.
pub const GIT: &str = "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null \
    GIT_{AUTHOR,COMMITTER}_NAME=t GIT_{AUTHOR,COMMITTER}_EMAIL=t@example.com\n\
    commit() { git add -A && git commit -qm \"$1\"; }\n";
const REVIEW: &str = "krm-annotate diff --base main --targets 'overlays/*' \
                      --render 'sh render | krm-annotate'";

/// A shared base and three overlays, committed on `main`, with the branch `work` checked out.
fn repository() -> Directory {
    let directory = Directory::with(&[("repo/base/shop.yaml", OLD), ("repo/overlays/README", "")]);
    for name in ["eu", "old", "us"] {
        directory.write(format!("repo/overlays/{name}/render"), "cat ../../base/shop.yaml");
    }
    sh(&directory, "mkdir ../tmp; git init -qb main; commit start; git switch -qc work").ok();
    directory
}

fn sh(directory: &Directory, script: &str) -> Ran {
    directory.sh(&format!("{GIT}export TMPDIR=$PWD/tmp\ncd repo\n{script}"))
}

/// A branch that edits the base, and adds, deletes and breaks an overlay.
fn eventful_repository() -> Directory {
    let directory = repository();
    directory.write("repo/overlays/ap/render", "cat ../../base/shop.yaml");
    sh(&directory, "commit more; git branch -f main; rm overlays/old/render").ok();
    directory.edit("repo/base/shop.yaml", "EUR", "USD");
    directory.write("repo/overlays/new/render", "tail -n 7 ../../base/shop.yaml");
    let broken = "echo 'cannot get https://me:hunter2@example.com/x' >&2; exit 3";
    directory.write("repo/overlays/ap/render", broken);
    directory
}

#[test]
fn a_branch_with_added_deleted_and_broken_targets_is_reviewed() {
    let directory = eventful_repository();
    let review = REVIEW.replace(" | krm-annotate'", " > out && krm-annotate < out'");
    for format in ["text", "markdown", "json"] {
        let ran = sh(&directory, &format!("{review} -o {format}"));
        assert_eq!(ran.status, 2);
        assert!(!ran.stdout.contains("hunter2"));
        assert_snapshot!(format!("review_{format}"), ran.stdout);
    }
}

#[test]
fn neither_the_checkout_nor_the_temporary_directory_is_changed() {
    let directory = eventful_repository();
    let state = "find . ../tmp -type f -exec cksum {} + | sort; ls -A ../tmp";
    let before = sh(&directory, state).ok();
    // As in a git hook.
    let hook = "GIT_INDEX_FILE=$PWD/.git/index GIT_DIR=$PWD/.git";
    assert_eq!(sh(&directory, &format!("{hook} {REVIEW}")).status, 2);
    assert_eq!(sh(&directory, state).ok(), before);
}

#[test]
fn what_was_merged_since_the_branch_began_is_not_blamed_on_it() {
    let directory = repository();
    sh(&directory, "git switch -q main").ok();
    directory.edit("repo/base/shop.yaml", "web:1.0", "web:2.0");
    sh(&directory, "commit later; git switch -q work").ok();
    let report = sh(&directory, &format!("{REVIEW} --exit-code")).quiet();
    assert_eq!(report, "No workload will roll\n\nNo change in 3 targets\n");
}

#[test]
fn the_old_side_is_the_same_place_in_a_whole_repository() {
    let directory = repository();
    directory.write("repo/.gitattributes", "base export-ignore\n");
    sh(&directory, "commit attributes; git branch -f main").ok();
    directory.edit("repo/base/shop.yaml", "web:1.0", "web:2.0");
    let render = r#"cat "$(git rev-parse --show-toplevel)/base/shop.yaml""#;
    let script =
        format!("cd overlays/eu; krm-annotate diff --base main --render '{render}' -o json");
    assert_eq!(
        lines_of(&sh(&directory, &script).quiet()),
        ["rollouts web: image of container web changed from shop/web:1.0 to shop/web:2.0"]
    );
}

#[test]
fn a_submodule_is_read_at_its_old_commit() {
    let directory = repository();
    directory.write("shared/shop.yaml", OLD);
    let script = format!(
        "(cd ../shared; git init -q; commit start)
         git -c protocol.file.allow=always submodule -q add ../shared vendor
         commit vendor; git branch -f main
         (cd vendor; sed -i.bak 's/replicas: 2/replicas: 3/' shop.yaml; commit more)
         krm-annotate diff --base main --targets {} -o json",
        "vendor"
    );
    let found = lines_of(&sh(&directory, &script).ok());
    assert_eq!(found, ["vendor scaled web: replicas changed from 2 to 3"]);
}

#[test]
fn targets_are_directories_or_files_that_are_read_without_a_render() {
    let scaled = with(OLD, &[("replicas: 2", "replicas: 3")]);
    let directory = Directory::with(&[
        ("a [1]/eu/shop.yaml", OLD),
        ("a [1]/us.yaml", OLD),
        ("a [1]/README.md", "# Shop"),
        ("b/eu/deep/shop.yaml", &scaled),
        ("b/us.yaml", &scaled),
        ("b/.hidden/shop.yaml", OLD),
    ]);
    let found = directory.sh("krm-annotate diff 'a [1]' b --targets './*' --targets eu/ -o json");
    let change = "scaled web: replicas changed from 2 to 3";
    assert_eq!(lines_of(&found.quiet()), [format!("eu {change}"), format!("us.yaml {change}")]);
    assert_eq!(lines_of(&directory.sh("krm-annotate diff a*/eu b/eu -o json").quiet()), [change]);
}

#[test]
fn a_file_in_a_pattern_stands_for_its_directory_and_no_path_reaches_the_shell() {
    let directory = repository();
    directory.write("repo/overlays/$(touch pwned); x/render", "tail -n 7 ../../base/shop.yaml");
    let script = "krm-annotate diff --base main --targets '**/render' --render 'sh render' -o json";
    let found = lines_of(&sh(&directory, script).quiet());
    assert_eq!(found, ["overlays/$(touch pwned); x added agent: "]);
    assert_eq!(sh(&directory, "find .. -name pwned").ok(), "");
}

#[test]
fn a_render_that_prints_no_objects_has_failed_though_both_sides_agree() {
    let directory = repository();
    for render in ["true", "echo 404: Not Found", "printf \"\\377\""] {
        let ran =
            sh(&directory, &format!("krm-annotate diff --base main --render '{render}' -o json"));
        let report: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!((ran.status, &report["failed"][0]["target"]), (2, &json!(".")), "{render}");
    }
}

#[test]
fn each_mistake_is_an_error_with_its_fix() {
    let directory = repository();
    sh(&directory, "touch a; commit a; git switch -q main; touch b; commit b").ok();
    let shallow = "git clone -q --depth 1 --no-single-branch file://$PWD ../shallow; cd ../shallow";
    let mut errors = String::new();
    for (setup, arguments) in [
        (":", "--base absent"),
        (":", "--base=--output=x"),
        (shallow, "--base origin/work"),
        ("cd ../shallow", "--base work"),
        (":", "--base main --targets 'overlays/*' --targets 'overlay/*'"),
        (":", "--base main --targets '../*'"),
        (":", "--base main --targets '[a'"),
        (":", "base/shop.yaml base --targets '*'"),
        ("git switch -q --orphan apart; touch c; commit c", "--base main"),
    ] {
        let ran = sh(&directory, &format!("{setup}; krm-annotate diff {arguments}"));
        assert_eq!((ran.status, &*ran.stdout), (2, ""), "{arguments}");
        errors += &format!("{arguments}\n{}", ran.stderr);
    }
    assert_snapshot!(errors);
    assert_eq!(sh(&directory, "ls -A ../tmp").ok(), "");
}

#[test]
fn an_interrupt_leaves_no_files_and_no_children() {
    let directory = repository();
    for (signal, status) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
        // The pipe reads as ended only once every process that inherited it is gone.
        let script = format!(
            r#"rm -f ../started ../alive; mkfifo ../started ../alive
            export STARTED=$PWD/../started
            krm-annotate diff --base main --targets 'overlays/*' 3> ../alive \
              --render '(trap "" TERM; echo > "$STARTED"; sleep 600) | cat' &
            exec 4< ../alive
            cat ../started > /dev/null
            test -n "$(ls -A ../tmp)"
            kill -{signal} $!
            wait $! || echo $?
            cat <&4
            ls -A ../tmp"#
        );
        assert_eq!(sh(&directory, &script).ok(), format!("{status}\n"));
    }
}

#[test]
fn a_kustomization_that_is_not_rendered_is_never_called_unchanged() {
    let overlay = "resources: [shop.yaml]\nimages: [{name: shop/web, newTag: '1'}]\n";
    let directory = Directory::with(&[]);
    for (side, tag) in [("old", "'1'"), ("new", "'2'")] {
        directory.write(format!("{side}/kustomization.yaml"), "components: [a]\nresources: [eu]");
        directory.write(format!("{side}/eu/kustomization.yaml"), &overlay.replace("'1'", tag));
        directory.write(format!("{side}/eu/shop.yaml"), OLD);
        directory.write(format!("{side}/eu/values.yaml"), &format!("password: {tag}"));
        let generator = "configMapGenerator: [{name: a, envs: [a.env]}]";
        directory.write(format!("{side}/us/kustomization.yaml"), generator);
        directory.write(format!("{side}/us/shop.yaml"), OLD);
    }
    assert_snapshot!(directory.sh("krm-annotate diff old new --targets '*'").stdout);
}

#[test]
fn a_change_to_what_is_no_manifest_is_told() {
    let directory = Directory::with(&[]);
    for side in ["old", "new"] {
        let local = "annotations: {config.kubernetes.io/local-config: 'true'}";
        let others = format!(
            "---\n{{apiVersion: v1, kind: Secret, metadata: {{name: key, {local}}}, stringData: {{a: {side}}}}}\n\
             ---\ntag: {side}\n"
        );
        directory.write(format!("{side}/shop.yaml"), &[OLD, &others].concat());
        directory.write(format!("{side}/values.yaml"), &format!("tag: {side}"));
    }
    assert_snapshot!(
        super::lines_of(&directory.sh("krm-annotate diff old new -o json").stdout).join("\n")
    );
}
