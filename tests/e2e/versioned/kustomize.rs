use super::*;
use crate::support::{Directory, kustomize_config};

const BUILD: &str = "kustomize build --enable-alpha-plugins --enable-exec overlay";
const AFFIXES: &str = "namePrefix: prod-\nnameSuffix: -eu\nnamespace: shop\n";
const GENERATOR: &str =
    "secretGenerator: [{name: values, literals: ['values.yaml=replicas: 1']}]\n";

/// A base with `source` and its consumers, and an overlay that runs the function.
fn project(strategy: &str, source: &str, in_base: &str, in_overlay: &str) -> Directory {
    let spec = format!(
        "{{versioned: {{strategy: {strategy}}}, configChecksum: {{}}, ownership: {{owner: shop}}}}"
    );
    Directory::with(&[
        ("base/kustomization.yaml", &format!("resources: [all.yaml]\n{in_base}")),
        ("base/all.yaml", &[source, INSTALL, DEPLOYMENT].join("---\n")),
        ("overlay/annotate.yaml", &kustomize_config(&spec)),
        (
            "overlay/kustomization.yaml",
            &format!("resources: [../base]\ntransformers: [annotate.yaml]\n{in_overlay}"),
        ),
    ])
}

/// The final output, which must come without a warning and pass `check`.
#[track_caller]
fn build(directory: &Directory) -> String {
    let output = directory.sh(BUILD).quiet();
    directory.write("output.yaml", &output);
    directory.sh("krm-annotate check --config overlay/annotate.yaml < output.yaml").ok();
    output
}

#[test]
fn nothing_dangles_and_nothing_has_two_suffixes() {
    for strategy in STRATEGIES {
        for (source, in_base) in [(SECRET, ""), ("", GENERATOR)] {
            for (in_overlay, base) in [("", "values"), (AFFIXES, "prod-values-eu")] {
                let output = build(&project(strategy, source, in_base, in_overlay));
                sole_secret(&output, base, strategy);
                assert_eq!(output.contains("kapp.k14s.io/versioned:"), strategy == "kapp");
                assert_eq!(output.contains("kapp.k14s.io/config:"), strategy == "kapp");
            }
        }
    }
}

#[test]
fn the_name_follows_what_the_overlay_merges_in() {
    let merge = |value| {
        let merged = format!(
            "secretGenerator: [{{name: values, behavior: merge, literals: [a={value}]}}]\n"
        );
        sole_secret(&build(&project("hash", "", GENERATOR, &merged)), "values", "hash")
    };
    assert_ne!(merge("one"), merge("two"));
}

#[test]
fn a_run_in_the_base_too_leaves_one_suffix() {
    for strategy in STRATEGIES {
        let directory = project(strategy, SECRET, "transformers: [annotate.yaml]\n", AFFIXES);
        directory.write("base/annotate.yaml", &directory.read("overlay/annotate.yaml"));
        let once = build(&project(strategy, SECRET, "", AFFIXES));
        assert_eq!(
            sole_secret(&build(&directory), "prod-values-eu", strategy),
            sole_secret(&once, "prod-values-eu", strategy)
        );
    }
}

#[test]
fn one_base_under_two_prefixes_keeps_its_copies_apart() {
    for strategy in STRATEGIES {
        let directory = project(strategy, "", GENERATOR, "");
        directory.edit("overlay/kustomization.yaml", "../base", "../a, ../b");
        for prefix in ["a", "b"] {
            let text = format!("resources: [../base]\nnamePrefix: {prefix}-\n");
            directory.write(format!("{prefix}/kustomization.yaml"), &text);
        }
        let output = build(&directory);
        let names = secrets(&output);
        assert!(names[0].starts_with("a-values") && names[1].starts_with("b-values"), "{names:?}");
        assert_eq!(references(&output), [&names[..]; 3].concat());
    }
}

/// kustomize itself rewrites no reference to a Secret that a controller makes.
#[test]
fn stand_ins_are_followed_through_a_prefix() {
    let sealed = "\
apiVersion: bitnami.com/v1alpha1
kind: SealedSecret
metadata:
  name: values
  annotations: {sealedsecrets.bitnami.com/cluster-wide: 'true'}
spec:
  encryptedData: {values.yaml: AgBy3i}
  template: {metadata: {name: values}}
";
    let external = "\
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: values}
spec:
  dataFrom: [{extract: {key: shop}}]
";
    let targeted = format!("{external}  target: {{name: values}}\n");
    for (source, base) in
        [(sealed, "prod-values-eu"), (external, "prod-values-eu"), (&targeted, "values")]
    {
        let output = build(&project("hash", source, "", AFFIXES));
        sole_secret(&output, base, "hash");
        assert!(!output.contains(" name: values\n"), "{output}");
    }
}

#[test]
fn a_job_does_not_hold_back_a_source_that_kustomize_renames_anyway() {
    let job = DEPLOYMENT.replace("apps/v1", "batch/v1").replace("Deployment", "Job");
    sole_secret(&build(&project("hash", &job, GENERATOR, AFFIXES)), "prod-values-eu", "hash");
}

#[test]
fn a_refused_or_excluded_source_keeps_the_name_from_kustomize_and_nothing_dangles() {
    let ignored = "apiVersion: v1\nkind: Pod\nmetadata: {name: p, annotations: {krm-annotate.dev/ignore: 'true'}}\n\
                   spec: {volumes: [{name: v, secret: {secretName: values}}]}\n";
    let directory = project("hash", ignored, GENERATOR, AFFIXES);
    let ran = directory.sh(BUILD);
    assert_eq!(ran.codes(), ["not-versioned"]);
    let refused = ran.ok();
    let name = sole_secret(&refused, "prod-values-eu", "hash");
    directory.edit("overlay/annotate.yaml", "strategy: hash", "exclude: [{kind: Secret}]");
    assert_eq!(sole_secret(&build(&directory), "prod-values-eu", "hash"), name);
    directory.edit("overlay/kustomization.yaml", "transformers: [annotate.yaml]\n", "");
    assert_eq!(secrets(&directory.sh(BUILD).quiet()), [name]);
}
