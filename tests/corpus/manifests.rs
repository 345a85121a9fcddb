//! Every project of real manifests, as one stream and as kpt's ResourceList, and every chart.

use crate::support::*;

const ARGUMENTS: [&str; 8] = [
    // A lock among the files would rightly extend the history that these have.
    "images.exclude.annotations.kbld.k14s.io/images=*",
    "configChecksum=true",
    "images.all=true",
    "ownership.owner=corpus",
    "buildChecksum=true",
    "set.annotations.test.krm-annotate.dev/note=1.10",
    "set.podTemplates=true",
    "origin.repo=https://example.com/corpus.git",
];

fn is_ours(key: &str) -> bool {
    key.contains("krm-annotate.dev/")
        || key == "config.kubernetes.io/origin"
        || key == "kbld.k14s.io/images"
}

/// The data without our annotations, and without the mappings that only they fill.
fn without_ours(data: Value) -> Value {
    match data {
        Value::Array(elements) => elements.into_iter().map(without_ours).collect(),
        Value::Object(entries) => {
            let entries = entries
                .into_iter()
                .filter(|(key, _)| !is_ours(key))
                .map(|(key, value)| (key, without_ours(value)));
            let is_holder = |key: &str| ["annotations", "metadata", "podMetadata"].contains(&key);
            entries
                .filter(|(key, value)| !is_holder(key) || *value != json!({}) && !value.is_null())
                .collect()
        }
        scalar => scalar,
    }
}

/// Returns how many checksums were written.
fn check(name: &str, input: &str) -> usize {
    let output = run(&ARGUMENTS, input).ok();
    let data = |text| without_ours(objects(text).into());
    assert!(data(&output) == data(input), "{name}: other data changed");
    assert!(run(&ARGUMENTS, &output).ok() == output, "{name}: a second run changed the output");

    // Each line comes back in order, unless it has a flow mapping that we had to extend.
    let mut lines = output.lines();
    for line in input.lines() {
        let is_extended = |other: &str| {
            line.trim_end().ends_with('}')
                && is_ours_in(other)
                && other.starts_with(line.trim_end().trim_end_matches('}'))
        };
        assert!(
            lines.any(|other| other == line || is_extended(other)),
            "{name}: lost the line {line:?}"
        );
    }
    output.matches(CHECKSUM).count()
}

fn is_ours_in(line: &str) -> bool {
    line.contains("krm-annotate.dev/")
}

#[test]
fn only_our_annotations_change_and_only_once() {
    let projects = std::fs::read_dir(corpus("manifests"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir());
    let (mut checked, mut checksums) = (0, 0);
    for project in projects {
        let files = walkdir::WalkDir::new(&project)
            .sort_by_file_name()
            .into_iter()
            .map(|entry| entry.unwrap().into_path());
        let is_yaml = |path: &std::path::PathBuf| {
            path.ends_with("Kptfile")
                || path
                    .extension()
                    .is_some_and(|extension| extension == "yaml" || extension == "yml")
        };
        let stream: String =
            files.filter(is_yaml).map(|file| format!("---\n{}\n", read(file))).collect();
        let list = execute(command("kpt").args(["fn", "source"]).arg(&project), "").ok();
        let name = project.display().to_string();
        let written = check(&name, &stream);
        assert_eq!(check(&name, &list), written, "{name}");
        assert_eq!(
            check(&name, &format!("\u{feff}{}", stream.replace('\n', "\r\n"))),
            written,
            "{name}"
        );
        (checked, checksums) = (checked + 1, checksums + written);
    }
    assert!(checked >= 8 && checksums >= 15, "{checked} projects, {checksums} checksums");
}

#[test]
fn in_rendered_charts_too() {
    let files = walkdir::WalkDir::new(corpus("charts")).min_depth(2).sort_by_file_name();
    let check_file = |file: walkdir::DirEntry| {
        check(&file.path().display().to_string(), &read(file.into_path()))
    };
    let checksums: usize = files.into_iter().map(|file| check_file(file.unwrap())).sum();
    assert!(checksums >= 50, "{checksums} checksums");
}
