//! A key counts when the pods can see it and need a restart to pick it up.

use super::{ENV_FROM, checksum_of, source, web};
use crate::support::*;

const VOLUME: &str = "{name: v, configMap: {name: a}}";
const RELOADER: &str = "quay.io/prometheus-operator/prometheus-config-reloader:v0.81.0";

/// Which of the keys `x`, `y` and `z` of the ConfigMap `a` move the checksum of `workload`.
#[track_caller]
pub fn keys_that_count(arguments: &[&str], annotations: &str, workload: &str) -> String {
    let with = |changed: char| {
        let value = |key| u8::from(key == changed);
        let data =
            format!("data: {{x: v{}, 'y': v{}, z: v{}}}", value('x'), value('y'), value('z'));
        let input =
            source("ConfigMap", &format!("a, annotations: {{{annotations}}}"), &data) + workload;
        let output = run(arguments, &input).quiet();
        assert_eq!(run(arguments, &output).quiet(), output);
        output
            .lines()
            .filter_map(|line| line.split_once("v1:"))
            .map(|(_, rest)| &rest[..64])
            .collect::<String>()
    };
    let unchanged = with(' ');
    "xyz".chars().filter(|&key| with(key) != unchanged).collect()
}

fn mounting(volume: &str, mounts: &str) -> String {
    format!("{{volumes: [{volume}], containers: [{{name: c, volumeMounts: [{mounts}]}}]}}")
}

#[test]
fn only_the_keys_behind_sub_paths_count() {
    let items =
        "items: [{key: x, path: conf/one}, {key: 'y', path: conf/two}, {key: z, path: configs}]";
    let with_items = &*format!("{{name: v, configMap: {{name: a, {items}}}}}");
    let projected =
        "{name: v, projected: {sources: [{secret: {name: absent}}, {configMap: {name: a}}]}}";
    for (volume, mounts, expected) in [
        (VOLUME, "{name: v, subPath: x}", "x"),
        (VOLUME, "{name: v, subPath: ./x}, {name: v, subPath: z}, {name: other}", "xz"),
        (VOLUME, "{name: v, subPath: absent}", ""),
        (with_items, "{name: v, subPath: conf/two}", "y"),
        (with_items, "{name: v, subPath: conf/}", "xy"),
        (projected, "{name: v, subPath: z}", "z"),
        (VOLUME, "{name: v, subPath: x}, {name: v}", "xyz"),
        (VOLUME, "{name: v, subPath: x}, {name: v, subPath: ''}", "xyz"),
        (VOLUME, "{name: v, subPath: .}", "xyz"),
        (VOLUME, "{name: v, subPath: ..data}", "xyz"),
        (VOLUME, "{name: v, subPath: '${FILE}'}", "xyz"),
        (VOLUME, "{name: v, subPath: x}, {name: v, subPathExpr: $(FILE)}", "xyz"),
        (VOLUME, "", "xyz"),
    ] {
        assert_eq!(
            keys_that_count(&[], "", &web("", &mounting(volume, mounts))),
            expected,
            "{mounts}"
        );
    }
}

#[test]
fn each_container_has_a_say_in_what_is_mounted() {
    let pod = |init: &str| {
        mounting(VOLUME, "{name: v, subPath: x}").replacen(
            '{',
            &format!("{{initContainers: [{{name: i, {init}}}], "),
            1,
        )
    };
    for (init, expected) in [
        ("volumeMounts: [{name: v, subPath: z}]", "xz"),
        ("volumeMounts: [{name: v}]", "xyz"),
        ("env: [{name: E, valueFrom: {configMapKeyRef: {name: a, key: 'y'}}}]", "xy"),
    ] {
        assert_eq!(keys_that_count(&[], "", &web("", &pod(init))), expected, "{init}");
    }
}

#[test]
fn a_pod_that_mounts_every_key_keeps_its_checksum() {
    let sources = source("ConfigMap", "a", "data: {x: one}");
    let whole = checksum_of(&sources, &mounting(VOLUME, "{name: v}")).unwrap();
    assert_eq!(checksum_of(&sources, &mounting(VOLUME, "{name: v, subPath: x}")), Some(whole));

    // Kubernetes fills in the Secret of a service account, so the input lacks its keys.
    let token = source("Secret", "a", "type: kubernetes.io/service-account-token");
    let volume = "{name: v, secret: {secretName: a, items: [{key: token, path: t}]}}";
    let whole = checksum_of(&token, &mounting(volume, "{name: v}")).unwrap();
    assert_eq!(checksum_of(&token, &mounting(volume, "{name: v, subPath: t}")), Some(whole));
}

#[test]
fn the_secret_of_a_volume_driver_is_no_file() {
    let pod =
        mounting("{name: v, csi: {nodePublishSecretRef: {name: a}}}", "{name: v, subPath: x}");
    assert!(checksum_of(&source("Secret", "a", "stringData: {token: t}"), &pod).is_some());
}

#[test]
fn a_volume_that_a_sidecar_reloads_does_not_count() {
    for (list, sidecar, own_mount, expected) in [
        (
            "containers",
            &*format!("image: '{RELOADER}', volumeMounts: [{{name: v}}]"),
            "{name: v}",
            "",
        ),
        (
            "containers",
            "image: 'mirror.example:5000/mirrored-configmap-reload', volumeMounts: [{name: v}]",
            "",
            "",
        ),
        (
            "initContainers",
            "image: configmap-reload, restartPolicy: Always, volumeMounts: [{name: v}]",
            "{name: v}",
            "",
        ),
        (
            "initContainers",
            "image: configmap-reload, volumeMounts: [{name: v}]",
            "{name: v}",
            "xyz",
        ),
        (
            "containers",
            "image: configmap-reload, volumeMounts: [{name: v}]",
            "{name: v, subPath: x}",
            "xyz",
        ),
        (
            "containers",
            "image: configmap-reload, volumeMounts: [{name: other}]",
            "{name: v}",
            "xyz",
        ),
        (
            "containers",
            "image: configmap-reload/app, volumeMounts: [{name: v}]",
            "{name: v}",
            "xyz",
        ),
        (
            "containers",
            "image: configmap-reload, volumeMounts: [{name: v}], envFrom: [{configMapRef: {name: a}}]",
            "",
            "xyz",
        ),
    ] {
        let own_list = if list == "containers" { "initContainers" } else { "containers" };
        let pod = format!(
            "{{volumes: [{VOLUME}], {list}: [{{name: r, {sidecar}}}], {own_list}: [{{name: c, volumeMounts: [{own_mount}]}}]}}"
        );
        assert_eq!(keys_that_count(&[], "", &web("", &pod)), expected, "{list} {sidecar}");
    }
}

#[test]
fn a_source_that_is_never_updated_does_not_count() {
    for (mark, expected) in [
        ("helm.sh/hook: pre-install", ""),
        ("helm.sh/hook: 'post-install, pre-delete'", ""),
        ("helm.sh/hook: 'pre-install,pre-upgrade'", "xyz"),
        ("kustomize.toolkit.fluxcd.io/ssa: IfNotPresent", ""),
        ("kustomize.toolkit.fluxcd.io/ssa: Ignore", ""),
        ("kustomize.toolkit.fluxcd.io/reconcile: disabled", ""),
        ("kustomize.toolkit.fluxcd.io/ssa: Merge", "xyz"),
        ("kapp.k14s.io/update-strategy: skip", ""),
        ("client.lifecycle.config.k8s.io/mutation: ignore", ""),
    ] {
        assert_eq!(keys_that_count(&[], mark, &web("", ENV_FROM)), expected, "{mark}");
    }
}

#[test]
fn depends_on_overrides_the_mounts_and_the_deployer_but_not_the_user() {
    let depends = "annotations: {krm-annotate.dev/depends-on: ConfigMap/a}";
    let reloaded =
        mounting(VOLUME, "{name: v}").replace("name: c,", "name: c, image: configmap-reload,");
    let sub_path = mounting(VOLUME, "{name: v, subPath: x}");
    for (mark, pod) in [("", &*reloaded), ("", &sub_path), ("helm.sh/hook: pre-install", ENV_FROM)]
    {
        assert_eq!(keys_that_count(&[], mark, &web(depends, pod)), "xyz", "{pod}");
        assert_eq!(
            keys_that_count(&["configChecksum.ignoreSources.name=a"], mark, &web(depends, pod)),
            ""
        );
    }
    // The volume keeps its slot, so nothing about these pods has changed.
    let of = |pod: &str| {
        checksum(
            &run(&[], &(source("ConfigMap", "a", "data: {x: a, z: b}") + &web(depends, pod)))
                .quiet(),
            "web",
        )
    };
    assert_eq!(of(&sub_path), of(&mounting(VOLUME, "{name: v}")));
    assert_eq!(of(&reloaded), of(&sub_path));
}

#[test]
fn ignore_sources_can_leave_out_keys() {
    let sub_paths = mounting(VOLUME, "{name: v, subPath: x}, {name: v, subPath: z}");
    for (keys, pod, expected) in [
        ("x", ENV_FROM, "yz"),
        ("x,z*", ENV_FROM, "y"),
        ("*", ENV_FROM, ""),
        ("other", ENV_FROM, "xyz"),
        ("x", &sub_paths, "z"),
    ] {
        let arguments = [
            "configChecksum.ignoreSources.name=a",
            &format!("configChecksum.ignoreSources.keys={keys}"),
        ];
        assert_eq!(keys_that_count(&arguments, "", &web("", pod)), expected, "{keys}");
    }
    assert_eq!(run(&["configChecksum.include.keys=x"], &web("", "{}")).codes(), ["invalid-config"]);
}

#[test]
fn the_copy_that_stays_in_the_cluster_counts() {
    let copy = |hook: &str, value| {
        let name = if hook.is_empty() {
            "a".to_owned()
        } else {
            format!("a, annotations: {{helm.sh/hook: {hook}}}")
        };
        source("ConfigMap", &name, &format!("data: {{x: {value}}}"))
    };
    let stays = checksum_of(&copy("", "stays"), ENV_FROM);
    for copies in [
        [copy("", "goes"), copy("", "stays")],
        [copy("", "stays"), copy("pre-upgrade", "goes")],
        [copy("pre-install", "goes"), copy("", "stays")],
        [copy("pre-upgrade", "stays"), copy("pre-install", "goes")],
    ] {
        assert_eq!(checksum_of(&copies.concat(), ENV_FROM), stays, "{copies:?}");
    }
    // The items of a ResourceList have no order that the deployer keeps.
    let listed = |copies: [String; 2]| {
        checksum(
            &run(&[], &resource_list(&(copies.concat() + &web("", ENV_FROM)), "")).quiet(),
            "web",
        )
    };
    assert_eq!(
        listed([copy("", "one"), copy("", "two")]),
        listed([copy("", "two"), copy("", "one")])
    );
}

const SECRET_ENV: &str = "{containers: [{name: c, envFrom: [{secretRef: {name: db}}]}]}";

fn external_secret(spec: &str) -> String {
    format!(
        "apiVersion: external-secrets.io/v1\nkind: ExternalSecret\nmetadata: {{name: db}}\nspec: {spec}\n---\n"
    )
}

#[test]
fn a_stand_in_may_spell_out_its_defaults() {
    let of = |remote: &str, target: &str| {
        let spec = format!(
            "{{data: [{{secretKey: p, remoteRef: {{key: k, {remote}}}}}], dataFrom: [{{extract: {{key: e, {remote}}}}}], {target}}}"
        );
        checksum_of(&external_secret(&spec), SECRET_ENV).unwrap()
    };
    let defaults = "conversionStrategy: Default, decodingStrategy: None, metadataPolicy: None";
    assert_eq!(
        of("", ""),
        of(defaults, "target: {template: {engineVersion: v2, mergePolicy: Replace}}")
    );
    assert_ne!(of("", ""), of("decodingStrategy: Base64", ""));
}

#[test]
fn what_a_stand_in_takes_its_templates_from_counts() {
    let made = external_secret(
        "{target: {template: {templateFrom: [{configMap: {name: a, items: [{key: x}]}}]}}}",
    );
    let key = ["secretKey.env=PATH"];
    assert_eq!(keys_that_count(&key, "", &(made.clone() + &web("", SECRET_ENV))), "x");
    let ignoring = web("annotations: {krm-annotate.dev/ignore-sources: Secret/db}", SECRET_ENV);
    assert_eq!(keys_that_count(&key, "", &(made + &ignoring)), "");

    let own_template =
        external_secret("{target: {template: {templateFrom: [{secret: {name: db}}]}}}");
    assert!(checksum_of(&own_template, SECRET_ENV).is_some());
}

#[test]
fn a_placeholder_counts_as_text_and_passes_strict() {
    let ran = |value| {
        run(
            &["strict=true"],
            &(source("Secret", "db", &format!("data: {{p: '{value}'}}")) + &web("", SECRET_ENV)),
        )
    };
    let placeholders = [
        "${DB_PASSWORD}",
        "$PASSWORD",
        "<path:kv/data/db#password>",
        "ref+vault://db#/p",
        "{{ .password }}",
    ];
    let checksums = placeholders.map(|value| checksum(&ran(value).quiet(), "web").unwrap());
    assert_eq!(std::collections::BTreeSet::from(checksums).len(), placeholders.len());
    assert_eq!(ran("not base64").codes(), ["not-base64"]);
}

#[test]
fn pods_that_reload_their_files_still_need_a_restart_for_variables() {
    let prometheus = format!(
        "apiVersion: monitoring.coreos.com/v1\nkind: Prometheus\nmetadata: {{name: main}}\nspec:\n  volumes: [{VOLUME}]\n  \
         containers: [{{name: c, env: [{{name: E, valueFrom: {{configMapKeyRef: {{name: a, key: z}}}}}}]}}]\n"
    );
    assert_eq!(keys_that_count(&[], "", &prometheus), "z");
}

#[test]
fn a_list_that_a_prefix_has_left_behind_gets_a_note() {
    let workload = web("annotations: {krm-annotate.dev/depends-on: ConfigMap/a}", "{}")
        .replace("web", "prod-web-v2");
    let codes = |name| run(&[], &(source("ConfigMap", name, "") + &workload)).codes().join(" ");
    assert_eq!(codes("prod-a-v2-gh2kmbcdtf"), "source-renamed");
    assert_eq!(codes("test-a"), "");
}

#[test]
fn both_spellings_of_the_id_of_a_selected_object_tell_that_others_are_hidden() {
    for domain in ["internal.config.k8s.io", "internal.config.kubernetes.io"] {
        let id = format!(
            "annotations: {{{domain}/kpt-resource-id: '0', krm-annotate.dev/versioned: 'true'}}"
        );
        let alone = resource_list(&source("ConfigMap", &format!("a, {id}"), "data: {x: one}"), "");
        let ran = run(&["versioned=true"], &alone);
        assert_eq!(ran.codes(), ["kpt-selectors", "not-versioned"]);
        object(&ran.ok(), "ConfigMap", "a");

        let rendered = edited(
            &web(&id, ENV_FROM),
            "    spec:",
            &format!("    metadata: {{annotations: {{{CHECKSUM}: 'v1:old'}}}}\n    spec:"),
        );
        assert_eq!(
            checksum(&run(&[], &resource_list(&rendered, "")).ok(), "web").unwrap(),
            "v1:old"
        );
    }
}

#[test]
fn ignoring_the_listed_keys_of_a_stand_in_leaves_those_that_its_controller_adds() {
    let with = |ignored: &str, nonce: &str, others: &str| {
        let spec = format!(
            "{{data: [{{secretKey: nonce, remoteRef: {{key: {nonce}}}}}], dataFrom: [{{extract: {{key: {others}}}}}]}}"
        );
        let input = format!(
            "apiVersion: external-secrets.io/v1\nkind: ExternalSecret\nmetadata: {{name: a}}\nspec: {spec}\n---\n{}",
            web("", &ENV_FROM.replace("configMapRef", "secretRef"))
        );
        let setting = format!("configChecksum.ignoreSources.keys={ignored}");
        checksum(&run(&[&setting], &input).quiet(), "web")
    };
    assert_eq!(with("nonce", "one", "one"), with("nonce", "two", "one"));
    assert_ne!(with("nonce", "one", "one"), with("nonce", "one", "two"));
    assert_eq!(with("*", "one", "one"), None);
}
