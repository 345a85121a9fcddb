//! `-i`: what is written, and that nothing is when it fails.

use std::process::Stdio;

use insta::assert_snapshot;

use super::{SETTINGS, WEB, app, expected_checksum};
use crate::support::{BINARY, CHECKSUM, Directory, checksum, command, documents, edited, run};

fn annotated_web() -> String {
    let annotations =
        format!("      annotations:\n        {CHECKSUM}: {}\n", expected_checksum().unwrap());
    edited(WEB, "    spec:\n", &format!("{annotations}    spec:\n"))
}

#[test]
fn only_files_that_change_are_written() {
    let directory = app(&[]);
    let stamps = |files: &str| directory.sh(&format!("ls -i {files}")).ok();
    let before = stamps("app/settings.yaml");
    assert_eq!(directory.sh("krm-annotate -f app -i").quiet(), "");
    assert_eq!(
        (directory.read("app/web.yaml"), stamps("app/settings.yaml")),
        (annotated_web(), before)
    );
    let before = stamps("-A app");
    directory.sh("krm-annotate -if app; krm-annotate check -f app").quiet();
    assert_eq!(stamps("-A app"), before);
}

#[test]
fn each_file_keeps_its_form() {
    let windows = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    let json = |text: &str| serde_json::to_string_pretty(&documents(text)[0]).unwrap();
    for form in [windows, json] {
        let directory = app(&[("app/web.yaml", &form(WEB))]);
        directory.sh("krm-annotate -f app -i").quiet();
        assert_eq!(directory.read("app/web.yaml"), form(&annotated_web()));
    }
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = |text: &str| Vec::from_iter(windows(text).encode_utf16().flat_map(unit));
        let directory = app(&[]);
        let path = directory.path().join("app/web.yaml");
        std::fs::write(&path, wide(WEB)).unwrap();
        directory.sh("krm-annotate -f app -i").quiet();
        assert_eq!(std::fs::read(path).unwrap(), wide(&annotated_web()));
    }
}

#[test]
fn modes_and_links_stay() {
    let directory = app(&[]);
    let linked = "chmod 751 app/web.yaml; mv app/web.yaml real; ln -s ../real app/web.yaml";
    let facts = "krm-annotate -f app -i; readlink app/web.yaml; ls -l real | cut -c-10";
    assert_eq!(directory.sh(&format!("{linked}; {facts}")).quiet(), "../real\n-rwxr-x--x\n");
    assert_eq!(directory.read("real"), annotated_web());

    let directory = app(&[]);
    directory
        .sh("ln app/web.yaml twin; krm-annotate -f app -i; test twin -ef app/web.yaml")
        .quiet();
    assert_eq!(directory.read("twin"), annotated_web());
}

#[test]
fn renames_and_an_added_object_land_in_their_files() {
    let install = "apiVersion: packaging.carvel.dev/v1alpha1\nkind: PackageInstall\n\
                   metadata: {name: a}\nspec: {values: [{secretRef: {name: values}}]}\n";
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: values}\nstringData: {a: b}\n";
    for setting in ["versioned.strategy=hash", "versioned.strategy=kapp"] {
        let directory =
            Directory::with(&[("a.yaml", install), ("b.yaml", secret), ("c.yaml", "a: 1")]);
        directory
            .sh(&format!("krm-annotate -if . {setting}; krm-annotate check -f . {setting}"))
            .ok();
        let written = [directory.read("a.yaml"), directory.read("b.yaml")].join("---\n");
        assert_eq!(written, run(&[setting], &[install, secret].join("---\n")).ok());
        assert_ne!(directory.read("b.yaml"), secret);
    }
}

#[test]
fn a_run_that_fails_writes_nothing() {
    let orphan = WEB.replace("settings", "absent").replace("name: web", "name: other");
    for (text, setting, code) in [
        ("a: [", "", "invalid-syntax"),
        (&orphan, "strict=true", "missing-source"),
        ("", "check=true", "missing"),
    ] {
        let directory = app(&[("app/z.yaml", text)]);
        let ran = directory.sh(&format!("krm-annotate -f app -i {setting}"));
        assert_eq!((ran.status, ran.codes()[0]), (1, code));
        assert_eq!(directory.read("app/web.yaml"), WEB);
    }
    assert_eq!(app(&[]).sh("krm-annotate -i < app/web.yaml").status, 2);
}

#[test]
fn with_no_room_for_the_last_file_none_changes() {
    let large = edited(WEB, "name: web", "name: large") + &"# filler\n".repeat(1000);
    let directory = app(&[("app/z.yaml", &large)]);
    assert_snapshot!(directory.sh("ulimit -f 4; krm-annotate -f app -i").error(), @"error: app/z.yaml: cannot write it, so no file is changed: File too large (os error 27); correct that and run it again [io-error]");
    assert_eq!((directory.read("app/web.yaml"), directory.read("app/z.yaml")), (WEB.into(), large));
    assert_eq!(directory.sh("ls -A app").ok(), "settings.yaml\nweb.yaml\nz.yaml\n");
}

/// Sends `signal` once the first copy is there, and returns how many files are new and how many
/// copies are left.
fn signalled(signal: &str) -> (usize, usize) {
    const FILES: usize = 300;
    let directory = Directory::with(&[("settings.yaml", SETTINGS)]);
    let named = |text: &str, number| edited(text, "name: web", &format!("name: web-{number}"));
    (0..FILES).for_each(|number| directory.write(format!("{number}.yaml"), &named(WEB, number)));
    let copies = || std::fs::read_dir(directory.path()).unwrap().count().saturating_sub(FILES + 1);
    let mut command = command(BINARY);
    command.args(["-if", "."]).current_dir(directory.path()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        if copies() > 0 {
            directory.sh(&format!("kill -{signal} {}", child.id()));
            child.wait().unwrap();
        }
    }
    let after = annotated_web();
    let is_new = |&number: &usize| {
        let text = directory.read(&format!("{number}.yaml"));
        assert!(text == named(WEB, number) || text == named(&after, number), "{text}");
        text != named(WEB, number)
    };
    let outcome = ((0..FILES).filter(is_new).count(), copies());
    directory.sh("krm-annotate -if .; krm-annotate check -f .").quiet();
    assert_eq!(checksum(&directory.read("0.yaml"), "web-0"), expected_checksum());
    outcome
}

#[test]
fn a_kill_in_the_middle_leaves_each_file_whole() {
    signalled("KILL");
    assert!(matches!(signalled("TERM"), (0 | 300, 0)));
}
