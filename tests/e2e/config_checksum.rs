//! `configChecksum` under the real kustomize and kpt, and on a real API server.

use crate::cluster::Cluster;
use crate::support::*;

const BUILD: &str = "kustomize build --enable-alpha-plugins --enable-exec";

fn shop() -> String {
    read(repository("examples/quickstart/shop.yaml"))
}

#[test]
fn kustomize_gives_the_checksums_of_its_own_final_output() {
    let workloads = shop().splitn(3, "---\n").last().unwrap().replace(
        "name: worker\nspec",
        "name: worker\n  annotations: {krm-annotate.dev/depends-on: ConfigMap/extra}\nspec",
    );
    let long = "p".repeat(100);
    let base = format!(
        "resources: [workloads.yaml, settings.yaml]\nsecretGenerator: [{{name: db, literals: [password={long}]}}]\n\
         configMapGenerator: [{{name: extra, literals: [a=b]}}]\n"
    );
    let patch = "patches: [{patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: b-settings}, data: {currency: USD}}'}]";
    let directory = Directory::with(&[
        ("base/workloads.yaml", &workloads),
        ("base/settings.yaml", shop().split("---\n").next().unwrap()),
        ("base/kustomization.yaml", &base),
        ("a/kustomization.yaml", "resources: [../base]\nnamePrefix: a-\n"),
        ("b/kustomization.yaml", "resources: [../base]\nnamePrefix: b-\n"),
        ("prod/fn.yaml", &kustomize_config("{configChecksum: {}}")),
        (
            "prod/kustomization.yaml",
            &format!(
                "resources: [../a, ../b]\nnamespace: shop\nnameSuffix: -prod\n{patch}\ntransformers: [fn.yaml]\n"
            ),
        ),
    ]);
    let output = directory.sh(&format!("{BUILD} prod")).quiet();
    let of = |name| checksum(&output, name).unwrap();
    assert_ne!(of("a-web-prod"), of("b-web-prod"), "the patch reaches only b");
    assert_eq!(of("a-worker-prod"), of("b-worker-prod"), "workers do not read the patched key");
    assert!(output.contains("depends-on: ConfigMap/b-extra-prod\n"));

    // A plain stream of the final output, with all checksums made anew.
    assert_eq!(
        objects(
            &run(&["configChecksum=true"], &run(&["remove.keys=*checksum"], &output).quiet())
                .quiet()
        ),
        objects(&output)
    );
    directory.edit("prod/kustomization.yaml", "transformers: [fn.yaml]\n", "");
    let bare =
        |text: &str| objects(text).into_iter().map(oracle::without_annotations).collect::<Vec<_>>();
    assert_eq!(bare(&output), bare(&directory.sh(&format!("{BUILD} prod")).quiet()));
}

#[test]
fn a_name_that_is_both_present_and_previous_goes_where_kustomize_sends_it() {
    let web = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n\
               spec: {template: {spec: {volumes: [{name: v, configMap: {name: settings}}]}}}\n";
    let generator =
        |value| format!("configMapGenerator: [{{name: settings, literals: [k={value}]}}]\n");
    let directory = Directory::with(&[
        ("a/web.yaml", web),
        (
            "a/kustomization.yaml",
            &format!("resources: [web.yaml]\nnamePrefix: a-\n{}", generator("inner")),
        ),
        ("own/kustomization.yaml", &generator("outer")),
        ("web.yaml", web),
        ("fn.yaml", &kustomize_config("{configChecksum: {}}")),
        ("kustomization.yaml", "resources: [a, own, web.yaml]\ntransformers: [fn.yaml]\n"),
    ]);
    let output = directory.sh(&format!("{BUILD} .")).quiet();
    assert_ne!(checksum(&output, "web"), checksum(&output, "a-web"));
    assert_eq!(run(&["configChecksum=true"], &output).quiet(), output);
}

#[test]
fn no_namespace_is_the_default_one_where_kustomize_makes_the_link() {
    let web = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n\
               spec: {template: {spec: {volumes: [{name: v, configMap: {name: c}}]}}}\n";
    let generators = "[{name: c, namespace: default, literals: [k=a]}, {name: c, namespace: x, literals: [k=b]}]";
    let directory = Directory::with(&[
        ("web.yaml", web),
        ("fn.yaml", &kustomize_config("{configChecksum: {}}")),
        (
            "kustomization.yaml",
            &format!(
                "resources: [web.yaml]\nconfigMapGenerator: {generators}\ntransformers: [fn.yaml]\n"
            ),
        ),
    ]);
    let output = directory.sh(&format!("{BUILD} .")).quiet();
    assert!(checksum(&output, "web").is_some());
    run(&["check"], &output).quiet();

    directory.edit("kustomization.yaml", "namespace: default", "namespace: z");
    let ran = directory.sh(&format!("{BUILD} ."));
    assert!(ran.stderr.contains("[source-elsewhere]"), "{ran:?}");
    assert_eq!(checksum(&ran.ok(), "web"), None);
}

const KPT_APP: &str = "# The storefront.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations: &notes
    team: payments
spec:
  replicas: 2 # kpt-set: ${replicas}
  selector:
    matchLabels: &labels {app: web}
  template:
    metadata:
      labels: *labels
      annotations: *notes
    spec:
      containers:
      - name: web # the only one
        image: 'web:1'
        envFrom:
        - configMapRef: {name: settings}
        - secretRef: {name: db}
";

#[test]
fn kpt_renders_in_place_and_all_hosts_agree() {
    let kptfile = |name, config| {
        format!(
            "apiVersion: kpt.dev/v1\nkind: Kptfile\nmetadata:\n  name: {name}\npipeline:\n  mutators:\n  - exec: krm-annotate\n    {config}\n"
        )
    };
    // Scalars that the hosts spell in different ways.
    let sources = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n  mode: \"yes\" # kpt-set: ${mode}\n  \
                   text: |\n    one\n\n      two\n  odd: \"a\\Lb \\U0001F600\\nc\\P\"\n  quoted: \"a\\Lb\"\n  merge: \"<<\"\n---\n\
                   apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\nstringData:\n  password: hunter2\n";
    let directory = Directory::with(&[
        ("pkg/Kptfile", &kptfile("shop", "configPath: fn.yaml")),
        ("pkg/fn.yaml", &config("{configChecksum: {}}")),
        ("pkg/app.yaml", KPT_APP),
        ("pkg/sub/Kptfile", &kptfile("sub", "configMap: {configChecksum: \"true\"}")),
        ("pkg/sub/sources.yaml", sources),
        ("build/all.yaml", &format!("{KPT_APP}---\n{sources}")),
        ("build/fn.yaml", &kustomize_config("{configChecksum: {}}")),
        (
            "build/kustomization.yaml",
            "resources: [all.yaml]\nnamePrefix: x-\ntransformers: [fn.yaml]\n",
        ),
    ]);
    let expected = checksum(&directory.sh("krm-annotate < build/all.yaml").quiet(), "web").unwrap();
    assert_eq!(
        checksum(&directory.sh(&format!("{BUILD} build")).quiet(), "x-web").as_ref(),
        Some(&expected)
    );

    let rendered = edited(
        KPT_APP,
        "annotations: *notes\n",
        &format!("annotations:\n        team: payments\n        {CHECKSUM}: {expected}\n"),
    );
    for _ in 0..2 {
        directory.sh("kpt fn render --allow-exec pkg").ok();
        assert_eq!(directory.read("pkg/app.yaml"), rendered);
        assert_eq!(documents(&directory.read("pkg/sub/sources.yaml")), documents(sources));
        assert_eq!(directory.read("pkg/fn.yaml"), config("{configChecksum: {}}"));
    }

    directory.edit("pkg/fn.yaml", "configChecksum", "configChecksun");
    let failed = directory.sh("kpt fn render --allow-exec pkg");
    assert!(failed.status != 0 && failed.stderr.contains("[invalid-config]"), "{failed:?}");
    assert_eq!(directory.read("pkg/app.yaml"), rendered);
}

#[test]
fn pods_roll_when_and_only_when_what_they_consume_changes() {
    let job = "---\napiVersion: batch/v1\nkind: Job\nmetadata: {name: migrate}\nspec:\n  template:\n    spec:\n      restartPolicy: Never\n      \
               containers: [{name: c, image: 'migrate:1@sha256:4bcff63911fcb4448bd4fdacec207030997caf25e9bea4045fa6c8c44de311d1', envFrom: [{configMapRef: {name: settings}}]}]\n";
    let cluster = Cluster::start();
    cluster.apply(job);
    let mut manifests = shop() + job;
    let mut expected: Vec<&str> = Vec::new();
    for (old, new, rolled) in [
        ("", "", &["web", "worker"][..]),
        ("  name: settings\ndata", "  name: settings\n  labels: {version: '2'}\ndata", &[]),
        ("  password: correct-horse", "  password: correct-horse\n  unused: x", &[]),
        ("currency: EUR", "currency: USD", &["web"]),
        ("correct-horse", "battery-staple", &["web", "worker"]),
    ] {
        manifests = edited(&manifests, old, new);
        let arguments = [
            "configChecksum=true",
            "images=true",
            "set.annotations.team=payments",
            "set.podTemplates=true",
        ];
        cluster.apply(&run(&arguments, &manifests).quiet());
        expected.extend(rolled);
        expected.sort_unstable();
        let owners = cluster.replica_set_owners();
        assert_eq!(
            owners.iter().map(String::as_str).collect::<Vec<_>>(),
            expected,
            "after {new:?}"
        );
    }
}
