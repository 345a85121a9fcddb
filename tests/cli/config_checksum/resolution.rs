//! Which source a name means.

use insta::assert_snapshot;

use super::{ENV_FROM, checksum_of, source, web};
use crate::support::*;

fn in_namespace(namespace: &str) -> String {
    source(
        "ConfigMap",
        &format!("a, namespace: '{namespace}'"),
        &format!("data: {{k: 'in {namespace}'}}"),
    )
}

#[test]
fn namespaces_match_when_equal_or_unstated() {
    let alone = |namespace| checksum_of(&in_namespace(namespace), ENV_FROM);
    let cases = [
        ("shop", &["shop", "other", ""][..], "", Some("shop"), ""),
        ("shop", &["other", ""], "", Some(""), ""),
        ("shop", &["other"], "", None, "source-elsewhere"),
        ("", &["shop", "other"], "", None, "ambiguous-source"),
        ("", &["shop", "other"], "namespace=shop", Some("shop"), ""),
        ("shop", &[""], "namespace=other", None, "source-elsewhere"),
    ];
    for (own, namespaces, setting, expected, code) in cases {
        let input = namespaces.iter().map(|namespace| in_namespace(namespace)).collect::<String>()
            + &web(&format!("namespace: '{own}'"), ENV_FROM);
        let ran = run(&setting.split_whitespace().collect::<Vec<_>>(), &input);
        assert_eq!(ran.codes().concat(), code, "{input}");
        assert_eq!(checksum(&ran.ok(), "web"), expected.and_then(alone), "{input}");
    }
}

#[test]
fn old_names_are_resolved_as_kustomize_will() {
    let output = run(
        &["configChecksum=true"],
        &read(repository("tests/cases/wire/kustomize-one-base-two-prefixes.yaml")),
    )
    .quiet();
    for prefix in ["a", "b"] {
        let expected = checksum_of(
            &source("ConfigMap", "a", &format!("data: {{k: {prefix}}}")),
            &ENV_FROM.replace("name: c", "name: web"),
        );
        assert_eq!(
            annotation(&object(&output, "Pod", &format!("{prefix}-web")), CHECKSUM),
            expected.as_deref()
        );
    }
}

#[test]
fn our_lists_follow_a_prefix() {
    let lists = "      krm-annotate.dev/depends-on: ConfigMap/plain,Secret/x , Secret/sec\n      krm-annotate.dev/ignore-sources: ConfigMap/gen\n";
    let input = edited(
        &read(repository("tests/cases/wire/kustomize-overlay-refs-keep-original-names.yaml")),
        "    labels:\n",
        &format!("{lists}    labels:\n"),
    );
    let deployment = object(&settled("{configChecksum: {}}", &input), "Deployment", "prod-b-web-v");
    assert_eq!(
        annotation(&deployment, "krm-annotate.dev/depends-on"),
        Some("ConfigMap/prod-b-plain-v,Secret/x , Secret/prod-b-sec-v")
    );
    assert_eq!(
        annotation(&deployment, "krm-annotate.dev/ignore-sources"),
        Some("ConfigMap/prod-b-gen-v")
    );
}

#[test]
fn a_checksum_is_kept_when_kpts_selectors_hide_its_source() {
    let wire = read(repository("tests/cases/wire/kpt-render-selector-no-config.yaml"));
    let input = edited(
        &wire,
        "          tier: front\n",
        &format!("          tier: front\n        annotations: {{{CHECKSUM}: earlier}}\n"),
    );
    let ran = run(&[], &input);
    assert_snapshot!(ran.stderr);
    assert!(ran.ok().starts_with(&input));
}

#[test]
fn strict_fails_on_warnings_and_on_what_is_required_but_absent() {
    let key = "{containers: [{name: c, env: [{name: X, valueFrom: {configMapKeyRef: {name: a, key: k}}}]}]}";
    let strict = |input: &str| run(&["strict=true"], input);
    let failures = [
        web("", ENV_FROM),
        source("ConfigMap", "a", "") + &web("", key),
        in_namespace("other") + &web("namespace: shop", ENV_FROM),
    ];
    let failures = failures.map(|input| strict(&input));
    assert!(failures.iter().all(|ran| ran.status == 1));
    assert_snapshot!(failures.map(|ran| ran.stderr).concat());
    strict(&web("", &ENV_FROM.replace("name: a", "name: a, optional: true"))).quiet();
    run(&["strict=true", "configChecksum.ignoreSources.name=a"], &web("", ENV_FROM)).quiet();
}

#[test]
fn a_checksum_stays_in_its_file_when_the_file_of_its_source_is_not_named() {
    let directory =
        Directory::with(&[("a.yaml", &in_namespace("")), ("web.yaml", &web("", ENV_FROM))]);
    directory.sh("krm-annotate -if .").quiet();
    let annotated = directory.read("web.yaml");
    assert_eq!(directory.sh("krm-annotate -if web.yaml").codes(), ["checksum-not-refreshed"]);
    assert_eq!(directory.read("web.yaml"), annotated);

    directory.sh("krm-annotate -if web.yaml configChecksum.ignoreSources.name=a").quiet();
    assert_eq!(checksum(&directory.read("web.yaml"), "web"), None);
}
