//! Which source a name means.

use crate::support::{Value, json, objects, run_with};

fn config_map(name: &str, namespace: Option<&str>, annotations: Value) -> Value {
    let metadata = json!({"name": name, "namespace": namespace, "annotations": annotations});
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"in": namespace}})
}

fn pod(names: &str, namespace: Option<&str>, annotations: Value) -> Value {
    let metadata =
        json!({"generateName": "web", "namespace": namespace, "annotations": annotations});
    let spec = json!({"volumes": [{"configMap": {"name": names}}]});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})
}

/// The position of the source that `pod` names once all are versioned.
fn meant(settings: &str, sources: &[Value], pod: &Value) -> Option<usize> {
    let items: Vec<_> = sources.iter().chain([pod]).collect();
    let input = json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string();
    let spec = format!("{{versioned: {{include: [{{kind: ConfigMap}}]}}, {settings}}}");
    let mut output = objects(&run_with(&spec, &input).ok());
    let (before, after) = (pod, output.pop().unwrap());
    let name = &after["spec"]["volumes"][0]["configMap"]["name"];
    output
        .iter()
        .position(|source| source["metadata"]["name"] == *name)
        .filter(|_| after != *before)
}

#[test]
fn namespaces_decide() {
    let (shop, other) = (Some("shop"), Some("other"));
    let cases: [(&str, &[Option<&str>], _, _); 8] = [
        ("", &[other, shop], shop, Some(1)),
        ("", &[other], shop, None),
        ("", &[None], shop, Some(0)),
        ("", &[shop], None, Some(0)),
        ("", &[shop, None], None, Some(1)),
        ("", &[other, shop], None, None),
        ("namespace: shop", &[other, shop], None, Some(1)),
        ("namespace: shop", &[other], None, None),
    ];
    for (settings, namespaces, own, expected) in cases {
        let sources: Vec<_> =
            namespaces.iter().map(|&at| config_map("app", at, json!({}))).collect();
        let found = meant(settings, &sources, &pod("app", own, json!({})));
        assert_eq!(found, expected, "{settings:?}: from {own:?} among {namespaces:?}");
    }
}

#[test]
fn a_name_from_before_a_prefix_means_the_source_from_the_same_overlay() {
    let through = |prefix: &str| {
        json!({
            "internal.config.kubernetes.io/previousNames": "app",
            "internal.config.kubernetes.io/prefixes": prefix,
        })
    };
    let sources =
        [config_map("a-app", None, through("a-")), config_map("b-app", None, through("b-"))];
    assert_eq!(meant("", &sources, &pod("app", None, through("a-"))), Some(0));
    assert_eq!(meant("", &sources, &pod("app", None, through("b-"))), Some(1));
    assert_eq!(meant("", &sources, &pod("app", None, through("c-"))), None);
}

#[test]
fn a_versioned_source_answers_to_its_base_name_with_any_suffix() {
    let sources =
        [config_map("app-gh2k456789", None, json!({"krm-annotate.dev/base-name": "app"}))];
    for (name, expected) in
        [("app", Some(0)), ("app-mbcdtfgh2k", Some(0)), ("app-production", None)]
    {
        assert_eq!(meant("", &sources, &pod(name, None, json!({}))), expected, "{name}");
    }
}

#[test]
fn local_and_ignored_objects_are_no_sources() {
    for mark in ["config.kubernetes.io/local-config", "krm-annotate.dev/ignore"] {
        let sources = [config_map("app", None, json!({mark: "true"}))];
        assert_eq!(meant("", &sources, &pod("app", None, json!({}))), None, "{mark}");
    }
}
