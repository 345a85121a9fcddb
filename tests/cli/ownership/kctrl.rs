//! kctrl deletes what its marks name, so they may name only what serves one install.

use super::warnings_with_a_working_fix;
use crate::support::*;

const KCTRL: &str = "{ownership: {profile: kctrl}}";
const MARKER: &str = "packaging.carvel.dev/package";
const TWIN: &str = "tkg.tanzu.vmware.com/tanzu-package";
const KINDS: [&str; 4] = ["ServiceAccount", "ClusterRole", "ClusterRoleBinding", "Secret"];

const INSTALL: &str = "\
apiVersion: packaging.carvel.dev/v1alpha1
kind: PackageInstall
metadata:
  name: db
  namespace: prod
  annotations:
    ext.packaging.carvel.dev/ytt-paths-from-secret-name.kctrl-ytt-overlays: db-prod-overlays
spec:
  serviceAccountName: db-prod-sa
  values: [{secretRef: {name: db-prod-values}}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: db-prod-sa, namespace: prod}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: db-prod-cluster-role}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: db-prod-cluster-rolebinding}
roleRef: {kind: ClusterRole, name: db-prod-cluster-role}
subjects: [{kind: ServiceAccount, name: db-prod-sa, namespace: prod}]
---
apiVersion: v1
kind: Secret
metadata: {name: db-prod-values, namespace: prod}
---
apiVersion: v1
kind: Secret
metadata: {name: db-prod-overlays, namespace: prod}
";

fn with_pod(metadata: &str, spec: &str) -> String {
    format!("---\napiVersion: v1\nkind: Pod\nmetadata: {metadata}\nspec: {spec}\n")
}

/// The kinds that the install orders deleted. Exactly those objects must have both markers.
#[track_caller]
fn claimed(output: &str) -> Vec<&'static str> {
    let (all, install) = (objects(output), object(output, "PackageInstall", "db"));
    let is_claimed = |kind: &&str| {
        let [name, twin] = [MARKER, TWIN].map(|key| annotation(&install, &format!("{key}-{kind}")));
        assert_eq!(name, twin);
        let marked = all.iter().find(|it| it["kind"] == *kind && annotation(it, TWIN).is_some());
        assert_eq!(marked.and_then(|it| it["metadata"]["name"].as_str()), name);
        name.is_some()
    };
    KINDS.into_iter().filter(is_claimed).collect()
}

#[test]
fn an_install_gets_the_marks_that_kctrl_writes() {
    let output = run_with(KCTRL, INSTALL).quiet();
    assert_eq!(claimed(&output), KINDS);
    assert_eq!(run_with(KCTRL, &output).quiet(), output);
    let marks = |kind, name| object(&output, kind, name)["metadata"]["annotations"].clone();
    assert_eq!(marks("ServiceAccount", "db-prod-sa"), json!({MARKER: "db-prod", TWIN: "db-prod"}));
    assert_eq!(marks("Secret", "db-prod-overlays"), json!({MARKER: "db-prod"}));
    assert!(!output.contains("krm-annotate.dev"));
}

#[test]
fn what_is_shared_is_not_named_and_loses_its_marks() {
    let in_prod = "{name: other, namespace: prod}";
    let reads_values = "{volumes: [{name: v, secret: {secretName: db-prod-values}}]}";
    let binding = "---\napiVersion: rbac.authorization.k8s.io/v1\nkind: RoleBinding\n\
                   metadata: {name: other, namespace: dev}\nsubjects: [{kind: User, name: a}]\n\
                   roleRef: {kind: ClusterRole, name: db-prod-cluster-role}\n";
    let marked = settled(KCTRL, INSTALL);
    for (user, expected) in [
        (with_pod(in_prod, reads_values), &KINDS[..3]),
        (with_pod("{name: in-any-namespace}", reads_values), &KINDS[..3]),
        (with_pod("{name: other, namespace: dev}", reads_values), &KINDS[..]),
        (with_pod(in_prod, "{serviceAccountName: db-prod-sa}"), &["Secret"]),
        (binding.to_owned(), &["ServiceAccount", "ClusterRoleBinding", "Secret"]),
    ] {
        for before in [INSTALL, &marked] {
            assert_eq!(claimed(&settled(KCTRL, &format!("{before}{user}"))), expected, "{user}");
        }
    }
}

#[test]
fn what_is_absent_unused_or_meant_to_be_kept_is_not_named() {
    let secret = "name: db-prod-values, namespace: prod";
    let annotated = |mark| format!("{secret}, annotations: {{{mark}}}");
    for (old, new) in [
        (secret, "name: db-prod-values, namespace: dev".to_owned()),
        (secret, annotated("config.kubernetes.io/local-config: 'true'")),
        (secret, annotated("krm-annotate.dev/ignore: 'true'")),
        (secret, annotated("kapp.k14s.io/delete-strategy: orphan")),
        (secret, annotated("internal.config.kubernetes.io/needsHashSuffix: enabled")),
        ("{name: db-prod-values}", "{name: other}".to_owned()),
        ("db-prod-values", "own-naming".to_owned()),
    ] {
        assert_eq!(claimed(&settled(KCTRL, &INSTALL.replace(old, &new))), KINDS[..3], "{new}");
    }
    let excluding = "{ownership: {profile: kctrl, exclude: [{kind: Secret}]}}";
    assert_eq!(claimed(&settled(excluding, INSTALL)), KINDS[..3]);
}

#[test]
fn a_binding_with_another_subject_is_shared() {
    for other in [
        "{kind: Group, name: db-prod-sa}",
        "{kind: ServiceAccount, name: db-prod-sa, namespace: dev}",
    ] {
        let input = edited(INSTALL, "subjects: [", &format!("subjects: [{other}, "));
        assert_eq!(claimed(&settled(KCTRL, &input)), ["ServiceAccount", "Secret"]);
    }
}

#[test]
fn a_versioned_secret_is_named_with_its_suffix() {
    let output = settled("{versioned: {}, ownership: {profile: kctrl}}", INSTALL);
    assert_eq!(claimed(&output), KINDS);
    assert!(output.contains("package-Secret: db-prod-values-"), "{output}");
}

#[test]
fn a_secret_that_a_chart_is_given_by_name_is_shared() {
    let release = "---\napiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\n\
                   metadata: {name: a, namespace: prod}\nspec: {values: {existingSecret: db-prod-values}}\n";
    assert_eq!(claimed(&settled(KCTRL, &format!("{INSTALL}{release}"))), KINDS[..3]);
}

#[test]
fn an_unknown_namespace_is_a_warning() {
    let input = INSTALL.replace(", namespace: prod", "").replace("  namespace: prod\n", "");
    let ran = run_with(KCTRL, &input);
    assert_eq!(ran.codes(), ["kctrl-namespace-unknown"]);
    assert_eq!(ran.ok(), input);
    assert_eq!(claimed(&settled("{namespace: prod, ownership: {profile: kctrl}}", &input)), KINDS);
}

#[test]
fn dangerous_marks_are_warned_of_with_any_profile() {
    let orders = "  annotations:\n    example.com/Secret: gone\n    example.com/secret: harmless\n    \
                  example.com/package-ClusterRole: db-prod-cluster-role\n";
    let input = edited(INSTALL, "  annotations:\n", orders);
    for ownership in ["{owner: shop}", "{profile: kctrl}", "{profile: kapp, app: '1'}"] {
        let warnings = warnings_with_a_working_fix(ownership, &input);
        insta::assert_snapshot!("absent", warnings);
    }

    let user =
        with_pod("{name: a, namespace: prod}", "{imagePullSecrets: [{name: db-prod-values}]}");
    let warnings = warnings_with_a_working_fix("{owner: shop}", &(settled(KCTRL, INSTALL) + &user));
    // An order and a marker, each with its twin.
    insta::assert_snapshot!("shared", warnings);
}

#[test]
fn nothing_that_we_write_on_an_install_is_an_order() {
    let spec = "{versioned: {}, configChecksum: {}, images: {all: true}, \
                ownership: {owner: Secret}, buildChecksum: {}}";
    let install = object(&run_with(spec, INSTALL).quiet(), "PackageInstall", "db");
    let keys = install["metadata"]["annotations"].as_object().unwrap();
    assert!(keys.len() > 3);
    assert!(keys.keys().all(|key| KINDS.iter().all(|kind| !key.ends_with(kind))), "{keys:?}");
}

#[test]
fn a_secret_that_kapp_versions_is_not_named() {
    let spec = "{versioned: {strategy: kapp}, ownership: {profile: kctrl}}";
    let marked = settled(KCTRL, INSTALL);
    let hashed = settled("{versioned: {}, ownership: {profile: kctrl}}", INSTALL);
    for before in [INSTALL, &marked, &hashed] {
        let output = settled(spec, before);
        assert_eq!(claimed(&output), KINDS[..3]);
        assert!(!output.contains("kapp-config"), "{output}");
    }
    let ran = run_with("{versioned: {strategy: kapp}, ownership: {owner: shop}}", &marked);
    assert_eq!(ran.codes(), ["kctrl-danger"; 2]);
}
