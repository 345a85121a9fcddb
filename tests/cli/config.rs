//! The three spellings of the config, and selectors.

use crate::support::*;

const OBJECTS: &str = "apiVersion: v1\nkind: Service\nmetadata: {name: web, namespace: shop, labels: {tier: front}}\n---\n\
    apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web, annotations: {team: payments}}\n---\n\
    apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings-bdg947hgcc, namespace: other}\n";

fn config_map(data: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: function-input}}\ndata: {data}\n")
}

#[test]
fn object_config_map_and_arguments_say_the_same() {
    let object = config(
        "{remove: [{keys: [x/*, team]}], set: [{annotations: {example.com/version: 1.10}, exclude: [{kind: Service}]}]}",
    );
    let dotted = config_map(
        "{remove.keys: 'x/*,team', set.annotations.example.com/version: 1.10, set.exclude.kind: Service}",
    );
    let arguments = [
        "remove.keys=x/*,team",
        "set.annotations.example.com/version=1.10",
        "set.exclude.kind=Service",
    ];
    let expected = objects(&run(&arguments, OBJECTS).quiet());
    assert_eq!(expected[1]["metadata"]["annotations"], json!({"example.com/version": "1.10"}));
    assert_eq!(annotation(&expected[0], "example.com/version"), None);
    for document in [object, dotted] {
        assert_eq!(objects(&run(&[], &resource_list(OBJECTS, &document)).quiet()), expected);
        let saved =
            format!("\u{feff}---\n# saved on Windows\n{document}---\n").replace('\n', "\r\n");
        let directory = Directory::with(&[("config.yaml", &saved), ("in.yaml", OBJECTS)]);
        for line in
            ["krm-annotate --config config.yaml < in.yaml", "krm-annotate config.yaml < in.yaml"]
        {
            assert_eq!(objects(&directory.sh(line).quiet()), expected);
        }
    }
}

#[test]
fn arguments_win_field_by_field() {
    let annotations = |document: &str, arguments: &[&str]| {
        objects(&run(arguments, &resource_list(OBJECTS, document)).quiet())[0]["metadata"]["annotations"].clone()
    };
    for document in [
        config("{set: [{annotations: {a: old, b: kept}}]}"),
        config_map("{set.annotations.a: old, set.annotations.b: kept}"),
    ] {
        assert_eq!(
            annotations(&document, &["set.annotations.a=new"]),
            json!({"a": "new", "b": "kept"})
        );
        assert_eq!(annotations(&document, &["set=false"]), Value::Null);
    }
    let foreign = "apiVersion: example.com/v1\nkind: Stub\nspec: {z: 1}\n";
    assert_eq!(annotations(foreign, &["set.annotations.a=new"]), json!({"a": "new"}));
    assert_eq!(run(&[], &resource_list(OBJECTS, foreign)).codes(), ["invalid-config"]);
}

#[test]
fn naming_a_transformer_turns_it_on_and_the_defaults_off() {
    let input = read(repository("examples/quickstart/shop.yaml"));
    let written = |spec| {
        let output = run_with(spec, &input).quiet();
        (output.contains("config-checksum"), output.contains("image.krm-annotate.dev"))
    };
    for spec in [
        "{configChecksum: {}}",
        "{configChecksum: null}",
        "{configChecksum: true}",
        "{images: false}",
    ] {
        assert_eq!(written(spec), (true, false), "{spec}");
    }
    assert_eq!(written("{configChecksum: 'no'}"), (false, true));
    assert_eq!(written("{namespace: shop}"), (true, true));
    assert_eq!(written("null"), (true, true));
}

#[test]
fn mistakes_are_named_with_their_fix() {
    let specs = [
        "{configchecksums: {}}",
        "{set: [{annotations: {a: b}, podTemplate: true}]}",
        "{images: {include: [{labelSelector: {matchLabel: {}}}]}}",
        "{images: {include: [{labelSelector: {matchExpressions: [{key: a, operator: In, values: []}]}}]}}",
        "{versioned: {strategy: hsah}}",
        "{strict: maybe}",
        "{remove: {keys: [a]}}",
        "{remove: [{}]}",
        "{set: [{annotations: {a/b/c: d}}]}",
        "{set: [{annotations: {a: {b: c}}}]}",
        "{set: [{annotations: {config.kubernetes.io/path: x}}]}",
        "{secretKey: {env: A, file: b}}",
        "{}\nconfigChecksum: {}",
    ];
    insta::assert_snapshot!(specs.map(|spec| run_with(spec, OBJECTS).error()).join("\n"));
}

#[test]
fn selectors_choose_what_is_written_to() {
    for (selection, expected) in [
        ("include: [{kind: Service}, {group: apps}]", "Service Deployment"),
        ("include: [{group: ''}]", "Service ConfigMap"),
        ("include: [{name: 'w*'}], exclude: [{namespace: shop}]", "Deployment"),
        ("include: [{name: settings}]", "ConfigMap"),
        ("include: [{namespace: assumed}]", "Deployment"),
        ("include: [{labelSelector: 'tier in (front,back)'}]", "Service"),
        (
            "exclude: [{labelSelector: {matchExpressions: [{key: tier, operator: DoesNotExist}]}}]",
            "Service",
        ),
        ("include: [{annotations: {team: payments}}]", "Deployment"),
        ("include: [{kind: Service, name: other}]", ""),
    ] {
        let output = settled(
            &format!("{{namespace: assumed, set: [{{annotations: {{k: v}}, {selection}}}]}}"),
            OBJECTS,
        );
        let written =
            objects(&output).into_iter().filter(|object| annotation(object, "k").is_some());
        let kinds: Vec<String> =
            written.map(|object| object["kind"].as_str().unwrap().to_owned()).collect();
        assert_eq!(kinds.join(" "), expected, "{selection}");
    }
}

#[test]
fn a_number_that_kustomize_may_have_shortened_is_refused() {
    let items = "apiVersion: v1\nkind: Service\nmetadata: {name: a, annotations: {kustomize.config.k8s.io/id: x}}\n";
    let with = |value| {
        run(
            &[],
            &resource_list(items, &config(&format!("{{set: [{{annotations: {{v: {value}}}}}]}}"))),
        )
    };
    assert_eq!(
        with("1.1").error(),
        "error: config: set[0].annotations.v: kustomize may have dropped digits of this number; quote it [invalid-config]"
    );
    for (value, expected) in [("'1.1'", "1.1"), ("1.10", "1.10"), ("2", "2")] {
        assert_eq!(annotation(&objects(&with(value).quiet())[0], "v"), Some(expected));
    }
    assert_eq!(
        with("[a]").error(),
        "error: config: set[0].annotations.v: expected a string but found a list; correct it [invalid-config]"
    );
}

#[test]
fn a_key_given_as_an_argument_replaces_the_configs_and_is_never_shown() {
    for document in [config("{secretKey: {file: absent}}"), config_map("{secretKey.file: absent}")]
    {
        let input = resource_list(OBJECTS, &document);
        execute(command(BINARY).arg("secretKey.env=KEY").env("KEY", "sesame"), &input).quiet();
        assert_eq!(run(&["secretKey.env=UNSET"], &input).codes(), ["invalid-secret-key"]);
        assert!(!run(&["secretKey.env=hunter2+/="], &input).error().contains("hunter2"));
    }
}
