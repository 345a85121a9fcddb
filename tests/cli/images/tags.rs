//! Where a tag comes from without a lock, and where it is written.

use super::*;
use crate::support::{edited, run, run_with, settled};

const IMAGES: &str = "{images: {}}";
const SPEC: &str = "{containers: [{name: app, image: 'web:1@a'}]}";

/// An object with `fields` in flow style, in which `POD` is a pod template and `SPEC` its spec.
fn workload(api_version: &str, kind: &str, fields: &str) -> String {
    let fields = full(&fields.replace("POD", "{spec: SPEC}").replace("SPEC", SPEC));
    format!("apiVersion: {api_version}\nkind: {kind}\nmetadata:\n  name: w\n{fields}\n")
}

#[test]
fn the_reference_gives_its_own_tag() {
    let input = pod(&["web:1.10@a", "host:5000/a/web:v2@b", "host:5000/web@c", "web:3"]);
    let output = settled(IMAGES, &input);
    assert_eq!(tags(&output), "c0=web:1.10 c1=host:5000/a/web:v2");
    assert_eq!(objects(&output)[0]["spec"], objects(&input)[0]["spec"]);
    assert_history(&output, "null");
}

#[test]
fn all_covers_containers_without_a_digest() {
    let input = pod(&["web:3", "host:5000/web", "$(params.image)", "web@a"]);
    let output = settled("{images: {all: true}}", &input);
    assert_eq!(tags(&output), "c0=web:3 c1=host:5000/web:latest");
    assert_eq!(settled(IMAGES, &output), input);
}

#[test]
fn every_list_of_containers_counts_and_image_volumes_do_not() {
    let spec = "spec: {containers: [{name: a, image: 'a:1@a'}], \
        initContainers: [{name: b, image: 'b:1@b'}], \
        ephemeralContainers: [{name: c, image: 'c:1@c'}], \
        volumes: [{name: d, image: {reference: 'd:1@d'}}]}";
    assert_eq!(tags(&settled(IMAGES, &workload("v1", "Pod", spec))), "a=a:1 b=b:1 c=c:1");
}

#[test]
fn each_kind_of_pod_template_gets_the_tag_with_its_object() {
    let like_deployment = [
        ("apps/v1", "Deployment"),
        ("apps/v1", "StatefulSet"),
        ("apps/v1", "DaemonSet"),
        ("apps/v1", "ReplicaSet"),
        ("v1", "ReplicationController"),
        ("argoproj.io/v1alpha1", "Rollout"),
        ("serving.knative.dev/v1", "Service"),
        ("serving.knative.dev/v1", "Configuration"),
        ("apps.openshift.io/v1", "DeploymentConfig"),
        ("apps.kruise.io/v1alpha1", "CloneSet"),
    ];
    let others = [
        ("v1", "PodTemplate", "/template"),
        ("batch/v1", "CronJob", "/spec/jobTemplate/spec/template"),
        (
            "apps.kruise.io/v1alpha1",
            "UnitedDeployment",
            "/spec/template/cloneSetTemplate/spec/template",
        ),
    ];
    let like_deployment = like_deployment.map(|(version, kind)| (version, kind, "/spec/template"));
    for (api_version, kind, pointer) in like_deployment.into_iter().chain(others) {
        let nested = pointer[1..]
            .rsplit('/')
            .fold("POD".to_owned(), |inner, key| format!("{{{key}: {inner}}}"));
        let input = workload(api_version, kind, &nested[1..nested.len() - 1]);
        let object = &objects(&settled(IMAGES, &input))[0];
        assert_eq!(tags_on(object), "app=web:1", "{kind}");
        assert_eq!(tags_on(object.pointer(pointer).unwrap()), "app=web:1", "{kind}");
    }
}

#[test]
fn operators_get_the_tag_in_their_pod_metadata() {
    let fields = "spec: {image: 'prom:3@a', podMetadata: {labels: {a: b}}}";
    let input = workload("monitoring.coreos.com/v1", "Prometheus", fields);
    let object = &objects(&settled(IMAGES, &input))[0];
    assert_eq!(tags_on(object), "prometheus=prom:3");
    assert_eq!(tags_on(&json!({"metadata": object["spec"]["podMetadata"]})), "prometheus=prom:3");
}

#[test]
fn templates_that_must_not_change_or_have_no_metadata_are_left_alone() {
    for (api_version, kind, fields) in [
        ("batch/v1", "Job", "spec: {template: POD}"),
        ("apps.kruise.io/v1alpha1", "BroadcastJob", "spec: {template: POD}"),
        ("keda.sh/v1alpha1", "ScaledJob", "spec: {jobTargetRef: {template: POD}}"),
        (
            "serving.knative.dev/v1",
            "Service",
            "spec: {template: {metadata: {name: r}, spec: SPEC}}",
        ),
        ("tekton.dev/v1", "Task", "spec: {steps: [{name: app, image: 'web:1@a'}]}"),
    ] {
        let input = workload(api_version, kind, fields);
        let object = &objects(&settled(IMAGES, &input))[0];
        assert_eq!(tags_on(object), "app=web:1", "{kind}");
        assert_eq!(object["spec"], objects(&input)[0]["spec"], "{kind}");
    }
}

#[test]
fn a_tag_stuck_on_a_jobs_template_does_not_outrank_the_jobs_own() {
    let fields = "spec: {template: {metadata: {annotations: {image.krm-annotate.dev/app: 'web:0'}}, \
        spec: {containers: [{name: app, image: 'web:2'}]}}}";
    let lock = lock(&[("web:1", "r.io/web@a"), ("web:2", "r.io/web@a")]);
    assert_eq!(tags(&settled(&pinning(&lock), &workload("batch/v1", "Job", fields))), "app=web:2");
}

#[test]
fn containers_that_share_a_name_share_an_annotation() {
    let task = |image| format!("{{taskSpec: {{steps: [{{name: run, image: '{image}'}}]}}}}");
    let fields = format!("spec: {{tasks: [{}, {}]}}", task("web:stable"), task("web:2"));
    let lock = lock(&[("web:2", "r.io/web@a"), ("web:stable", "r.io/web@a")]);
    let output = settled(&pinning(&lock), &workload("tekton.dev/v1", "Pipeline", &fields));
    assert_eq!(tags(&output), "run=web:2, web:stable");
}

#[test]
fn kblds_annotation_gives_the_tag_in_either_form() {
    for history in [
        "- origins:\n  - resolved: {tag: '1.10', url: 'web:1.10'}\n  url: r.io/web@a\n",
        "- Metas:\n  - {Type: resolved, Tag: '1.10', URL: 'web:1.10'}\n  URL: r.io/web@a\n",
        "- {Metas: null, URL: r.io/db@b}\n- {Metas: [{Type: resolved, Tag: '1.10', URL: web}], URL: r.io/web@a}",
    ] {
        let input =
            annotated(&pod(&["r.io/web@a", "mirror.io/all@a", "r.io/web@c"]), HISTORY, history);
        let output = settled(IMAGES, &input);
        assert_eq!(tags(&output), "c0=web:1.10 c1=web:1.10", "{history}");
        assert_eq!(annotation(&objects(&output)[0], HISTORY), Some(&*full(history)));
    }
}

#[test]
fn an_unreadable_history_is_none() {
    for history in ["earlier", "null\n", "[{", "- url: [1]"] {
        let input = annotated(&pod(&["r.io/web@a"]), HISTORY, history);
        assert_eq!(settled(IMAGES, &input), input);
        assert_eq!(tags(&settled(&looking(&lock(&[("web:1", "r.io/web@a")])), &input)), "c0=web:1");
    }
}

#[test]
fn a_tag_goes_once_nothing_ties_it_to_the_digest() {
    let input = workload("apps/v1", "Deployment", "spec: {template: POD}");
    let output = settled(IMAGES, &input);
    for (old, new) in [("web:1@a", "web@b"), ("web:1@a", "web@a"), ("web:1@a", "web:2")] {
        let changed = settled(IMAGES, &edited(&output, &full(old), &full(new)));
        assert!(!changed.contains(PREFIX), "{changed}");
    }
    let renamed = settled(IMAGES, &edited(&output, "name: app", "name: main"));
    assert_eq!(tags_on(&objects(&renamed)[0]["spec"]["template"]), "main=web:1");
}

#[test]
fn one_warning_lists_the_unknown_digests_where_the_config_names_images() {
    let images: Vec<String> = (10..22).map(|number| format!("web{number}@a")).collect();
    let input = pod(&images.iter().map(String::as_str).collect::<Vec<_>>());
    let warning = run_with(IMAGES, &input).stderr;
    insta::assert_snapshot!(warning.replace(&full("@a"), "@a"));
    assert!(!run(&[], &input).codes().contains(&"tag-unknown"));
}

#[test]
fn objects_that_are_excluded_or_ignored_stay_as_they_are() {
    let input = pod(&["web:1@a"]);
    assert_eq!(run_with("{images: {exclude: [{kind: Pod}], pin: true}}", &input).quiet(), input);
    let ignored = annotated(&input, "krm-annotate.dev/ignore", "true");
    assert_eq!(run_with("{images: {pin: true}}", &ignored).quiet(), ignored);
}
