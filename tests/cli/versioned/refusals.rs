//! Sources that are left as they are, because a new name would break something.

use insta::assert_snapshot;

use super::*;
use crate::support::{run_with, settled};

const SOPS: &str = "sops: {mac: 'ENC[AES256_GCM,data:bWFj]'}\n";
const IGNORE: &str = "krm-annotate.dev/ignore: 'true'";
const GENERATED: &str = "internal.config.kubernetes.io/needsHashSuffix: enabled";

#[track_caller]
fn refused(spec: &str, documents: &[&str]) -> String {
    refusal(spec, documents, "not-versioned")
}

#[track_caller]
fn refused_by_both(documents: &[&str]) -> String {
    let warning = refused(HASH, documents);
    assert_eq!(refused(KAPP, documents), warning);
    warning
}

/// The Secret is renamed without a warning, in `count` places.
#[track_caller]
fn assert_renamed(documents: &[&str], count: usize) {
    let output = run_with(HASH, &stream(documents)).quiet();
    assert_suffixed(&first_name(&output), "tap-values");
    assert_eq!(output.matches(&first_name(&output)).count(), count, "{output}");
    assert_eq!(run_with(HASH, &output).quiet(), output);
}

fn sealed(template: &str) -> String {
    let spec = format!("spec: {{encryptedData: {{k: AgBy3i}}, template: {template}}}");
    manifest("bitnami.com/v1alpha1:SealedSecret", "tap-values", &spec)
}

fn role(resources: &str) -> String {
    let rules = format!("rules: [{{resources: [{resources}], resourceNames: [tap-values]}}]");
    manifest("rbac.authorization.k8s.io/v1:Role", "reader", &rules)
}

fn certificate() -> String {
    manifest("cert-manager.io/v1:Certificate", "c", "spec: {secretName: tap-values}")
}

fn pod() -> String {
    let container = "{name: app, image: a, envFrom: [{secretRef: {name: tap-values}}]}";
    manifest("v1:Pod", "p", &format!("spec: {{containers: [{container}]}}"))
}

fn volume(field: &str) -> String {
    let spec =
        format!("spec: {{csi: {{driver: d, {field}: {{name: tap-values, namespace: shop}}}}}}");
    edited(&manifest("v1:PersistentVolume", "v", &spec), "  namespace: shop\n", "")
}

#[test]
fn reasons_in_the_source() {
    let spec = "spec: {target: {creationPolicy: Merge}, dataFrom: [{extract: {key: a}}]}";
    let merging = manifest("external-secrets.io/v1:ExternalSecret", "tap-values", spec);
    let spec = "spec: {secretTemplates: [{name: tap-values, stringData: {k: a}}, {name: other}]}";
    let list = manifest("isindir.github.com/v1alpha3:SopsSecret", "all", spec);
    let scope = "{metadata: {annotations: {sealedsecrets.bitnami.com/namespace-wide: 'true'}}}";
    let sources = [
        sealed("{}"),
        sealed(scope),
        format!("{SECRET}type: bootstrap.kubernetes.io/token\n"),
        format!("{SECRET}{SOPS}"),
        edited(SECRET, "'replicas: 1'", "#@ yaml.encode(values())"),
        edited(SECRET, "'replicas: 1'", "'' #@ data.values.x"),
        stream(&[SECRET, &certificate()]),
        annotated(&certificate(), MARK),
        merging,
        list,
        annotated(SECRET, "helm.sh/hook: pre-install"),
        annotated(SECRET, "kustomize.toolkit.fluxcd.io/ssa: IfNotPresent"),
        annotated(SECRET, "kapp.k14s.io/update-strategy: skip"),
        annotated(SECRET, "client.lifecycle.config.k8s.io/mutation: ignore"),
    ];
    assert_snapshot!(sources.map(|source| refused_by_both(&[&source, INSTALL])).concat());
}

#[test]
fn reasons_in_a_consumer() {
    let web = workload("apps/v1:Deployment");
    let knative = workload("serving.knative.dev/v1:Service");
    let anywhere = edited(&web, "  namespace: shop\n", "");
    let parameters = "parameters: {secretName: tap-values, secretNamespace: shop}";
    let consumers = [
        manifest("monitoring.coreos.com/v1:Prometheus", "main", "spec: {secrets: [tap-values]}"),
        manifest("secretgen.carvel.dev/v1alpha1:SecretExport", "tap-values", ""),
        manifest("storage.k8s.io/v1:StorageClass", "fast", parameters),
        manifest("example.com/v1:Widget", "w", "spec: {outputSecret: {name: tap-values}}"),
        workload("batch/v1:Job"),
        pod(),
        volume("nodeStageSecretRef"),
        edited(&knative, "{template: {", "{template: {metadata: {name: web-v1}, "),
        annotated(&web, IGNORE),
        format!("{web}{SOPS}"),
        annotated(&web, "kustomize.toolkit.fluxcd.io/ssa: IfNotPresent"),
        stream(&[&SECRET.replace("shop", "other"), &anywhere]),
        stream(&[&role("secrets, configmaps"), &manifest("v1:ConfigMap", "tap-values", "")]),
    ];
    let warnings = consumers.map(|consumer| refused_by_both(&[SECRET, INSTALL, &consumer]));
    assert_snapshot!(warnings.concat());
}

#[test]
fn reasons_in_the_build_or_the_config() {
    let alertmanager = |spec| manifest("monitoring.coreos.com/v1:Alertmanager", "main", spec);
    let rules = annotated(&manifest("v1:ConfigMap", "rules", ""), MARK);
    let config = annotated(&SECRET.replace("tap-values", "alertmanager-main"), MARK);
    let hashed = settled(HASH, &stream(&[SECRET, INSTALL]));
    let changed = edited(&hashed, "replicas: 1", "replicas: 2");
    let widget = manifest("example.com/v1:Widget", "w", "spec: {a: {secretName: tap-values}}");
    let immutable =
        "{versioned: {}, rules: [{group: example.com, kind: Widget, immutable: [spec.a]}]}";
    let excluded = "{versioned: {exclude: [{kind: Deployment}]}}";
    let warnings = [
        refused_by_both(&[&rules, &alertmanager("spec: {configMaps: [rules]}")]),
        refused_by_both(&[&config, &alertmanager("spec: {}")]),
        refused_by_both(&[&annotated(SECRET, SELECTED), INSTALL]),
        refused_by_both(&[SECRET, &edited(SECRET, "replicas: 1", "replicas: 2"), INSTALL]),
        refused(immutable, &[SECRET, INSTALL, &widget]),
        refused(excluded, &[SECRET, INSTALL, &workload("apps/v1:Deployment")]),
        refused(HASH, &[SECRET, INSTALL, &manifest("v1:Secret", &first_name(&hashed), "")]),
        // The earlier name stays, and so does its ordering.
        refused(HASH, &[&changed, &workload("batch/v1:Job")]),
    ];
    assert_snapshot!(warnings.concat());
}

#[test]
fn reasons_in_kapp() {
    let shop = stream(&[SECRET, INSTALL]);
    let hashed = settled(HASH, &shop);
    let ingress = annotated(
        &manifest("networking.k8s.io/v1:Ingress", "web", ""),
        "nginx.ingress.kubernetes.io/auth-secret: shop/tap-values",
    );
    let wide = annotated(&sealed("{}"), "sealedsecrets.bitnami.com/cluster-wide: 'true'");
    let job = edited(&workload("batch/v1:Job"), "tap-values", &first_name(&hashed));
    let elsewhere = shop.replace("shop", "dev").replace(": 1", ": 2");
    let inputs = [
        stream(&[&wide, INSTALL]),
        shop.replace("tap-values", "a-ver-b"),
        shop.replace("tap-values", "a-ver"),
        shop.replace("tap-values", &"a".repeat(250)),
        stream(&[&shop, &role("secrets")]),
        stream(&[&shop, &ingress]),
        // kapp would give both consumers the number of whichever source it came to first.
        stream(&[&shop, &INSTALL.replace("shop", "other")]),
        stream(&[&shop, &shop.replace("shop", "other")]),
        // The base name cannot be given back.
        stream(&[&hashed, &manifest("v1:Secret", "tap-values", "")]),
        stream(&[&hashed, &job]),
        stream(&[&hashed, &settled(HASH, &elsewhere)]),
    ];
    assert_snapshot!(inputs.map(|input| refused(KAPP, &[&input])).concat());
}

#[test]
fn the_nearest_cases_are_renamed() {
    for scope in ["namespace-wide", "cluster-wide"] {
        let wide = annotated(&sealed("{}"), &format!("sealedsecrets.bitnami.com/{scope}: 'true'"));
        assert_renamed(&[&wide, INSTALL], 2);
    }
    // This is content, which kapp-controller gives to ytt in the cluster.
    let overlay = edited(SECRET, "'replicas: 1'", "|\n    #@data/values\n    a: #@ 1 + 1");
    assert_renamed(&[&overlay, INSTALL], 2);
    assert_renamed(&[&annotated(SECRET, "helm.sh/hook: pre-install,pre-upgrade"), INSTALL], 2);

    let job = workload("batch/v1:Job");
    let push = "spec: {selector: {secret: {name: tap-values}}}";
    let servers = "spec: {servers: [{tls: {mode: SIMPLE, credentialName: tap-values}}]}";
    for consumer in [
        annotated(&job, "helm.sh/hook: pre-install"),
        annotated(&job, "argocd.argoproj.io/hook: PreSync"),
        annotated(&pod(), "kapp.k14s.io/update-strategy: always-replace"),
        role("secrets, configmaps"),
        manifest("external-secrets.io/v1alpha1:PushSecret", "push", push),
        manifest("networking.istio.io/v1:Gateway", "edge", servers),
        manifest("example.com/v1:Widget", "w", "spec: {a: [{passwordSecret: {name: tap-values}}]}"),
    ] {
        assert_renamed(&[SECRET, INSTALL, &consumer], 3);
    }
}

#[test]
fn a_secret_that_a_controller_writes_is_not_chosen_by_default() {
    let input = stream(&[&certificate(), INSTALL]);
    assert_eq!(run_with(HASH, &input).quiet(), input);
}

#[test]
fn a_source_whose_name_is_part_of_anothers_content() {
    let template = annotated(&manifest("v1:ConfigMap", "layout", "data: {k: v}"), MARK);
    let spec = "spec: {target: {template: {templateFrom: [{configMap: {name: layout}}]}}}";
    let external = manifest("external-secrets.io/v1:ExternalSecret", "tap-values", spec);
    let input = stream(&[&template, &external, INSTALL]);
    assert_eq!(run_with(HASH, &input).codes(), ["not-versioned"]);
    let output = objects(&settled(HASH, &input));
    assert_eq!(name_of(&output[0]), "layout");
    assert_suffixed(values_of(&output[2]), "tap-values");
}

#[test]
fn a_refusal_leaves_other_sources_versioned() {
    let refused = stream(&[SECRET, INSTALL, &workload("batch/v1:Job")]);
    let other = stream(&[SECRET, INSTALL]).replace("tap", "other");
    let output = settled(HASH, &stream(&[&other, &refused]));
    assert_suffixed(&first_name(&output), "other-values");
    assert!(output.ends_with(&refused));
}

#[test]
fn a_later_consumer_that_cannot_follow_is_warned_of() {
    let ignored = annotated(&workload("apps/v1:Deployment"), IGNORE);
    refusal(HASH, &[&settled(HASH, &stream(&[SECRET, INSTALL])), &ignored], "renamed-earlier");
}

#[test]
fn strict_turns_a_refusal_into_a_failure() {
    let input = stream(&[SECRET, INSTALL, &workload("batch/v1:Job")]);
    let ran = run_with("{versioned: {}, strict: true}", &input);
    assert_eq!((ran.status, ran.codes()), (1, vec!["not-versioned"]));
}

#[test]
fn a_job_does_not_hold_back_what_kustomize_would_rename() {
    let documents = [&annotated(SECRET, GENERATED), INSTALL, &workload("batch/v1:Job")];
    assert_renamed(&documents, 3);
    let output = run_with(KAPP, &stream(&documents)).quiet();
    assert!(output.contains(KAPP_VERSIONED) && !output.contains(GENERATED), "{output}");
}

#[test]
fn an_install_follows_a_generated_source_that_keeps_the_suffix_of_kustomize() {
    let generated = annotated(SECRET, GENERATED);
    let ignored = annotated(&workload("apps/v1:Deployment"), IGNORE);
    let input = stream(&[&generated, INSTALL, &ignored]);
    for spec in [HASH, KAPP, "{versioned: {exclude: [{kind: Secret}]}}"] {
        let output = objects(&settled(spec, &input));
        assert_eq!(name_of(&output[0]), "tap-values");
        assert_suffixed(values_of(&output[1]), "tap-values");
    }
    assert_snapshot!(refused_by_both(&[&generated, &format!("{INSTALL}{SOPS}")]));
}
