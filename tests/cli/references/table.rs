//! A case for each field that names a source, taken from the kinds' own schemas and from the lists
//! that kustomize and kapp keep. It is not derived from the built-in rules, so it shows what that misses.

use crate::support::{Value, json, objects, run_with};

const CONFIG_MAP: &str = "ConfigMap";
const SECRET: &str = "Secret";
/// A ConfigMap and a Secret both have this name.
const NAME: &str = "source";

/// `C` is a ConfigMap and `S` a Secret. `+key=value` stands in the same mapping as the field.
const CONTAINER: &str = "
    C env[].valueFrom.configMapKeyRef.name
    S env[].valueFrom.secretKeyRef.name
    C envFrom[].configMapRef.name
    S envFrom[].secretRef.name";
const WORKSPACE: &str = "
    C configMap.name
    S secret.secretName
    C projected.sources[].configMap.name
    S projected.sources[].secret.name
    S csi.nodePublishSecretRef.name";
const DRIVERS: &str = "
    S cephfs.secretRef.name
    S cinder.secretRef.name
    S flexVolume.secretRef.name
    S iscsi.secretRef.name
    S rbd.secretRef.name
    S scaleIO.secretRef.name
    S storageos.secretRef.name";
const PULL_SECRETS: &str = "S imagePullSecrets[].name";
const FETCH: &str = "
    S inline.pathsFrom[].secretRef.name
    C inline.pathsFrom[].configMapRef.name
    S image.secretRef.name
    S imgpkgBundle.secretRef.name
    S http.secretRef.name
    S git.secretRef.name";
const EITHER_REF: &str = "
    S secretRef.name
    C configMapRef.name";
const BY_KIND: &str = "
    S name +kind=Secret
    C name +kind=ConfigMap";

/// The rows of `fields` under each of `places`, which are separated by white space.
fn under(places: &str, fields: &str) -> String {
    let rows = places.split_whitespace().flat_map(|place| {
        let fields = fields.lines().filter_map(|row| row.trim().split_once(' '));
        fields.map(move |(kind, field)| [kind, " ", place, ".", field, "\n"].concat())
    });
    ["\n".to_owned()].into_iter().chain(rows).collect()
}

fn volume() -> String {
    [WORKSPACE, DRIVERS, "\nS azureFile.secretName"].concat()
}

fn pod_spec() -> String {
    let containers = under("containers[] initContainers[] ephemeralContainers[]", CONTAINER);
    containers + &under("volumes[]", &volume()) + PULL_SECRETS
}

/// Builds `{a: [{b: NAME}]}` from `a[].b`, and returns it with the field's JSON pointer. `@key` is
/// an annotation.
fn nest(path: &str, siblings: &[&str]) -> (Value, String) {
    let steps: Vec<&str> = match path.strip_prefix('@') {
        Some(key) => vec!["metadata", "annotations", key],
        None => path.split('.').collect(),
    };
    let (mut value, mut pointer) = (json!(NAME), String::new());
    for (depth, step) in steps.iter().rev().enumerate() {
        let key = step.trim_end_matches("[]");
        if key != *step {
            (value, pointer) = (json!([value]), format!("/0{pointer}"));
        }
        (value, pointer) = (json!({key: value}), format!("/{}{pointer}", key.replace('/', "~1")));
        for (key, text) in siblings.iter().filter(|_| depth == 0).filter_map(|s| s.split_once('='))
        {
            let key = key.trim_start_matches('+');
            match key.strip_suffix("[]") {
                Some(key) => value[key] = json!([text]),
                None => value[key] = json!(text),
            }
        }
    }
    (value, pointer)
}

struct Case {
    row: String,
    names: &'static str,
    object: Value,
    pointer: String,
}

/// One object for each of `kinds`, written `apiVersion:Kind`, and each of `rows`.
fn cases(kinds: &str, rows: &str, namespace: Option<&str>) -> Vec<Case> {
    let mut cases = Vec::new();
    for (api_version, kind) in kinds.split_whitespace().map(|kind| kind.split_once(':').unwrap()) {
        for row in rows.lines().map(str::trim).filter(|row| !row.is_empty()) {
            let words: Vec<&str> = row.split(' ').collect();
            let (mut object, pointer) = nest(words[1], &words[2..]);
            object["apiVersion"] = json!(api_version);
            object["kind"] = json!(kind);
            object["metadata"]["name"] = json!(format!("consumer-{}", cases.len()));
            object["metadata"]["namespace"] = json!(namespace);
            // So that a Job may change.
            object["metadata"]["annotations"]["helm.sh/hook"] = json!("pre-upgrade");
            let names = if words[0] == "C" { CONFIG_MAP } else { SECRET };
            cases.push(Case {
                row: format!("{api_version} {kind}: {row}"),
                names,
                object,
                pointer,
            });
        }
    }
    assert!(!cases.is_empty());
    cases
}

/// Versions the ConfigMap alone, then the Secret alone. A field must follow its own kind, if
/// `is_in_reach`, and else stay.
#[track_caller]
fn assert_rewritten(cases: &[Case], is_in_reach: bool) {
    for chosen in [CONFIG_MAP, SECRET] {
        let source = |kind| {
            let metadata = json!({"name": NAME, "namespace": "shop"});
            json!({"apiVersion": "v1", "kind": kind, "metadata": metadata})
        };
        let sources = [source(chosen), source(if chosen == SECRET { CONFIG_MAP } else { SECRET })];
        let items: Vec<_> = sources.iter().chain(cases.iter().map(|case| &case.object)).collect();
        let input = json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string();
        let spec = format!("{{versioned: {{include: [{{kind: {chosen}, name: {NAME}}}]}}}}");
        let output = objects(&run_with(&spec, &input).quiet());

        let new_name = output[0]["metadata"]["name"].as_str().unwrap();
        assert_ne!(new_name, NAME);
        let wrong = cases.iter().zip(&output[2..]).filter(|(case, object)| {
            let expected = if is_in_reach && case.names == chosen { new_name } else { NAME };
            object.pointer(&case.pointer) != Some(&json!(expected))
        });
        let wrong: Vec<_> = wrong.map(|(case, _)| &case.row).collect();
        assert!(wrong.is_empty(), "with the {chosen} versioned: {wrong:#?}");
    }
}

#[track_caller]
fn namespaced(kinds: &str, rows: &str) {
    assert_rewritten(&cases(kinds, rows, Some("shop")), true);
    assert_rewritten(&cases(kinds, rows, Some("other")), false);
}

#[track_caller]
fn cluster_scoped(kinds: &str, rows: &str) {
    assert_rewritten(&cases(kinds, rows, None), true);
    if rows.contains("=shop") {
        let stated: Vec<_> = rows.lines().filter(|row| row.contains("=shop")).collect();
        assert_rewritten(&cases(kinds, &stated.join("\n").replace("=shop", "=other"), None), false);
    }
}

#[test]
fn pod_specs_of_kubernetes() {
    namespaced(
        "apps/v1:Deployment apps/v1:StatefulSet apps/v1:DaemonSet apps/v1:ReplicaSet
         extensions/v1beta1:Deployment extensions/v1beta1:DaemonSet extensions/v1beta1:ReplicaSet
         v1:ReplicationController batch/v1:Job",
        &under("spec.template.spec", &pod_spec()),
    );
    namespaced("batch/v1:CronJob", &under("spec.jobTemplate.spec.template.spec", &pod_spec()));
    namespaced("v1:PodTemplate", &under("template.spec", &pod_spec()));
    namespaced("v1:Pod", &under("spec", &pod_spec()));
}

#[test]
fn pod_specs_of_custom_kinds() {
    namespaced(
        "argoproj.io/v1alpha1:Rollout serving.knative.dev/v1:Service
         serving.knative.dev/v1:Configuration apps.openshift.io/v1:DeploymentConfig
         apps.kruise.io/v1alpha1:CloneSet apps.kruise.io/v1beta1:StatefulSet
         apps.kruise.io/v1alpha1:DaemonSet apps.kruise.io/v1alpha1:BroadcastJob",
        &under("spec.template.spec", &pod_spec()),
    );
    let within = |templates| under("spec.template", &under(templates, &pod_spec()));
    namespaced(
        "apps.kruise.io/v1alpha1:AdvancedCronJob",
        &within("jobTemplate.spec.template.spec broadcastJobTemplate.spec.template.spec"),
    );
    namespaced(
        "apps.kruise.io/v1alpha1:UnitedDeployment",
        &within(
            "statefulSetTemplate.spec.template.spec advancedStatefulSetTemplate.spec.template.spec
             cloneSetTemplate.spec.template.spec deploymentTemplate.spec.template.spec",
        ),
    );
    namespaced(
        "keda.sh/v1alpha1:ScaledJob",
        &under("spec.jobTargetRef.template.spec", &pod_spec()),
    );
    namespaced("example.com/v1:Unknown", &under("spec.template.spec.containers[]", CONTAINER));
    cluster_scoped("apps.kruise.io/v1alpha1:SidecarSet", &under("spec", &pod_spec()));
}

#[test]
fn hooks_of_a_deployment_config() {
    let variables = under(
        "rollingParams.pre.execNewPod.env[] rollingParams.post.execNewPod.env[]
         recreateParams.pre.execNewPod.env[] recreateParams.mid.execNewPod.env[]
         recreateParams.post.execNewPod.env[] customParams.environment[]",
        "C valueFrom.configMapKeyRef.name \n S valueFrom.secretKeyRef.name",
    );
    namespaced("apps.openshift.io/v1:DeploymentConfig", &under("spec.strategy", &variables));
}

#[test]
fn accounts_roles_and_ingresses() {
    namespaced("v1:ServiceAccount", "S secrets[].name \n S imagePullSecrets[].name");
    let rules = "C rules[].resourceNames[] +resources[]=configmaps
                 S rules[].resourceNames[] +resources[]=secrets";
    namespaced("rbac.authorization.k8s.io/v1:Role", rules);
    cluster_scoped("rbac.authorization.k8s.io/v1:ClusterRole", rules);
    namespaced(
        "networking.k8s.io/v1:Ingress extensions/v1beta1:Ingress",
        "S spec.tls[].secretName
         S @ingress.kubernetes.io/auth-secret
         S @nginx.ingress.kubernetes.io/auth-secret
         S @nginx.ingress.kubernetes.io/auth-tls-secret
         C @nginx.ingress.kubernetes.io/fastcgi-params-configmap",
    );
}

#[test]
fn nodes_and_storage() {
    cluster_scoped("v1:Node", "C spec.configSource.configMap.name +namespace=shop");
    let volume = DRIVERS.replace(".name", ".name +namespace=shop")
        + "
        S azureFile.secretName +secretNamespace=shop
        S csi.controllerExpandSecretRef.name +namespace=shop
        S csi.controllerPublishSecretRef.name +namespace=shop
        S csi.nodeExpandSecretRef.name +namespace=shop
        S csi.nodePublishSecretRef.name +namespace=shop
        S csi.nodeStageSecretRef.name +namespace=shop";
    cluster_scoped("v1:PersistentVolume", &under("spec", &volume));
    cluster_scoped(
        "storage.k8s.io/v1:VolumeAttachment",
        &under("spec.source.inlineVolumeSpec", &volume),
    );
}

#[test]
fn gateway_api() {
    let kinds = "gateway.networking.k8s.io/v1:Gateway gateway.networking.k8s.io/v1:ListenerSet";
    namespaced(kinds, "S spec.listeners[].tls.certificateRefs[].name");
    let validations = under(
        "spec.tls.frontend.default.validation.caCertificateRefs[]
         spec.tls.frontend.perPort[].tls.validation.caCertificateRefs[]",
        BY_KIND,
    );
    namespaced(
        "gateway.networking.k8s.io/v1:Gateway",
        &(validations + "S spec.tls.backend.clientCertificateRef.name +kind=Secret +group="),
    );
    namespaced(
        "gateway.networking.k8s.io/v1:BackendTLSPolicy",
        &under("spec.validation.caCertificateRefs[]", BY_KIND),
    );
    namespaced("gateway.networking.k8s.io/v1beta1:ReferenceGrant", &under("spec.to[]", BY_KIND));

    let across = "S spec.listeners[].tls.certificateRefs[].name +namespace=shop";
    assert_rewritten(&cases(kinds, across, Some("gateways")), true);
}

/// The lists `spec.secrets` and `spec.configMaps` cannot be rewritten: see the refusals.
#[test]
fn prometheus_operator() {
    let pods = under("spec.containers[] spec.initContainers[]", CONTAINER)
        + &under("spec.volumes[]", &volume())
        + &under("spec", PULL_SECRETS);
    let prometheus = "
        S spec.additionalScrapeConfigs.name
        S spec.additionalAlertManagerConfigs.name
        S spec.additionalAlertRelabelConfigs.name
        S spec.thanos.objectStorageConfig.name
        S spec.web.tlsConfig.keySecret.name
        C spec.web.tlsConfig.cert.configMap.name
        S spec.remoteWrite[].tlsConfig.ca.secret.name
        S spec.remoteWrite[].basicAuth.password.name";
    let ruler = "
        S spec.objectStorageConfig.name
        S spec.queryConfig.name
        S spec.alertmanagersConfig.name
        S spec.tracingConfig.name
        S spec.alertRelabelConfigs.name";
    namespaced("monitoring.coreos.com/v1:Prometheus", &[&pods, prometheus].concat());
    namespaced("monitoring.coreos.com/v1:Alertmanager", &[&pods, "S spec.configSecret"].concat());
    namespaced("monitoring.coreos.com/v1:ThanosRuler", &[&pods, ruler].concat());
}

#[test]
fn argo_workflows() {
    let containers = "container script initContainers[] sidecars[] containerSet.containers[]";
    let workflow = under("templates[]", &under(containers, CONTAINER))
        + &under("volumes[] templates[].volumes[]", &volume())
        + PULL_SECRETS
        + "
        C arguments.parameters[].valueFrom.configMapKeyRef.name
        C artifactRepositoryRef.configMap
        S templates[].inputs.artifacts[].s3.accessKeySecret.name
        S templates[].outputs.artifacts[].gcs.serviceAccountKeySecret.name
        S arguments.artifacts[].git.sshPrivateKeySecret.name
        S arguments.artifacts[].http.auth.basicAuth.passwordSecret.name";
    let in_spec = under("spec", &workflow);
    namespaced("argoproj.io/v1alpha1:Workflow argoproj.io/v1alpha1:WorkflowTemplate", &in_spec);
    cluster_scoped("argoproj.io/v1alpha1:ClusterWorkflowTemplate", &in_spec);
    namespaced("argoproj.io/v1alpha1:CronWorkflow", &under("spec.workflowSpec", &workflow));
}

#[test]
fn tekton() {
    let task = under("steps[] sidecars[] stepTemplate", CONTAINER) + &under("volumes[]", &volume());
    let pipeline = under("tasks[].taskSpec finally[].taskSpec", &task);
    let pod_template = under("volumes[]", &volume())
        + PULL_SECRETS
        + "
        C env[].valueFrom.configMapKeyRef.name
        S env[].valueFrom.secretKeyRef.name";
    let workspaces = under("spec.workspaces[]", WORKSPACE);
    namespaced("tekton.dev/v1:Task", &under("spec", &task));
    namespaced("tekton.dev/v1:Pipeline", &under("spec", &pipeline));
    namespaced(
        "tekton.dev/v1:TaskRun",
        &(under("spec.taskSpec", &task) + &under("spec.podTemplate", &pod_template) + &workspaces),
    );
    let pod_templates = "spec.taskRunTemplate.podTemplate spec.taskRunSpecs[].podTemplate";
    namespaced(
        "tekton.dev/v1:PipelineRun",
        &(under("spec.pipelineSpec", &pipeline)
            + &under(pod_templates, &pod_template)
            + &workspaces),
    );
}

#[test]
fn flux_and_keda() {
    let kube_config = under("spec.kubeConfig", EITHER_REF);
    namespaced(
        "helm.toolkit.fluxcd.io/v2:HelmRelease",
        &(under("spec.valuesFrom[]", BY_KIND)
            + &kube_config
            + "S spec.chart.spec.verify.secretRef.name"),
    );
    namespaced(
        "kustomize.toolkit.fluxcd.io/v1:Kustomization",
        &(under("spec.postBuild.substituteFrom[]", BY_KIND)
            + &kube_config
            + "S spec.decryption.secretRef.name"),
    );
    namespaced(
        "keda.sh/v1alpha1:TriggerAuthentication",
        "S spec.secretTargetRef[].name
         C spec.configMapTargetRef[].name
         S spec.azureKeyVault.credentials.clientSecret.valueFrom.secretKeyRef.name",
    );
}

#[test]
fn carvel() {
    namespaced(
        "packaging.carvel.dev/v1alpha1:PackageInstall",
        "S spec.values[].secretRef.name
         S spec.cluster.kubeconfigSecretRef.name
         S @ext.packaging.carvel.dev/ytt-paths-from-secret-name
         S @ext.packaging.carvel.dev/ytt-paths-from-secret-name.0
         S @ext.packaging.carvel.dev/ytt-paths-from-secret-name.kctrl-ytt-overlays
         S @ext.packaging.carvel.dev/helm-template-values-from-secret-name
         S @ext.packaging.carvel.dev/helm-template-values-from-secret-name.10
         S @ext.packaging.carvel.dev/fetch-0-secret-name
         S @ext.packaging.carvel.dev/fetch-12-secret-name
         S @packaging.carvel.dev/package-Secret
         S @tkg.tanzu.vmware.com/tanzu-package-Secret",
    );
    namespaced("packaging.carvel.dev/v1alpha1:PackageRepository", &under("spec.fetch", FETCH));
    let values =
        "ytt.inline.pathsFrom[] ytt.valuesFrom[] helmTemplate.valuesFrom[] cue.valuesFrom[]";
    let app = under("fetch[]", FETCH)
        + &under("template[]", &under(values, EITHER_REF))
        + "S cluster.kubeconfigSecretRef.name
           S fetch[].helmChart.repository.secretRef.name
           S template[].sops.pgp.privateKeysSecretRef.name
           S template[].sops.age.privateKeysSecretRef.name";
    namespaced("kappctrl.k14s.io/v1alpha1:App", &under("spec", &app));
    namespaced("data.packaging.carvel.dev/v1alpha1:Package", &under("spec.template.spec", &app));
    namespaced("secretgen.k14s.io/v1alpha1:Certificate", "S spec.caRef.name");
    namespaced(
        "secretgen.carvel.dev/v1alpha1:SecretTemplate",
        &under("spec.inputResources[].ref", &BY_KIND.replace("name", "name +apiVersion=v1")),
    );
}

#[test]
fn what_producers_of_secrets_consume() {
    namespaced(
        "external-secrets.io/v1:ExternalSecret",
        "C spec.target.template.templateFrom[].configMap.name
         S spec.target.template.templateFrom[].secret.name",
    );
    namespaced(
        "cert-manager.io/v1:Certificate",
        "S spec.keystores.jks.passwordSecretRef.name
         S spec.keystores.pkcs12.passwordSecretRef.name",
    );
}

#[test]
fn fields_that_only_look_like_references() {
    let lookalikes = [
        ("rbac.authorization.k8s.io/v1:Role", "S rules[].resourceNames[] +resources[]=pods"),
        (
            "secretgen.carvel.dev/v1alpha1:SecretTemplate",
            "S spec.inputResources[].ref.name +kind=Pod",
        ),
        ("gateway.networking.k8s.io/v1beta1:ReferenceGrant", "S spec.to[].name +kind=Service"),
        ("apps/v1:Deployment", "S spec.template.spec.volumes[].name"),
        ("apps/v1:Deployment", "S spec.template.spec.serviceAccountName"),
    ];
    for (kind, row) in lookalikes {
        assert_rewritten(&cases(kind, row, Some("shop")), false);
    }
}
