//! The command line itself: help, version, completions, wrong usage, and the generated schemas.

use krm_annotate::custom_resource_definition;

use crate::support::{
    BINARY, Directory, Value, annotation, command, config, documents, execute, json, object, read,
    repository, run,
};

fn shop() -> String {
    read(repository("examples/quickstart/shop.yaml"))
}

#[test]
fn the_version_is_the_same_everywhere() {
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(run(&["--version"], "").quiet(), format!("krm-annotate {version}\n"));
    for (path, mention) in [
        ("CHANGELOG.md", format!("\n## {version}")),
        ("Dockerfile", format!("image.version=\"{version}\"")),
    ] {
        assert!(read(repository(path)).contains(&mention), "{path} lacks {mention}");
    }
}

#[test]
fn each_setting_that_the_help_shows_works() {
    let help = run(&["--help"], "").quiet();
    let (_, table) = help.split_once("\nTransformers").unwrap();
    let rows: Vec<&str> = table.lines().skip(1).take_while(|row| !row.is_empty()).collect();
    assert_eq!(rows.len(), 8);
    let directory = Directory::with(&[
        ("shop.yaml", &shop()),
        (
            ".imgpkg/images.yml",
            "{apiVersion: imgpkg.carvel.dev/v1alpha1, kind: ImagesLock, images: []}",
        ),
    ]);
    for row in rows {
        let words: Vec<&str> = row.split_whitespace().collect();
        let (name, setting) = (words[0], words[words.len() - 1]);
        assert!(setting.starts_with(name), "{row}");
        directory.sh(&format!("krm-annotate {setting} < shop.yaml")).ok();
    }
}

#[test]
fn the_config_that_the_help_shows_works() {
    let help = run(&["--help"], "").quiet();
    let shown = help.split_once("functionConfig:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let directory = Directory::with(&[("shop.yaml", &shop()), ("annotate.yaml", shown)]);
    let output = directory.sh("krm-annotate --config annotate.yaml < shop.yaml").quiet();
    assert_eq!(annotation(&object(&output, "Secret", "db"), "example.com/team"), Some("payments"));
}

#[test]
fn completions_name_the_subcommands_and_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = run(&["completions", shell], "").quiet();
        assert!(script.contains("explain") && script.contains("exit-code"), "{shell}");
    }
    let completed = Directory::with(&[]).sh(r#"set +u; eval "$(krm-annotate completions bash)"
           function=$(complete -p krm-annotate | grep -o '_krm[a-z_-]*')
           COMP_WORDS=(krm-annotate exp) COMP_CWORD=1
           "$function" krm-annotate exp krm-annotate; echo "${COMPREPLY[@]}""#);
    assert_eq!(completed.quiet(), "explain\n");
}

#[test]
fn a_lone_argument_is_the_config_even_if_it_resembles_a_subcommand() {
    let directory = Directory::with(&[("checks", &config("{ownership: {owner: shop}}"))]);
    let output = execute(command(BINARY).arg("checks").current_dir(directory.path()), shop()).ok();
    assert_eq!(
        annotation(&object(&output, "Secret", "db"), "krm-annotate.dev/owner"),
        Some("shop")
    );
}

#[test]
fn the_generated_files_are_current() {
    let crd = serde_yaml::to_string(&custom_resource_definition()).unwrap();
    let crd = format!("# Generated from the config types. See docs/development.md.\n{crd}");
    for (name, generated) in [("schema.json", run(&["schema"], "").quiet()), ("crd.yaml", crd)] {
        let path = repository("function-config").join(name);
        if std::env::var_os("UPDATE_EXAMPLES").is_some() {
            std::fs::write(&path, &generated).unwrap();
        }
        assert!(read(path) == generated, "{name} is out of date; run this with UPDATE_EXAMPLES=1");
    }
}

#[test]
fn the_schema_allows_each_way_of_naming_a_transformer() {
    let schema: Value = serde_json::from_str(&run(&["schema"], "").quiet()).unwrap();
    let settings = &schema["properties"]["spec"]["properties"];
    assert_eq!(settings["images"]["type"], json!(["object", "boolean", "null"]));
    assert_eq!(settings["set"]["type"], json!(["array", "boolean", "null"]));
    assert_eq!(settings["rules"]["type"], "array");
}

#[test]
fn the_catalog_metadata_agrees_with_the_crate() {
    let metadata = documents(&read(repository("function-config/metadata.yaml"))).remove(0);
    assert_eq!(metadata["description"], env!("CARGO_PKG_DESCRIPTION"));
    assert_eq!(metadata["license"], env!("CARGO_PKG_LICENSE"));
    for example in metadata["examplePackageURLs"].as_array().unwrap() {
        assert!(repository(example.as_str().unwrap()).join("Kptfile").is_file(), "{example}");
    }
}
