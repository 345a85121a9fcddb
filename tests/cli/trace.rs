//! `trace`, on rendered manifests that stand for a dump. `tests/e2e/trace.rs` has real ones.

use crate::support::*;

const CONFIG_MAP: &str =
    "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {mode: slow}\n---\n";
const SECRET: &str =
    "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: one}\n---\n";
const WEB: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  template:
    spec:
      containers:
      - name: web
        image: web:1
        envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: db, optional: true}}]
";
const RECORD: &str = "configChecksum.record=true";
const KEY: &str = "secretKey.env=PATH";

fn workloads(arguments: &[&str], dump: &str) -> Value {
    documents(&run(&[&["trace", "-o", "json"], arguments].concat(), dump).quiet())[0]["workloads"]
        .take()
}

fn state(arguments: &[&str], dump: &str) -> String {
    workloads(arguments, dump)[0]["config"].as_str().unwrap().to_owned()
}

fn rendered(arguments: &[&str], parts: &[&str]) -> String {
    run(arguments, &parts.concat()).quiet()
}

#[test]
fn outdated_needs_proof() {
    let new_mode = |dump: &str| edited(dump, "mode: slow", "mode: fast");
    let marked = |dump: &str, mark| {
        edited(&new_mode(dump), "{name: settings}\n", &format!("{{name: settings, {mark}}}\n"))
    };
    let required = WEB.replace(", {secretRef: {name: db, optional: true}}", "");
    let alone = rendered(&[], &[CONFIG_MAP, &required]);
    let both = rendered(&[KEY], &[CONFIG_MAP, SECRET, WEB]);
    let twin = rendered(
        &[KEY],
        &[
            SECRET,
            &WEB.replace("  name: web\ns", "  name: twin\ns")
                .replace("{configMapRef: {name: settings}}, ", ""),
        ],
    );
    let twin = twin.strip_prefix(SECRET).unwrap();
    for (case, dump, expected) in [
        ("as rendered", both.clone(), "current"),
        ("an optional source is nowhere", rendered(&[], &[CONFIG_MAP, WEB]), "current"),
        ("a ConfigMap was edited", new_mode(&alone), "outdated"),
        ("a source is not in the dump", edited(&alone, CONFIG_MAP, ""), "unknown"),
        (
            "a source was not in the render",
            SECRET.to_owned() + &rendered(&[], &[CONFIG_MAP, WEB]),
            "unknown",
        ),
        ("there is no checksum", [CONFIG_MAP, WEB].concat(), "unknown"),
        ("another key could explain it", new_mode(&both), "unknown"),
        (
            "another workload confirms the key",
            format!("{}---\n{twin}", new_mode(&both)),
            "outdated",
        ),
        ("a controller made it", marked(&alone, "ownerReferences: [{kind: Bundle}]"), "unknown"),
        (
            "Flux may have filled it in",
            marked(&alone, "labels: {kustomize.toolkit.fluxcd.io/name: a}"),
            "unknown",
        ),
        (
            "it was written before the workload",
            edited(
                &marked(&alone, "resourceVersion: '9'"),
                "  name: web\n",
                "  name: web\n  resourceVersion: '10'\n",
            ),
            "unknown",
        ),
    ] {
        assert_eq!(state(&[KEY], &dump), expected, "{case}");
    }
}

#[test]
fn a_record_tells_which_sources_to_compare_and_with_which_key() {
    let both = rendered(&[RECORD, KEY], &[CONFIG_MAP, SECRET, WEB]);
    let new_password = edited(&both, "password: one", "password: two");
    assert_eq!(workloads(&[KEY], &new_password)[0]["reason"], "Secret db changed after the render");
    assert_eq!(state(&["secretKey.env=HOME"], &both), "unknown");
    assert_eq!(state(&[], &edited(&both, "mode: slow", "mode: fast")), "outdated");
    assert_eq!(
        state(&[], &(SECRET.to_owned() + &rendered(&[RECORD], &[CONFIG_MAP, WEB]))),
        "current"
    );

    let sealed = "apiVersion: bitnami.com/v1alpha1\nkind: SealedSecret\nmetadata: {name: db}\nspec: {encryptedData: {password: AgB}}\n---\n";
    assert_eq!(
        state(&[], &edited(&rendered(&[RECORD], &[CONFIG_MAP, sealed, WEB]), sealed, SECRET)),
        "unknown"
    );
}

#[test]
fn the_record_has_one_digest_for_all_secrets_and_goes_when_it_is_turned_off() {
    let second = SECRET.replace("db", "api");
    let web = WEB.replace("true}}]", "true}}, {secretRef: {name: api}}]");
    let output = rendered(&[RECORD], &[CONFIG_MAP, SECRET, &second, &web]);
    insta::assert_snapshot!(annotation(&object(&output, "Deployment", "web"), "krm-annotate.dev/config-sources").unwrap(), @"ConfigMap/settings=b527b241, Secret/api+db=0ee12a17, checksum=v1:00e5e54e");
    assert_eq!(rendered(&[RECORD], &[&output]), output);
    assert_eq!(
        rendered(&["configChecksum=true"], &[&output]),
        rendered(&[], &[CONFIG_MAP, SECRET, &second, &web])
    );
}

#[test]
fn a_version_is_given_only_for_the_digest_that_it_was_recorded_for() {
    let digest = |digit: &str| format!("web@sha256:{}", digit.repeat(64));
    let version = |image: &str| {
        let annotations = format!(
            "{{image.krm-annotate.dev/web: 'web:1.4', kubectl.kubernetes.io/last-applied-configuration: '{}'}}",
            digest("a")
        );
        let dump = WEB.replace("web:1", image).replace(
            "spec:\n  template",
            &format!("  annotations: {annotations}\nspec:\n  template"),
        );
        workloads(&[], &dump)[0]["images"][0].take()
    };
    assert_eq!(version(&digest("a"))["version"], "1.4");
    assert_eq!(version(&digest("b"))["version"], json!(null));
    assert_eq!(version("user:password@example.com/web:2")["image"], "example.com/web:2");
}

#[test]
fn a_rollback_and_a_gap_are_told() {
    let revision = |number: u8, day: u8, image: &str| {
        let metadata = format!(
            "  name: web-{number}\n  creationTimestamp: '2026-01-0{day}T00:00:00Z'\n  annotations: {{deployment.kubernetes.io/revision: '{number}'}}\n  \
             ownerReferences: [{{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}}]\ns"
        );
        format!(
            "---\n{}",
            WEB.replace("Deployment", "ReplicaSet")
                .replace("  name: web\ns", &metadata)
                .replace("web:1", image)
        )
    };
    let dump =
        [WEB.to_owned(), revision(5, 1, "web:1"), revision(2, 2, "web:2"), revision(4, 3, "web:3")]
            .concat();
    insta::assert_snapshot!(run(&["trace"], &dump).quiet());
}

#[test]
fn owners_that_own_each_other_end_in_no_loop() {
    let set = |name, owner| {
        let metadata = format!(
            "  name: {name}\n  ownerReferences: [{{apiVersion: apps/v1, kind: ReplicaSet, name: {owner}, controller: true}}]\ns"
        );
        format!(
            "---\n{}",
            WEB.replace("Deployment", "ReplicaSet").replace("  name: web\ns", &metadata)
        )
    };
    assert_eq!(workloads(&[], &(set("a", "b") + &set("b", "a"))).as_array().unwrap().len(), 2);
}
