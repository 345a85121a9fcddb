//! ResourceLists, streams and Lists; what is never written to; how failure is told.

use crate::support::*;

const SERVICE: &str = "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n";
const SET: &[&str] = &["set.annotations.k=v"];

#[test]
fn each_version_of_resource_list_comes_back_as_itself() {
    for version in ["v1", "v1beta1", "v1alpha1"] {
        let input = resource_list(SERVICE, "").replacen("/v1", &format!("/{version}"), 1);
        assert_eq!(run(SET, &input).quiet(), format!("{input}    annotations:\n      k: v\n"));
    }
    let later = resource_list(SERVICE, "").replacen("/v1", "/v2", 1);
    assert_eq!(run(SET, &later).codes(), ["invalid-resource-list"]);
}

#[test]
fn a_list_with_no_items_is_no_error() {
    for items in ["", "items: []\n", "items:\n"] {
        let input = format!("apiVersion: config.kubernetes.io/v1\nkind: ResourceList\n{items}");
        assert_eq!(run(SET, &input).quiet(), input);
    }
}

#[test]
fn members_of_lists_are_objects() {
    let input = "apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: ServiceList\n  items:\n  - metadata: {name: inner}\n\
                 ---\napiVersion: a.io/v1\nkind: AllowList\nmetadata: {name: own}\nitems: [x]\n";
    let expected = input
        .replace("inner}", "inner, annotations: {k: v}}")
        .replace("own}", "own, annotations: {k: v}}");
    assert_eq!(run(SET, input).quiet(), expected);
}

#[test]
fn protected_documents_come_back_untouched() {
    let marked = |annotation: &str| format!("{SERVICE}  annotations: {{{annotation}}}\n");
    for document in [
        "apiVersion: kpt.dev/v1\nkind: Kptfile\nmetadata: {name: a}\n",
        "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nmetadata: {name: a}\n",
        "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\n",
        "replicas: 3\nmetadata: {name: a}\n",
        "- a list\n",
        "# only a comment\n",
        &config("{}"),
        &marked("config.kubernetes.io/local-config: 'no'"),
        &marked("krm-annotate.dev/ignore: 'true'"),
        &format!("{SERVICE}sops: {{mac: 'ENC[AES256_GCM,data:x]'}}\n"),
        "apiVersion: v1\nkind: List\nsops: {mac: x}\nitems: [{apiVersion: v1, kind: Service, metadata: {name: a}}]\n",
    ] {
        assert_eq!(run(SET, document).quiet(), document);
    }
    assert!(
        run(SET, &marked("config.kubernetes.io/local-config: 'false'")).quiet().contains("k: v")
    );
}

#[test]
fn a_config_map_that_is_the_config_is_not_annotated() {
    let settings =
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: fn\ndata:\n  set.annotations.k: v\n";
    let input = resource_list(settings, settings);
    assert_eq!(run(&[], &input).quiet(), input);
    let namesake = resource_list(&edited(settings, "set.annotations.k", "other"), settings);
    assert_eq!(annotation(&objects(&run(&[], &namesake).quiet())[0], "k"), Some("v"));
}

#[test]
fn kpts_bookkeeping_stays_out_of_an_expanded_alias() {
    let output = run(
        SET,
        &read(repository("tests/cases/wire/kpt-render-anchored-annotations-json-file.yaml")),
    )
    .quiet();
    let deployment = object(&output, "Deployment", "a");
    assert_eq!(deployment["spec"]["template"]["metadata"]["annotations"], json!({"team": "x"}));
    assert_eq!(annotation(&deployment, "internal.config.kubernetes.io/path"), Some("list.yaml"));
}

#[test]
fn a_failed_resource_list_comes_back_unchanged_with_results() {
    let bad = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: bad\n  namespace: shop\n  annotations:\n    \
               config.kubernetes.io/path: pods.yaml\n    config.kubernetes.io/index: '2'\n    krm-annotate.dev/depends-on: db\n";
    let input = resource_list(&format!("{SERVICE}---\n{bad}"), "");
    let ran = run(&["set.annotations.k=v", "configChecksum=true"], &input);
    assert!(ran.stdout.starts_with(&input));
    let message = "\"db\" names no source; write `ConfigMap/NAME, Secret/NAME`";
    let field = "metadata.annotations[\"krm-annotate.dev/depends-on\"]";
    let expected = json!([{
        "message": message,
        "severity": "error",
        "resourceRef": {"apiVersion": "v1", "kind": "Pod", "name": "bad", "namespace": "shop"},
        "field": {"path": field},
        "file": {"path": "pods.yaml", "index": 2},
        "tags": {"code": "invalid-source-list"},
    }]);
    assert_eq!(documents(&ran.stdout)[0]["results"], expected);
    assert_eq!(
        ran.error(),
        format!("error: Pod shop/bad in pods.yaml at {field}: {message} [invalid-source-list]")
    );
}

#[test]
fn results_are_added_to_earlier_ones_once() {
    let input = resource_list(SERVICE, "") + "results:\n- message: earlier\n";
    let output = run(&[], &input).quiet();
    let results = documents(&output)[0]["results"].clone();
    assert_eq!(
        (&results[0], &results[1]["severity"]),
        (&json!({"message": "earlier"}), &json!("info"))
    );
    assert_eq!(results[1]["tags"]["code"], "defaults-run");
    assert_eq!(run(&[], &output).quiet(), output);
}

#[test]
fn bad_input_names_its_line_and_prints_nothing() {
    let list = resource_list(SERVICE, "");
    let inputs = [
        format!("{SERVICE}  labels: [a\nspec: {{}}\n"),
        format!("{SERVICE}\tlabels: {{}}\n"),
        format!("{SERVICE}  annotations: [a]\n"),
        "apiVersion: v1\nkind: Service\nmetadata: web\n".to_owned(),
        "apiVersion: v1\nkind: List\nitems: none\n".to_owned(),
        "{\"a\": 1}\n{\"b\": 2}\n{\"c\" 3}\n".to_owned(),
        format!("{list}---\n{SERVICE}"),
        format!("{SERVICE}---\n{list}"),
        format!("[{}]", documents(SERVICE)[0]),
        format!("// note\n{}\n", documents(SERVICE)[0]),
        format!("'{}'\n", documents(SERVICE)[0]),
        " \n".to_owned(),
    ];
    let errors = inputs.map(|input| {
        let ran = run(SET, &input);
        assert_eq!(ran.stdout, "");
        ran.error()
    });
    insta::assert_snapshot!(errors.join("\n"));
    assert_eq!(execute(&mut command(BINARY), b"a: \xe9").codes(), ["invalid-syntax"]);
}

#[test]
fn no_error_shows_a_secret() {
    let user = "---\napiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: {volumes: [{secret: {secretName: s}}]}\n";
    for body in [
        "stringData:\n  a: \"hunter2\n",
        "stringData:\n  a: *hunter2\n",
        "stringData:\n  a: @hunter2\n",
        "stringData:\n  a: [hunter2]\n",
        "stringData: hunter2\n",
        "data:\n  a: hunter2!\n",
        "data:\n  a: \"\\hunter2\"\n",
    ] {
        let ran =
            run(&[], &format!("apiVersion: v1\nkind: Secret\nmetadata: {{name: s}}\n{body}{user}"));
        assert!(
            !ran.stderr.is_empty() && !ran.stderr.contains("unter2") && !ran.stderr.contains('@'),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    for arguments in [&["--nope"][..], &["a=b", "stray"], &["diff", "only-one"], &["=b"]] {
        assert_eq!(run(arguments, SERVICE).status, 2, "{arguments:?}");
    }
}

#[test]
fn a_large_list_gives_what_its_items_give_one_by_one() {
    // The line inside the quotes looks like the start of an item, and defeats the parallel parse.
    for tail in ["", "- {note: \"a\n- b\"}\n"] {
        let item = "- apiVersion: v1\n  kind: Service\n  metadata:\n    name: web\n";
        let head = "apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n";
        let expected = format!("{item}    annotations:\n      k: v\n{tail}").repeat(6000);
        assert!(
            run(SET, &[head, &format!("{item}{tail}").repeat(6000)].concat()).quiet()
                == [head, &expected].concat()
        );
    }
}
