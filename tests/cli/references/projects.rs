//! References that take more than a path: traffic, secret stores, storage and injectors.

use super::fixture::{SECRET, VERSIONED, assert_refused, renamed, with_secret};
use crate::support::{CHECKSUM, checksum, edited, object, objects, run, run_with, settled};

const GATEWAY: &str = include_str!("cases/istio-gateway.yaml");
const INJECTORS: &str = include_str!("cases/injectors.yaml");

#[test]
fn a_push_secret_follows_its_source() {
    let input = include_str!("cases/pushsecret.yaml");
    let output = objects(&run(&["versioned=true", "strict=true"], input).quiet());
    assert_ne!(output[0]["metadata"]["name"], "db-creds");
    assert_eq!(output[1]["spec"]["selector"]["secret"]["name"], output[0]["metadata"]["name"]);
}

fn istio_gateway() -> String {
    let gateway = edited(GATEWAY, "{name: edge}", "{name: edge, namespace: web}");
    [SECRET, &edited(&gateway, "shop-tls", "db")].concat()
}

#[test]
fn an_istio_gateway_follows_a_secret_in_the_namespace_of_its_proxies() {
    assert!(renamed(VERSIONED, &istio_gateway()).contains("credentialName:NEW"));
}

#[test]
fn an_istio_gateway_may_mean_either_of_two_namesakes() {
    let unversioned = edited(SECRET, "'true'", "'false'");
    let input = edited(&unversioned, "namespace: shop", "namespace: web") + &istio_gateway();
    assert_refused(VERSIONED, &input);
}

#[test]
fn mutual_tls_in_istio_derives_the_name_of_its_ca() {
    let mutual = edited(&istio_gateway(), "SIMPLE", "MUTUAL");
    assert_refused(VERSIONED, &mutual);
    assert_refused(VERSIONED, &edited(&mutual, "{name: db,", "{name: db-cacert,"));
}

#[test]
fn strict_does_not_ask_for_credentials_that_are_made_elsewhere() {
    let source =
        with_secret("source.toolkit.fluxcd.io/v1 GitRepository", "{secretRef: {name: git}}");
    run(&["strict=true"], &source).quiet();
    run(&["strict=true"], GATEWAY).quiet();
}

#[test]
fn names_inside_longer_values_are_rewritten() {
    let cases = [
        ("traefik.io/v1alpha1 Middleware", "{plugin: {auth: {key: 'urn:k8s:secret:db:user'}}}"),
        ("projectcontour.io/v1 HTTPProxy", "{virtualhost: {tls: {secretName: shop/db}}}"),
    ];
    for (kind, spec) in cases {
        let expected = spec.replace([' ', '\''], "").replace("db", "NEW");
        assert_eq!(renamed(VERSIONED, &with_secret(kind, spec)), expected);
    }
}

#[test]
fn the_parameters_of_a_storage_class_cannot_follow_a_rename() {
    let class = |parameters: &str| {
        let head = "apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: {name: fast}";
        format!("{SECRET}{head}\nparameters: {{{parameters}}}\n")
    };
    let key = "csi.storage.k8s.io/node-stage-secret";
    for namespace in ["shop", "${pvc.namespace}"] {
        assert_refused(
            VERSIONED,
            &class(&format!("{key}-name: db, {key}-namespace: '{namespace}'")),
        );
    }
    for key in ["secretName", "secretRef", "adminSecretName", "userSecretName"] {
        assert_refused(VERSIONED, &class(&format!("{key}: db")));
    }
    let elsewhere = class(&format!("{key}-name: db, {key}-namespace: other"));
    assert!(!run_with(VERSIONED, &elsewhere).codes().contains(&"not-versioned"));
}

#[test]
fn pods_roll_for_what_an_injector_mounts() {
    let (old, new) =
        (settled("{}", INJECTORS), settled("{}", &INJECTORS.replace(": one", ": two")));
    for name in ["vault", "mesh"] {
        assert_ne!(checksum(&old, name).unwrap(), checksum(&new, name).unwrap());
    }
    let not_injected = edited(INJECTORS, "inject: \"true\"", "inject: \"false\"");
    assert_eq!(checksum(&settled("{}", &not_injected), "vault"), None);
}

#[test]
fn the_volumes_in_an_annotation_of_istio_are_read_like_any_other() {
    let volume = r#"{"secret": {"secretName": "db", "items": [{"key": "user"}]}}"#;
    let volumes = format!(r#"{{"a": {volume}, "b": {volume}}}"#);
    let spec = format!(
        "{{template: {{metadata: {{annotations: {{sidecar.istio.io/userVolume: '{volumes}'}}}}}}}}"
    );
    let input = with_secret("apps/v1 Deployment", &spec);
    assert_eq!(renamed(VERSIONED, &input).matches("secretName: NEW").count(), 2);

    let after = |old, new| checksum(&settled("{}", &edited(&input, old, new)), "w").unwrap();
    assert_eq!(after("password: one", "password: two"), after("one", "one"));
    assert_ne!(after("user: shop", "user: admin"), after("one", "one"));
}

#[test]
fn the_proxies_of_envoy_gateway_get_a_checksum() {
    let pods = "{container: {env: [{name: A, valueFrom: {secretKeyRef: {name: db, key: user}}}]}}";
    let spec = format!("{{provider: {{kubernetes: {{envoyDeployment: {pods}}}}}}}");
    let output = settled("{}", &with_secret("gateway.envoyproxy.io/v1alpha1 EnvoyProxy", &spec));
    let pods = &object(&output, "EnvoyProxy", "w")["spec"]["provider"]["kubernetes"];
    assert!(pods["envoyDeployment"]["pod"]["annotations"][CHECKSUM].is_string());
    assert!(pods["envoyDaemonSet"].is_null());
}
