//! Fields of a usual shape, in kinds that no rule describes.

use super::fixture::{VERSIONED, WIDGET, assert_refused, renamed, with_secret};
use crate::support::{edited, objects, run, run_with};

#[test]
fn each_usual_shape_is_rewritten_at_any_depth() {
    let shapes = [
        "{env: [{name: A, valueFrom: {secretKeyRef: {name: db, key: user}}}]}",
        "{envFrom: [{secretRef: {name: db}}]}",
        "{volumes: [{name: a, secret: {secretName: db}}]}",
        "{volumes: [{name: a, projected: {sources: [{secret: {name: db}}]}}]}",
        "{imagePullSecrets: [{name: db}]}",
        "{imagePullSecrets: [db]}",
        "{tls: {secretName: db, secretNamespace: shop}}",
        "{passwordSecret: {name: db}}",
        "{SecretKeySelector: {name: db}}",
        "{certsecretRef: [{name: db}]}",
        "{from: {kind: Secret, name: db, namespace: shop}}",
        "{configMapRef: {kind: Secret, name: db}}",
        "{namespace: shop, secretRef: {name: db}}",
    ];
    for shape in shapes {
        let spec = format!("{{a: [{{b: {shape}}}]}}");
        let expected = spec.replace(' ', "").replace("db", "NEW");
        assert_eq!(renamed(VERSIONED, &with_secret(WIDGET, &spec)), expected);
    }
}

#[test]
fn a_config_map_is_told_from_a_secret() {
    let input = with_secret(WIDGET, "{configMap: {name: db}, a: {kind: ConfigMap, name: db}}");
    let input = edited(&edited(&input, "kind: Secret", "kind: ConfigMap"), "stringData", "data");
    assert_eq!(renamed(VERSIONED, &input), "{configMap:{name:NEW},a:{kind:ConfigMap,name:NEW}}");
}

#[test]
fn what_names_something_else_is_not_rewritten() {
    let lookalikes = [
        (WIDGET, "{configMapRef: {name: db}}"),
        (WIDGET, "{secretRef: {name: db, namespace: other}}"),
        (WIDGET, "{secretName: db, secretNamespace: other}"),
        (WIDGET, "{secretRef: {name: db, kind: VaultSecret}}"),
        (WIDGET, "{ref: {name: db, kind: Secret, apiGroup: vault.example.com}}"),
        (WIDGET, "{ref: {name: db, kind: Secret, apiVersion: vault.example.com/v1}}"),
        (WIDGET, "{secretStoreRef: {name: db}}"),
        (WIDGET, "{extraSecret: [{name: db, secretName: other}]}"),
        (WIDGET, "{labels: {secretName: db}}"),
        ("apps/v1 Deployment", "{secretName: db}"),
        ("networking.k8s.io/v1 NetworkPolicy", "{secretName: db}"),
        (
            "kustomize.toolkit.fluxcd.io/v1 Kustomization",
            "{patches: [{target: {kind: Secret, name: db}}]}",
        ),
        ("argoproj.io/v1alpha1 Application", "{ignoreDifferences: [{kind: Secret, name: db}]}"),
        (
            "run.cnrm.cloud.google.com/v1beta1 RunJob",
            "{template: {template: {volumes: [{secret: {secretRef: {name: db}}}]}}}",
        ),
    ];
    for (kind, spec) in lookalikes {
        let input = with_secret(kind, spec);
        assert_eq!(objects(&run_with(VERSIONED, &input).ok())[1], objects(&input)[1]);
    }
}

#[test]
fn a_doubtful_name_keeps_its_source_from_being_renamed() {
    let release = "helm.toolkit.fluxcd.io/v2 HelmRelease";
    let doubtful = [
        (WIDGET, "{output: {secret: {name: db}}}"),
        (WIDGET, "{target: {secretName: db}}"),
        (WIDGET, "{secret: {create: true, name: db}}"),
        (WIDGET, "{externalSecret: {name: db}}"),
        (WIDGET, "{namespace: other, auth: {secretName: db}}"),
        (WIDGET, "{manifest: {metadata: {namespace: other}, spec: {secretName: db}}}"),
        (release, "{targetNamespace: other, values: {secretName: db}}"),
        (release, "{kubeConfig: {secretRef: {name: edge}}, values: {secretName: db}}"),
        (
            "argoproj.io/v1alpha1 Application",
            "{destination: {name: edge}, source: {helm: {valuesObject: {secretName: db}}}}",
        ),
    ];
    for (kind, spec) in doubtful {
        assert_refused(VERSIONED, &with_secret(kind, spec));
    }
    let in_any_namespace = with_secret("example.com/v1 ClusterWidget", "{secretName: db}");
    assert_refused(
        VERSIONED,
        &edited(&in_any_namespace, "{name: w, namespace: shop}", "{name: w}"),
    );
}

#[test]
fn helm_values_follow_a_source_in_the_namespace_of_their_release() {
    let spec = "{targetNamespace: shop, values: {envFrom: [{secretRef: {name: db}}]}}";
    let input = with_secret("helm.toolkit.fluxcd.io/v2 HelmRelease", spec);
    assert_eq!(renamed(VERSIONED, &input), spec.replace(' ', "").replace("db", "NEW"));
}

#[test]
fn a_rule_decides_for_the_fields_that_it_describes() {
    let rule = "secrets: [{path: spec.a.secretName, when: type=local}], noReferences: [spec.b]";
    let config =
        format!("{{versioned: {{}}, rules: [{{group: example.com, kind: Widget, {rule}}}]}}");
    let input = with_secret(WIDGET, "{a: {secretName: db}, b: [{secretName: db}]}");
    assert_eq!(objects(&run_with(&config, &input).ok())[1], objects(&input)[1]);
    let input = with_secret(WIDGET, "{c: {secretName: db}}");
    assert_eq!(renamed(&config, &input), "{c:{secretName:NEW}}");
}

#[test]
fn it_counts_toward_no_checksum() {
    let spec = "{secretName: db, template: {metadata: {}, spec: {containers: [{name: app}]}}}";
    let input = with_secret(WIDGET, spec);
    assert_eq!(run(&["strict=true"], &input).quiet(), input);
}
