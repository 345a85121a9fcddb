//! The image that `.ci/build-image` has built, under the real kustomize and kpt.

use crate::hosts::example;
use crate::support::{Directory, Value, annotation, json, object, repository, run};

const IMAGE: &str = "localhost/krm-annotate:dev";

/// Runs a script in which both hosts use podman. Each starts a function with no network.
#[track_caller]
fn with_podman(directory: &Directory, script: &str) -> String {
    let ci = repository(".ci");
    let script = format!(
        "export PATH='{ci}/bin':$PATH CONTAINERS_CONF='{ci}/containers.conf' KPT_FN_RUNTIME=podman
         podman image exists {IMAGE} || {{ echo 'run .ci/build-image first' >&2; exit 1; }}
         {script}",
        ci = ci.display()
    );
    directory.sh(&script).ok()
}

#[test]
fn the_image_is_small_labelled_and_holds_only_what_it_needs() {
    let directory = Directory::with(&[]);
    let inspected = with_podman(&directory, &format!("podman image inspect {IMAGE}"));
    let image = &serde_json::from_str::<Value>(&inspected).unwrap()[0];
    assert!(image["Size"].as_u64().unwrap() < 8_000_000, "{}", image["Size"]);
    assert_eq!(image["Config"]["Entrypoint"], json!(["/usr/local/bin/krm-annotate"]));
    assert_eq!(image["Config"]["User"], "65534:65534");
    assert_eq!(image["Labels"]["org.opencontainers.image.version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(image["Labels"]["org.opencontainers.image.licenses"], env!("CARGO_PKG_LICENSE"));

    let list_files = format!(
        "container=$(podman create {IMAGE})
         podman export $container | tar --list | grep -v '/$' | LC_ALL=C sort
         podman rm $container >&2"
    );
    let files = with_podman(&directory, &list_files);
    assert_eq!(files, "LICENSE\netc/passwd\nusr/local/bin/krm-annotate\n");
}

#[test]
fn a_pipe_needs_no_arguments() {
    let quickstart = example("quickstart");
    let script = format!("podman run --rm -i --network none {IMAGE} < shop.yaml");
    assert_eq!(with_podman(&quickstart, &script), quickstart.read("expected.txt"));
}

#[test]
fn kpt_fn_doc_shows_the_help() {
    let shown = with_podman(&Directory::with(&[]), &format!("kpt fn doc --image {IMAGE}"));
    assert_eq!(shown.trim_end(), run(&["--help"], "").ok().trim_end());
}

#[test]
fn kpt_fn_eval_gives_the_bytes_of_the_exec_form() {
    let script = format!(
        "cp -r shop by-exec
         settings='configChecksum=true origin.repo=https://example.com/shop.git origin.ref=1.10'
         kpt fn eval by-exec --exec krm-annotate -- $settings
         kpt fn eval shop --image {IMAGE} --image-pull-policy never -- $settings
         diff -r by-exec shop; cat shop/web.yaml"
    );
    let web = with_podman(&example("kpt"), &script);
    assert!(web.contains("config-checksum") && web.contains("example.com/shop"), "{web}");
}

/// The example that turns on every transformer, with its lock and its key among the items.
#[test]
fn kustomize_runs_every_transformer_and_gives_the_bytes_of_the_exec_form() {
    let project = example("kustomize-container");
    let by_image = with_podman(&project, "kustomize build --enable-alpha-plugins shop");
    assert_every_transformer_ran(&by_image);
    assert_eq!(by_image, project.sh(". ./run.sh").ok());
}

#[test]
fn kpt_fn_render_runs_every_transformer_and_gives_the_bytes_of_the_exec_form() {
    let project = example("kustomize-container");
    let kptfile = "apiVersion: kpt.dev/v1\nkind: Kptfile\nmetadata:\n  name: shop\n\
                   pipeline:\n  mutators:\n  - configPath: annotate.yaml\n";
    project.sh("rm shop/kustomization.yaml; cp -r shop by-exec").ok();
    project.write("shop/Kptfile", &format!("{kptfile}    image: {IMAGE}\n"));
    project.write("by-exec/Kptfile", &format!("{kptfile}    exec: krm-annotate\n"));
    let script = "kpt fn render --allow-exec by-exec
                  kpt fn render --image-pull-policy never shop
                  diff -r --exclude Kptfile by-exec shop; cat shop/shop.yaml";
    assert_every_transformer_ran(&with_podman(&project, script));
}

#[track_caller]
fn assert_every_transformer_ran(manifests: &str) {
    let web = object(manifests, "Deployment", "web");
    let template = &web["spec"]["template"];
    assert_eq!(annotation(&web, "example.com/draft"), None);
    assert_eq!(annotation(&web, "example.com/team"), Some("payments"));
    assert!(annotation(&web, "config.kubernetes.io/origin").unwrap().contains("ref: v1.4.2"));
    assert_eq!(
        annotation(&web, "image.krm-annotate.dev/web"),
        Some("registry.example/shop/web:1.4.2")
    );
    let secret = &template["spec"]["containers"][0]["envFrom"][0]["secretRef"]["name"];
    let secret = object(manifests, "Secret", secret.as_str().unwrap());
    assert_eq!(annotation(&secret, "krm-annotate.dev/base-name"), Some("db"));
    assert!(annotation(template, "krm-annotate.dev/config-checksum").is_some());
    assert_eq!(annotation(&web, "krm-annotate.dev/owner"), Some("shop"));
    assert!(annotation(&web, "krm-annotate.dev/build-checksum").is_some());
}
