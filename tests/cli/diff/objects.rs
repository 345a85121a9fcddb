//! Which objects are one, and where those go that have no pod template.

use insta::assert_snapshot;

use super::{OLD, diff, findings, findings_after, rendered, with};
use crate::support::{documents, json};

/// An object named `app`.
fn object(kind: &str, fields: &str) -> String {
    let (api_version, kind) = kind.split_once(' ').unwrap();
    format!("---\n{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: app}}, {fields}}}\n")
}

/// The findings, one on each line, once each `one` in `old` has become `two`.
fn after_edit(old: &str) -> String {
    findings(&rendered(old), &rendered(&old.replace("one", "two"))).join("\n")
}

const RELEASE: &str = "helm.toolkit.fluxcd.io/v2 HelmRelease";
const TEMPLATE: &str = "template: {metadata: {}, spec: {containers: [{name: a, image: 'a:one'}]}}";

#[test]
fn a_controller_may_restart_pods_for_a_custom_resource() {
    let all = [
        object(RELEASE, "spec: {values: {image: {tag: one}, log: one}}"),
        object(
            "argoproj.io/v1alpha1 Application",
            r#"spec: {source: {targetRevision: one, helm: {values: "image: {tag: one}\nlog: one"}}}"#,
        ),
        object("postgresql.cnpg.io/v1 Cluster", "spec: {imageName: 'postgresql:one'}"),
        object("monitoring.coreos.com/v1 Prometheus", "spec: {retention: one}"),
        object("example.com/v1 Widget", &format!("spec: {{{TEMPLATE}}}")),
    ];
    assert_snapshot!(after_edit(&all.concat()), @r"
    mayRoll app: spec.source.helm.values.image.tag changed from one to two | spec.source.targetRevision changed from one to two | spec.source.helm.values.log changed
    mayRoll app: spec.imageName changed from postgresql:one to postgresql:two
    mayRoll app: spec.values.image.tag changed from one to two | spec.values.log changed
    mayRoll app: spec.retention changed
    mayRoll app: image of container a changed from a:one to a:two
    ");
}

#[test]
fn what_the_table_knows_to_be_harmless_is_another_change() {
    let template = TEMPLATE.replace("one", "1");
    let all = [
        object("argoproj.io/v1alpha1 Rollout", &format!("spec: {{strategy: one, {template}}}")),
        object("example.com/v1 Widget", "status: {phase: one}"),
        object("gateway.networking.k8s.io/v1 HTTPRoute", "spec: {hostnames: [one]}"),
        object("networking.k8s.io/v1 Ingress", "spec: {ingressClassName: one}"),
    ];
    assert_snapshot!(after_edit(&all.concat()), @r"
    other app: spec.hostnames[0] changed
    other app: spec.ingressClassName changed
    other app: spec.strategy changed
    other app: status.phase changed
    ");
}

#[test]
fn a_release_follows_its_values_and_its_chart() {
    let spec = "spec: {chartRef: {kind: OCIRepository, name: app}, valuesFrom: [{kind: ConfigMap, name: app}]}";
    let release = object(RELEASE, spec);
    let values = object("v1 ConfigMap", "data: {values.yaml: one}");
    assert_snapshot!(after_edit(&(release.clone() + &values)), @"mayRoll app: key values.yaml of ConfigMap app changed");
    let chart = object("source.toolkit.fluxcd.io/v1 OCIRepository", "spec: {ref: {tag: one}}");
    assert_snapshot!(after_edit(&(release.clone() + &chart)), @r"
    mayRoll app: it takes what it runs from OCIRepository app, which changed
    mayRoll app: spec.ref.tag changed from one to two
    ");

    let generated = |hash: &str, value| {
        let values = values.replace("name: app", hash).replace("one", value);
        release.replace("name: app}]", &format!("{hash}}}]")) + &values
    };
    let (old, new) =
        (generated("name: app-bbbbbbbbbb", "1a"), generated("name: app-cccccccccc", "2a"));
    assert_snapshot!(findings(&old, &new).join("\n"), @"mayRoll app: key values.yaml of ConfigMap app changed | versioned ConfigMap app-bbbbbbbbbb is now app-cccccccccc");
}

#[test]
fn a_rollout_follows_the_workload_that_it_refers_to() {
    let rollout = "spec: {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}}";
    let old = OLD.to_owned() + &object("argoproj.io/v1alpha1 Rollout", rollout);
    assert_snapshot!(findings(&old, &with(&old, &[("web:1.0", "web:2")])).join("\n"), @r"
    rollouts web: image of container web changed from shop/web:1.0 to shop/web:2
    rollouts app: it takes what it runs from Deployment web, which changed
    ");
}

#[test]
fn a_reference_that_no_rule_describes_counts_and_a_mention_is_a_hint() {
    let secret = object("v1 Secret", "stringData: {a: one}");
    let widget = |spec| secret.clone() + &object("example.com/v1 Widget", spec);
    assert_snapshot!(after_edit(&widget("spec: {tls: {secretName: app}}")), @"mayRoll app: key a of Secret app changed");
    assert_snapshot!(after_edit(&widget("spec: {login: app}")), @"noRollout app: key a of Secret app changed | no workload in the render consumes this | Widget app may mean it at spec.login");
    let ingress = object("networking.k8s.io/v1 Ingress", "spec: {tls: [{secretName: app}]}");
    assert_snapshot!(after_edit(&(secret + &ingress)), @"noRollout app: key a of Secret app changed | no workload in the render consumes this | Ingress app names it at spec.tls[0].secretName");
}

#[test]
fn only_images_versions_and_counts_are_shown_and_without_credentials() {
    let values = "image: 'robot:pw-one@registry.example/a:one', chart: {version: one}, replicaCount: one, \
                  proxy: {image: 'robot:one@registry.example/a:1'}, conversion: one, \
                  env: {APP_VERSION: one}, auth: {tag: one}, secretVersion: one, \
                  extraEnvs: {TAG: one}, APIKey: {version: one}, users: [{name: 'db://u:pw@host', a: one}], \
                  parameters: [{name: image.tag, value: one}, {name: auth.tag, value: one}]";
    let release = object(RELEASE, &format!("spec: {{values: {{{values}}}}}"));
    assert_snapshot!(after_edit(&release).replace(" | ", "\n"), @r"
    mayRoll app: spec.values.chart.version changed from one to two
    spec.values.image changed from registry.example/a:one to registry.example/a:two
    spec.values.parameters[image.tag].value changed from one to two
    spec.values.proxy.image changed only in the credentials for registry.example/a:1
    spec.values.replicaCount changed from one to two
    spec.values.APIKey.version changed
    spec.values.auth.tag changed
    spec.values.conversion changed
    spec.values.env.APP_VERSION changed
    spec.values.extraEnvs.TAG changed
    spec.values.parameters[auth.tag].value changed
    spec.values.secretVersion changed
    spec.values.users[db://host].a changed
    ");
    assert_snapshot!(findings_after(&[("shop/web", "robot:S3CRET@shop/web")]).join("\n"), @"rollouts web: image of container web changed only in the credentials for shop/web:1.0");
}

#[test]
fn annotations_may_restart_pods_where_the_controller_copies_them() {
    let collector = object("opentelemetry.io/v1beta1 OpenTelemetryCollector", "spec: {}");
    let annotated = with(&collector, &[("app}", "app, annotations: {a: one}}")]);
    assert_eq!(after_edit(&annotated), "mayRoll app: metadata.annotations.a changed");
}

#[test]
fn text_names_a_removed_object_that_takes_an_application_or_data_with_it() {
    let gone = [RELEASE, "v1 PersistentVolumeClaim", "v1 Service"].map(|it| object(it, "spec: {}"));
    assert_snapshot!(diff(&(OLD.to_owned() + &gone.concat()), OLD, &[]).quiet(), @r"
    No workload will roll
    
    Other changes
      removed 1 HelmRelease, 1 PersistentVolumeClaim, 1 Service
      among the removed:
        HelmRelease app, PersistentVolumeClaim app
    ");
}

#[test]
fn replicas_are_scaled() {
    let scaled = |old, new| {
        findings(&with(OLD, &[("replicas: 2", old)]), &with(OLD, &[("replicas: 2", new)]))
            .join("\n")
    };
    assert_snapshot!(scaled("replicas: 6", "replicas: 0"), @"scaled web: replicas changed from 6 to 0");
    assert_snapshot!(scaled("replicas: 6", ""), @"scaled web: replicas was removed, so kubectl apply takes it from 6 to 1");
    assert_snapshot!(scaled("", "replicas: 6"), @"scaled web: replicas was set to 6");
    assert_snapshot!(scaled("replicas: 1", ""), @"other web: spec.replicas was removed, which the server stores the same");
}

#[test]
fn an_object_that_comes_to_state_its_namespace_is_the_same_one() {
    let stated = |text: &str, namespace| {
        let mut all = documents(text);
        all.iter_mut().for_each(|object| object["metadata"]["namespace"] = json!(namespace));
        json!({"apiVersion": "v1", "kind": "List", "items": all}).to_string()
    };
    let new = rendered(&stated(&with(OLD, &[("EUR", "USD")]), "shop"));
    let found = findings(&rendered(OLD), &new);
    assert_eq!(found[0], "rollouts web: key currency of ConfigMap settings changed");
    assert!(
        found[1..].iter().all(|line| line.ends_with(": metadata.namespace was added")),
        "{found:?}"
    );

    let agent = OLD.rsplit("---\n").next().unwrap();
    let (eu, us) = (stated(agent, "eu"), stated(agent, "us"));
    assert_eq!(findings(&eu, &us), ["added agent: ", "removed agent: "]);
    let ambiguous = ["added agent: ", "added agent: ", "removed agent: "];
    assert_eq!(findings(agent, &format!("{eu}\n---\n{us}")), ambiguous);
}

#[test]
fn of_repeated_objects_the_last_counts_and_an_earlier_change_is_an_error() {
    let newer = &with(OLD, &[("web:1.0", "web:2")]);
    let joined = |first: &str, second: &str| format!("{first}---\n{second}");
    let rollout = findings(OLD, newer);
    assert_eq!(findings(&joined(OLD, OLD), &joined(OLD, newer)), rollout);
    assert_eq!(findings(&joined(OLD, OLD), &joined(newer, newer)), rollout);
    let refused = diff(&joined(OLD, OLD), &joined(newer, OLD), &[]);
    assert_eq!((refused.status, refused.codes()), (2, vec!["joined-builds"]));

    let config = object("v1 ConfigMap", "data: {a: b}");
    let hook = with(&config, &[("app}", "app, annotations: {helm.sh/hook: one}}")]);
    assert_snapshot!(after_edit(&(config.clone() + &hook)), @"other app: its copy that is a hook changed");
    assert_snapshot!(findings(&config, &config.repeat(2)).join("\n"), @"other app: its number of copies went from 1 to 2; only the last counts");
}

#[test]
fn an_object_with_a_generated_name_goes_by_its_start() {
    let job = object("batch/v1 Job", &format!("spec: {{{TEMPLATE}}}"));
    let job = with(&job, &[("name: app", "generateName: migrate-")]);
    assert_snapshot!(after_edit(&(job.replace("one", "1") + &job)), @"noRestart migrate-: image of container a changed from a:one to a:two | the deployer makes it anew");
}

#[test]
fn a_dump_is_compared_only_with_another() {
    let dump = |version| {
        let stored = format!("app, uid: u, creationTimestamp: t, resourceVersion: '{version}'}}");
        with(&object("v1 Service", &format!("status: {{a: {version}}}")), &[("app}", &stored)])
    };
    assert_eq!(findings(&dump(1), &dump(2)), [""; 0]);
    let refused = diff(&dump(1), &object("v1 Service", "spec: {}"), &[]);
    assert_eq!((refused.status, refused.codes()), (2, vec!["live-dump"]));
}

#[test]
fn kapp_does_not_wait_for_a_secret_that_an_annotation_names() {
    let install = object("packaging.carvel.dev/v1alpha1 PackageInstall", "spec: {}");
    let overlay = "app, annotations: {ext.packaging.carvel.dev/ytt-paths-from-secret-name.0: app}}";
    let secret = object("v1 Secret", "stringData: {o.yaml: first}");
    let versioned = "app, annotations: {kapp.k14s.io/versioned: ''}}";
    let old = with(&install, &[("app}", overlay)]) + &with(&secret, &[("app}", versioned)]);
    assert_snapshot!(findings(&old, &with(&old, &[("first", "second")])).join("\n"), @"noRollout app: key o.yaml of Secret app changed | only an annotation names that, so its generation stays and kapp will not wait for it");
}
