//! The manual is true: its commands print what it shows, its configs load and its links lead
//! somewhere.

mod console;
mod manual;

use std::collections::BTreeSet;
use std::path::Path;

use krm_annotate::{Code, Config};

use self::manual::{Page, configs, pages};
use crate::support::{Value, documents, read, repository};

#[test]
fn commands_print_what_the_pages_show() {
    console::check_all(false);
}

#[test]
fn configs_load() {
    for (path, object) in configs() {
        let text = object.to_string();
        // A lock or a key that it names is not there, which is no fault of the config.
        let errors = krm_annotate::annotate("{}", &Config::new(&*text))
            .err()
            .map(|failure| failure.diagnostics);
        for error in errors.unwrap_or_default() {
            assert!(
                matches!(error.code, Code::InvalidLock | Code::InvalidSecretKey),
                "{}: {error}",
                path.display()
            );
        }
    }
}

#[test]
fn links_lead_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        let (prose, _) = page.prose_and_blocks();
        let after_labels = prose.iter().flat_map(|line| line.split("](").skip(1));
        let links = after_labels.filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://") && !leads_somewhere(&page, link)) {
            broken.push(format!("{}: {link}", page.path.display()));
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

fn leads_somewhere(page: &Page, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
    target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|found| found == anchor))
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(path: &Path) -> Vec<String> {
    let page = Page { path: path.to_owned(), text: read(path) };
    let (prose, _) = page.prose_and_blocks();
    let is_dropped = |letter: char| !letter.is_alphanumeric() && !" -_".contains(letter);
    let headings = prose.iter().filter(|line| line.starts_with('#'));
    headings
        .map(|line| line.replace(is_dropped, "").trim().replace(' ', "-").to_lowercase())
        .collect()
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = read(repository("README.md"));
    for page in pages().iter().filter(|page| page.path.starts_with(repository("docs"))) {
        let link = format!("]({})", page.path.strip_prefix(repository("")).unwrap().display());
        assert!(readme.contains(&link), "README.md has no {link}");
    }
}

#[test]
fn every_transformer_has_a_page_and_a_ready_config() {
    let schema = krm_annotate::json_schema();
    let settings = schema["properties"]["spec"]["properties"].as_object().unwrap();
    let is_transformer = |setting: &Value| setting["type"][1] == "boolean";
    let names: Vec<_> = settings.keys().filter(|&name| is_transformer(&settings[name])).collect();
    assert_eq!(names.len(), 8, "{names:?}");
    for name in names {
        let page = read(repository(&format!("docs/transformers/{name}.md")));
        assert!(page.lines().next().unwrap().contains(name), "{name}");
        let ready = documents(&read(repository(&format!("function-config/{name}.yaml")))).remove(0);
        assert!(ready["spec"].get(name).is_some(), "{name}");
        assert_eq!(ready["metadata"]["annotations"]["config.kubernetes.io/local-config"], "true");
    }
}

#[test]
fn every_key_of_ours_is_listed() {
    let (source, page) =
        (read(repository("src/krm/keys.rs")), read(repository("docs/annotations.md")));
    let keys: Vec<_> =
        source.split('"').filter(|text| text.contains("krm-annotate.dev/")).collect();
    assert!(!keys.is_empty());
    for key in keys {
        assert!(page.contains(&format!("`{key}")), "docs/annotations.md lacks {key}");
    }
}

#[test]
fn every_code_is_listed_under_its_severity() {
    let page = read(repository("docs/diagnostics.md"));
    let mut listed = BTreeSet::new();
    for section in page.split("\n## ") {
        let heading = section.lines().next().unwrap().trim_end_matches('s').to_lowercase();
        let codes = section.lines().filter_map(|row| row.strip_prefix("| `")?.split_once('`'));
        listed.extend(codes.map(|(code, _)| (heading.clone(), code.to_owned())));
    }
    let known = Code::ALL.iter().map(|code| (code.severity().to_string(), code.to_string()));
    assert_eq!(listed, known.collect());
}
