//! Files that are not yet what the cluster gets.

use insta::assert_snapshot;

use super::{SETTINGS, WEB, app, expected_checksum};
use crate::support::{checksum, edited};

#[test]
fn one_object_in_two_files_must_be_the_same() {
    let directory = app(&[("app/copy.yaml", &edited(SETTINGS, "EUR", "'EUR'"))]);
    assert_eq!(checksum(&directory.sh("krm-annotate -f app").quiet(), "web"), expected_checksum());
    directory.edit("app/copy.yaml", "EUR", "USD");
    assert_snapshot!(directory.sh("krm-annotate -f app").error(), @"error: ConfigMap settings in app/settings.yaml:1: app/copy.yaml:1 has the same object with other content; remove one, or run once for each environment [conflicting-files]");
    directory.edit("app/copy.yaml", "settings", "settings, namespace: shop");
    assert_eq!(directory.sh("krm-annotate -f app -n shop").codes(), ["conflicting-files"]);
    directory.sh("krm-annotate -f app -n other").ok();
}

#[test]
fn a_template_is_refused_whether_or_not_it_is_yaml() {
    for value in [
        "{{ .Values.x }}",
        "{{ .Values.x }}-a",
        "{{ include \"a\" . | quote }}",
        "#@ data.values.x",
    ] {
        let text = edited(SETTINGS, "{currency: EUR}", &format!("\n  currency: {value}"));
        let ran = app(&[("app/settings.yaml", &text)]).sh("krm-annotate -f app");
        assert_eq!(ran.codes(), ["unrendered-template"], "{value}");
    }
    let guarded = format!("{{{{- if .Values.on }}}}\n{SETTINGS}{{{{- end }}}}\n");
    assert_snapshot!(app(&[("app/settings.yaml", &guarded)]).sh("krm-annotate -f app").error(), @"error: app/settings.yaml: it is a Helm template; pipe in the output of `helm template` instead [unrendered-template]");
}

#[test]
fn braces_in_a_string_are_a_template_only_in_a_chart() {
    let quoted = edited(SETTINGS, "EUR", "'{{ .Values.x }}'");
    let directory = app(&[("app/settings.yaml", &quoted), ("chart/templates/a/b.yaml", &quoted)]);
    directory.sh("krm-annotate -f app; krm-annotate -f chart").quiet();
    directory.write("chart/Chart.yaml", "name: shop");
    for command in ["krm-annotate -f chart", "cd chart/templates/a; krm-annotate -f b.yaml"] {
        assert_eq!(directory.sh(command).codes(), ["unrendered-template"], "{command}");
    }
    directory.write("app/settings.yaml", &format!("{quoted}a: b: c\n"));
    assert_eq!(directory.sh("krm-annotate -f app").codes(), ["invalid-syntax"]);
}

#[test]
fn a_listed_patch_is_refused_even_if_its_kustomization_is_not_named() {
    for list in [
        "patches: [{path: ./p/web.yaml}]",
        "patchesStrategicMerge: [p/web.yaml]",
        "patchesJson6902: [{path: ../prod/p/web.yaml}]",
    ] {
        let directory = app(&[("prod/Kustomization", list), ("prod/p/web.yaml", WEB)]);
        for path in [".", "prod", "prod/p/web.yaml", "\"$PWD\"/prod/p"] {
            let ran = directory.sh(&format!("krm-annotate -f {path}"));
            assert_eq!(ran.codes(), ["kustomize-input"], "{list} {path}");
        }
        insta::allow_duplicates!(
            assert_snapshot!(directory.sh("krm-annotate -f prod").error(), @"error: prod/p/web.yaml: prod/Kustomization lists it as a patch; pipe in the output of `kustomize build` instead [kustomize-input]")
        );
        directory.sh("krm-annotate -f app").quiet();
    }
}

#[test]
fn a_kustomization_that_may_change_what_pods_consume_is_refused() {
    let run = |fields: &str| {
        let kustomization = format!("resources: [settings.yaml, web.yaml]\n{fields}");
        app(&[("app/kustomization.yaml", &kustomization)]).sh("krm-annotate -f app")
    };
    for fields in [
        "patches: [{path: ../elsewhere.yaml}]",
        "patches: [{patch: '{kind: ConfigMap, metadata: {name: settings}, data: {a: b}}'}]",
        "patches: [{target: {name: settings}, patch: '[{op: remove, path: /data}]'}]",
        "patches: [{target: {kind: Deployment}, patch: '[{op: add, value: {secretRef: {name: a}}}]'}]",
        "replacements: [{targets: [{select: {kind: ConfigMap}}]}]",
        "components: [../part]",
        "configMapGenerator: [{name: settings, behavior: merge, literals: [a=b]}]",
        "secretGenerator: [{name: settings}]\ngeneratorOptions: {disableNameSuffixHash: true}",
    ] {
        assert_eq!(run(fields).codes(), ["kustomize-input"], "{fields}");
    }
    for fields in [
        "namePrefix: a-\nimages: [{name: web, newTag: v2}]",
        "configMapGenerator: [{name: settings, literals: [a=b]}]",
        "configMapGenerator: [{name: dashboard, options: {disableNameSuffixHash: true}}]",
        "bases: ['https://example.com/a.yaml', 'github.com/a/b']",
        "patches: [{target: {kind: Deployment}, patch: '[{op: add, path: /spec/replicas, value: 2}]'}]",
    ] {
        assert_eq!(checksum(&run(fields).quiet(), "web"), expected_checksum(), "{fields}");
    }
}

#[test]
fn an_overlay_needs_its_base_among_the_files() {
    let directory = app(&[("prod/kustomization.yaml", "resources: [../app]")]);
    assert_snapshot!(directory.sh("krm-annotate -f prod").error(), @"error: prod/kustomization.yaml: it lists ../app, which is not among the files; name that too, or pipe in the output of `kustomize build` instead [kustomize-input]");
    directory.sh("krm-annotate -f prod -f app").quiet();
}

#[test]
fn the_data_of_a_generator_is_not_edited() {
    let directory = app(&[
        (
            "app/kustomization.yaml",
            "configMapGenerator: [{name: a, files: [k=sample.yaml, b.yaml]}]",
        ),
        ("app/sample.yaml", WEB),
        ("app/b.yaml", "{{ not: YAML"),
    ]);
    assert_eq!(directory.sh("krm-annotate -f app -i").codes(), ["file-skipped"]);
    assert_eq!(directory.read("app/sample.yaml"), WEB);
    assert_eq!(checksum(&directory.read("app/web.yaml"), "web"), expected_checksum());
}
