//! `stale`. What it lists gets deleted, so most of these tests are about what it must not list.

mod dumps;
mod faults;
mod in_use;
mod mentions;

use insta::assert_snapshot;

use crate::support::*;

const NOTHING: &str = "No stale objects.\n";

/// An object with no marks, from `apiVersion Kind namespace/name`.
fn plain(description: &str) -> Value {
    let words: Vec<&str> = description.split(' ').collect();
    let metadata = match words[2].split_once('/') {
        Some((namespace, name)) => json!({"name": name, "namespace": namespace}),
        None => json!({"name": words[2]}),
    };
    json!({"apiVersion": words[0], "kind": words[1], "metadata": metadata})
}

fn owned_by(owner: &str, description: &str) -> Value {
    let output = run(&[&format!("ownership.owner={owner}")], &plain(description).to_string());
    objects(&output.ok()).remove(0)
}

fn ours(description: &str) -> Value {
    owned_by("shop", description)
}

/// Sets the field at `path`.
fn with(mut object: Value, path: &[&str], value: Value) -> Value {
    *path.iter().fold(&mut object, |place, key| &mut place[key]) = value;
    object
}

fn annotated(object: Value, key: &str, value: &str) -> Value {
    with(object, &["metadata", "annotations", key], json!(value))
}

fn list(items: &[Value]) -> String {
    json!({"apiVersion": "v1", "items": items, "kind": "List"}).to_string()
}

fn stale_in(arguments: &[&str], build: &str, dump: &str) -> Ran {
    let directory = Directory::with(&[("live.yaml", dump)]);
    let mut command = command(BINARY);
    command.args(["stale", "--live", "live.yaml"]).args(arguments);
    execute(command.current_dir(directory.path()), build)
}

fn stale(arguments: &[&str], build: &[Value], live: &[Value]) -> Ran {
    stale_in(arguments, &list(build), &list(live))
}

fn build() -> [Value; 1] {
    [ours("v1 Service prod/web")]
}

/// The one line of a run that failed with this code, and printed no list.
#[track_caller]
fn failure(ran: Ran, code: &str) -> String {
    assert_eq!((ran.status, ran.codes(), &*ran.stdout), (1, vec![code], ""), "{}", ran.stderr);
    ran.stderr
}

#[test]
fn dropped_objects_are_listed_in_order_and_once() {
    let live =
        ["v1 Service prod/web", "v1 Service prod/1e3", "apps/v1 Deployment prod/web"].map(ours);
    let live = [&live[..], &live[..]].concat();
    assert_eq!(stale(&[], &build(), &live).quiet(), "Deployment prod/web\nService prod/1e3\n");
    let stubs = documents(&stale(&["-o", "yaml"], &build(), &live).quiet());
    assert_eq!(stubs, ["apps/v1 Deployment prod/web", "v1 Service prod/1e3"].map(plain));
}

#[test]
fn a_name_that_is_escaped_reads_back_as_it_was() {
    let name = "v1 Secret prod/a##[error]b";
    let stubs = stale(&["-o", "yaml"], &build(), &[ours(name)]).quiet();
    assert!(!stubs.contains("##["), "{stubs}");
    assert_eq!(documents(&stubs), [plain(name)]);
}

#[test]
fn with_nothing_stale_the_yaml_is_empty() {
    assert_eq!(stale(&[], &build(), &[]).quiet(), NOTHING);
    assert_eq!(stale(&["-o", "yaml"], &build(), &build()).quiet(), "");
}

#[test]
fn what_is_not_ours_to_judge_is_never_listed() {
    let old = || ours("v1 Secret prod/old");
    let controller = json!([{"kind": "Database", "name": "db", "controller": true}]);
    for live in [
        plain("v1 Secret prod/old"),
        owned_by("billing", "v1 Secret prod/old"),
        owned_by("shop:eu", "v1 Secret prod/old"),
        ours("v1 Secret staging/old"),
        annotated(plain("v1 Secret prod/old"), "krm-annotate.dev/owner", "shop"),
        annotated(old(), "krm-annotate.dev/owner", "billing"),
        // Copies, and an object that a controller has adopted.
        with(old(), &["metadata", "name"], json!("old-copy")),
        with(old(), &["kind"], json!("ConfigMap")),
        with(old(), &["apiVersion"], json!("example.com/v1")),
        with(ours("v1 Secret staging/old"), &["metadata", "namespace"], json!("prod")),
        with(old(), &["metadata", "ownerReferences"], controller),
    ] {
        assert_eq!(
            stale(&["--all"], &build(), std::slice::from_ref(&live)).quiet(),
            NOTHING,
            "{live}"
        );
    }
}

#[test]
fn what_is_dangerous_to_delete_is_listed_only_with_all() {
    let old = || ours("v1 Secret prod/old");
    for live in [
        ours("v1 Namespace old"),
        ours("v1 PersistentVolume old"),
        ours("v1 PersistentVolumeClaim prod/old"),
        ours("snapshot.storage.k8s.io/v1 VolumeSnapshot prod/old"),
        ours("apiextensions.k8s.io/v1 CustomResourceDefinition olds.example.com"),
        ours("rbac.authorization.k8s.io/v1 ClusterRole shop:old"),
        // kustomize puts its namespace on any kind that it does not know.
        with(
            ours("cert-manager.io/v1 ClusterIssuer prod/old"),
            &["metadata", "namespace"],
            json!(null),
        ),
        annotated(old(), "helm.sh/resource-policy", "keep"),
        annotated(old(), "kustomize.toolkit.fluxcd.io/ssa", "Ignore"),
        annotated(old(), "helm.sh/hook", "pre-install"),
        annotated(old(), "argocd.argoproj.io/sync-options", "Validate=false,Prune=false"),
        annotated(old(), "argocd.argoproj.io/sync-options", "Prune=confirm"),
        annotated(old(), "kapp.k14s.io/delete-strategy", "orphan"),
        annotated(old(), "cli-utils.sigs.k8s.io/on-remove", "keep"),
        annotated(old(), "krm-annotate.dev/ignore", "true"),
        annotated(old(), "config.kubernetes.io/local-config", "true"),
        with(
            old(),
            &["metadata", "labels", "kustomize.toolkit.fluxcd.io/prune"],
            json!("disabled"),
        ),
        with(old(), &["metadata", "ownerReferences"], json!([{"kind": "Cluster", "name": "a"}])),
    ] {
        let live = [live];
        assert_eq!(stale(&[], &build(), &live).quiet(), NOTHING, "{live:?}");
        assert!(stale(&["--all"], &build(), &live).quiet().contains("old"), "{live:?}");
    }
}

#[test]
fn an_object_in_the_build_is_current_in_any_form() {
    let kept = || plain("v1 ConfigMap prod/kept");
    let generated = annotated(kept(), "internal.config.kubernetes.io/needsHashSuffix", "enabled");
    for (built, live) in [
        (plain("autoscaling/v1 Scaler prod/kept"), "autoscaling/v2 Scaler prod/kept"),
        (annotated(kept(), "krm-annotate.dev/ignore", "true"), "v1 ConfigMap prod/kept"),
        (generated, "v1 ConfigMap prod/kept-bdg947hgcc"),
        (
            plain("cert-manager.io/v1 ClusterIssuer prod/kept"),
            "cert-manager.io/v1 ClusterIssuer kept",
        ),
        (plain("cert-manager.io/v1 ClusterIssuer kept"), "cert-manager.io/v1 ClusterIssuer kept"),
    ] {
        let [web] = build();
        assert_eq!(stale(&["--all"], &[web, built], &[ours(live)]).quiet(), NOTHING, "{live}");
    }
}

#[test]
fn a_namespace_chosen_at_apply_time_must_be_given() {
    let applied = |name, namespace| {
        let object = ours(&format!("v1 Secret {name}"));
        with(object, &["metadata", "namespace"], json!(namespace))
    };
    let build = [ours("v1 Secret kept"), ours("v1 Service edge/web")];
    // The one in `edge` is a copy that a replicator keeps.
    let live = [
        applied("kept", "prod"),
        applied("kept", "edge"),
        applied("old", "prod"),
        applied("old", "dev"),
    ];
    failure(stale(&[], &build, &live), "unknown-namespace");
    assert_eq!(stale(&["namespace=prod"], &build, &live).quiet(), "Secret prod/old\n");
}

#[test]
fn the_config_stands_in_for_a_render() {
    let arguments = ["ownership.owner=shop", "versioned=true"];
    let source = annotated(plain("v1 ConfigMap prod/a"), "krm-annotate.dev/versioned", "true");
    let holding = |value| with(source.clone(), &["data", "key"], json!(value));
    let [old, new] =
        ["old", "new"].map(|it| objects(&run(&arguments, &holding(it).to_string()).ok()));
    let listed = stale(&arguments, &[holding("new")], &[&old[..], &new[..]].concat()).quiet();
    assert_eq!(
        listed,
        format!("ConfigMap prod/{}\n", old[0]["metadata"]["name"].as_str().unwrap())
    );
}

#[test]
fn excluded_objects_do_not_widen_the_search() {
    let config = config("{ownership: {owner: shop, exclude: [{namespace: staging}]}}");
    let directory = Directory::with(&[("config.yaml", &config)]);
    let config = directory.path().join("config.yaml");
    let build = ["v1 Service prod/web", "v1 Service staging/proxy"].map(plain);
    let live = ["v1 Secret prod/old", "v1 Secret staging/theirs"].map(ours);
    assert_eq!(
        stale(&["--config", config.to_str().unwrap()], &build, &live).quiet(),
        "Secret prod/old\n"
    );
}

#[test]
fn a_build_speaks_for_one_owner() {
    let mixed = [ours("v1 Service prod/web"), owned_by("billing", "v1 Service prod/copied")];
    let live = [ours("v1 Secret prod/old"), owned_by("billing", "v1 Secret prod/theirs")];
    let several = failure(stale(&[], &mixed, &live), "unknown-owner");
    assert_eq!(stale(&["ownership.owner=shop"], &mixed, &live).quiet(), "Secret prod/old\n");
    let other = failure(stale(&["ownership.owner=billing"], &build(), &live), "unknown-owner");
    assert_snapshot!(several + &other);
}

#[test]
fn a_build_that_would_make_everything_look_stale_is_refused() {
    let [web] = build();
    let narrowed = annotated(web, "internal.config.k8s.io/kpt-resource-id", "0");
    for (build, code) in [
        (String::new(), "empty-input"),
        (list(&[]), "no-objects"),
        ("Error: no such overlay\n".to_owned(), "no-objects"),
        (plain("v1 Service prod/web").to_string(), "unknown-owner"),
        (narrowed.to_string(), "partial-build"),
    ] {
        let ran = stale_in(&["-o", "yaml"], &build, &list(&[ours("v1 Secret prod/old")]));
        failure(ran, code);
    }
}

#[test]
fn the_build_checksum_shows_a_build_that_is_cut_short() {
    let render = |names: &[&str]| {
        let input: Vec<_> =
            names.iter().map(|name| plain(&format!("v1 Secret prod/{name}"))).collect();
        objects(&run(&["ownership.owner=shop", "buildChecksum=true"], &list(&input)).ok())
    };
    let whole = render(&["a", "b"]);
    let live = [whole.clone(), render(&["old"])].concat();
    let ran = stale(&[], &whole[..1], &live);
    assert_eq!(ran.codes(), ["same-build"]);
    assert_eq!(ran.ok(), "Secret prod/old\n");
}

#[test]
fn what_another_release_has_taken_over_is_spared() {
    let mut warnings = String::new();
    for (place, key, ours_is, theirs) in [
        ("annotations", "meta.helm.sh/release-name", "shop", "other"),
        ("annotations", "argocd.argoproj.io/tracking-id", "shop:/Service:prod/web", "other:/a:b/c"),
        ("annotations", "config.k8s.io/owning-inventory", "1", "2"),
        ("labels", "kustomize.toolkit.fluxcd.io/name", "shop", "other"),
        ("labels", "kapp.k14s.io/app", "1", "2"),
        ("labels", "applyset.kubernetes.io/part-of", "a", "b"),
    ] {
        let claimed = |name, value: &str| with(ours(name), &["metadata", place, key], json!(value));
        let live = [
            claimed("v1 Service prod/web", ours_is),
            claimed("v1 Secret prod/old", &ours_is.replace("web", "old")),
            claimed("v1 Secret prod/moved", theirs),
        ];
        let ran = stale(&["--all"], &build(), &live);
        assert_eq!(ran.stdout, "Secret prod/old\n");
        warnings += &ran.stderr;
    }
    assert_snapshot!(warnings);
}

#[test]
fn warnings_fail_under_strict_unless_they_are_allowed() {
    let user = with(plain("example.com/v1 Widget prod/w"), &["spec", "login"], json!("old"));
    let live = [ours("v1 Secret prod/old"), user];
    failure(stale(&["strict=true"], &build(), &live), "still-in-use");
    assert_eq!(stale(&["strict=true", "allow=still-in-use"], &build(), &live).quiet(), NOTHING);

    let token = with(ours("v1 Secret prod/a"), &["type"], json!("bootstrap.kubernetes.io/token"));
    let refused = [annotated(token, "krm-annotate.dev/versioned", "true")];
    assert_eq!(stale(&["versioned=true"], &refused, &[]).codes(), ["not-versioned"]);
    failure(stale(&["versioned=true", "strict=true"], &refused, &[]), "not-versioned");
}
