//! Whether an operator's pods get a checksum for a changed source, and where it goes.

use crate::support::{CHECKSUM, Value, edited, objects, run, run_with};

/// A ConfigMap and a Secret, both called `source`, that each case's object comes with.
const SOURCES: &str = "\
{apiVersion: v1, kind: ConfigMap, metadata: {name: source}, data: {key: old}}
---
{apiVersion: v1, kind: Secret, metadata: {name: source}, stringData: {key: old}}
---
";

/// Each case is a reason, then `GROUP KIND`, the annotations that get a checksum or `-`, and a `spec`.
/// `KEY` selects the source's key, `ENV` is a variable from it, and `POD` a template that has one.
const CASES: &str = "
    CloudNativePG restarts no pod for an annotation
    postgresql.cnpg.io Cluster - {env: [ENV], superuserSecret: {name: source}}
    A Pooler's template goes into a Deployment
    postgresql.cnpg.io Pooler spec.template.metadata.annotations {template: POD}
    PgBouncer reloads its credentials
    postgresql.cnpg.io Pooler - {template: {spec: {containers: []}}, pgbouncer: {authQuerySecret: {name: source}}}

    Zalando's operator restarts no pod for an annotation
    acid.zalan.do postgresql - {podAnnotations: {a: b}, env: [ENV], tls: {secretName: source}}

    MariaDB's variables are not watched
    k8s.mariadb.com MariaDB spec.podMetadata.annotations {env: [ENV]}
    Its passwords and my.cnf are
    k8s.mariadb.com MariaDB - {rootPasswordSecretKeyRef: KEY, myCnfConfigMapKeyRef: KEY}
    Only a Job reads the backup that it starts from
    k8s.mariadb.com MariaDB - {bootstrapFrom: {s3: {accessKeyIdSecretKeyRef: KEY}}}

    Redis gets its object's annotations
    redis.redis.opstreelabs.in Redis metadata.annotations {kubernetesConfig: {redisSecret: KEY}}
    Its extra config is read at start
    redis.redis.opstreelabs.in RedisCluster metadata.annotations {redisLeader: {redisConfig: {additionalRedisConfig: source}}}

    A broker's variables are not watched
    kafka.strimzi.io Kafka spec.kafka.template.pod.metadata.annotations {kafka: {template: {kafkaContainer: {env: [ENV]}}}, cruiseControl: {}}
    Those of another component restart no broker
    kafka.strimzi.io Kafka spec.cruiseControl.template.pod.metadata.annotations {kafka: {}, cruiseControl: {template: {cruiseControlContainer: {env: [ENV]}}}}
    Strimzi follows logging and certificates
    kafka.strimzi.io Kafka - {kafka: {logging: {valueFrom: {configMapKeyRef: KEY}}, listeners: [{configuration: {brokerCertChainAndKey: {secretName: source}}}]}}
    A pool's own pod template gets a checksum
    kafka.strimzi.io KafkaNodePool spec.template.pod.metadata.annotations {template: {pod: {}, kafkaContainer: {env: [ENV]}}}
    A new one would hide the Kafka's
    kafka.strimzi.io KafkaNodePool - {template: {kafkaContainer: {env: [ENV]}}}
    Connect's variables are not watched
    kafka.strimzi.io KafkaConnect spec.template.pod.metadata.annotations {externalConfiguration: {env: [ENV]}}
    Its credentials are, and its build is another pod
    kafka.strimzi.io KafkaConnect - {authentication: {passwordSecret: {secretName: source}}, template: {buildContainer: {env: [ENV]}}}

    RabbitMQ's override goes into a StatefulSet
    rabbitmq.com RabbitmqCluster spec.override.statefulSet.spec.template.metadata.annotations {override: {statefulSet: {spec: {template: POD}}}}
    It picks up certificates as it runs
    rabbitmq.com RabbitmqCluster - {tls: {secretName: source}, override: {statefulSet: {spec: {template: {}}}}}

    Only the Elasticsearch nodes that read a source restart
    elasticsearch.k8s.elastic.co Elasticsearch spec.nodeSets.1.podTemplate.metadata.annotations {nodeSets: [{podTemplate: {}}, {podTemplate: POD}]}
    The operator watches secure settings
    elasticsearch.k8s.elastic.co Elasticsearch - {nodeSets: [{podTemplate: {}}], secureSettings: [{secretName: source}]}
    Kibana's template is not watched
    kibana.k8s.elastic.co Kibana spec.podTemplate.metadata.annotations {podTemplate: POD}
    Nor is a Beat's
    beat.k8s.elastic.co Beat spec.daemonSet.podTemplate.metadata.annotations {daemonSet: {podTemplate: POD}}

    A collector's variables are not watched
    opentelemetry.io OpenTelemetryCollector spec.podAnnotations {env: [ENV]}
    A sidecar has no pods of its own
    opentelemetry.io OpenTelemetryCollector - {mode: sidecar, env: [ENV]}

    Only the VictoriaMetrics component with the variable restarts
    operator.victoriametrics.com VMCluster spec.vminsert.podMetadata.annotations {vminsert: {extraEnvs: [ENV]}, vmstorage: {}}
    An agent reloads its config
    operator.victoriametrics.com VMAgent - {additionalScrapeConfigs: KEY, secrets: [source]}

    Grafana's template goes into a Deployment
    grafana.integreatly.org Grafana spec.deployment.spec.template.metadata.annotations {deployment: {spec: {template: POD}}}
    A dashboard goes to its API
    grafana.integreatly.org GrafanaDashboard - {configMapRef: KEY}

    The Thanos sidecar gets its store as a variable
    monitoring.coreos.com Prometheus spec.podMetadata.annotations {thanos: {objectStorageConfig: KEY}}
    Prometheus reloads the rest
    monitoring.coreos.com Prometheus - {additionalScrapeConfigs: KEY, remoteWrite: [{basicAuth: {password: KEY}}]}
    The ruler reloads only its rules
    monitoring.coreos.com ThanosRuler spec.podMetadata.annotations {queryConfig: KEY}

    Keycloak's operator watches its own fields, and the server's variables from Secrets
    k8s.keycloak.org Keycloak - {db: {passwordSecret: KEY}, unsupported: {podTemplate: POD}}
    It does not watch a sidecar's
    k8s.keycloak.org Keycloak spec.unsupported.podTemplate.metadata.annotations {unsupported: {podTemplate: {spec: {containers: [{}, {env: [ENV]}]}}}}

    Flink watches nothing
    flink.apache.org FlinkDeployment spec.taskManager.podTemplate.metadata.annotations {podTemplate: {}, taskManager: {podTemplate: POD}}
    Spark would run the application again
    sparkoperator.k8s.io SparkApplication - {driver: {annotations: {a: b}, env: [ENV]}}
    A Notebook's template has no metadata
    kubeflow.org Notebook - {template: POD}

    Idle runners are replaced
    actions.github.com AutoscalingRunnerSet spec.template.metadata.annotations {template: POD, listenerTemplate: {}}
    The controller reads the token
    actions.github.com AutoscalingRunnerSet - {githubConfigSecret: source, template: {spec: {containers: []}}}

    An event source reads its token as it connects
    argoproj.io EventSource spec.template.metadata.annotations {github: {push: {apiToken: KEY}}}
    It reads the one that callers show for each request
    argoproj.io EventSource - {webhook: {hook: {authSecret: KEY}}}
    An analysis runs once
    argoproj.io AnalysisTemplate - {args: [ENV]}

    A PodConfig's template takes no metadata
    k8up.io PodConfig - {template: POD}
    Each backup reads its password anew
    k8up.io Schedule - {backend: {repoPasswordSecretRef: KEY}}
    Velero reads its sources through the API
    velero.io Schedule - {template: {resourcePolicy: {kind: configmap, name: source}}}
";

struct Case {
    reason: &'static str,
    annotations: Option<&'static str>,
    input: String,
}

fn cases() -> Vec<Case> {
    let lines: Vec<_> = CASES.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let case = |pair: &[&'static str]| {
        let fields: Vec<_> = pair[1].splitn(4, ' ').collect();
        let [group, kind, annotations, spec] = fields[..] else { panic!("{pair:?}") };
        let spec = spec
            .replace("POD", "{spec: {containers: [{name: main, env: [ENV]}]}}")
            .replace("ENV", "{name: A, valueFrom: {secretKeyRef: KEY}}")
            .replace("KEY", "{name: source, key: key}");
        Case {
            reason: pair[0],
            annotations: (annotations != "-").then_some(annotations),
            input: format!(
                "{SOURCES}apiVersion: {group}/v1\nkind: {kind}\nmetadata:\n  name: app\nspec: {spec}\n"
            ),
        }
    };
    lines.chunks(2).map(case).collect()
}

/// Each checksum in the last object of the output, with the path to the annotations that hold it.
fn checksums(input: &str) -> Vec<(String, Value)> {
    fn search(path: &str, value: &Value) -> Vec<(String, Value)> {
        let below = |step: &str, inner| match step {
            CHECKSUM => vec![(path[1..].to_owned(), Value::clone(inner))],
            _ => search(&format!("{path}.{step}"), inner),
        };
        match value {
            Value::Object(map) => map.iter().flat_map(|(key, inner)| below(key, inner)).collect(),
            Value::Array(list) => (0..)
                .zip(list)
                .flat_map(|(index, inner)| below(&index.to_string(), inner))
                .collect(),
            _ => Vec::new(),
        }
    }
    search("", objects(&run(&[], input).quiet()).last().unwrap())
}

#[test]
fn a_checksum_goes_only_where_pods_need_one_and_the_operator_passes_it_on() {
    for Case { reason, annotations, input } in cases() {
        let (old, new) = (checksums(&input), checksums(&input.replace(": old", ": new")));
        let places: Vec<_> = old.iter().map(|(path, _)| path.as_str()).collect();
        assert_eq!(places, Vec::from_iter(annotations), "{reason}");
        assert_eq!(old != new, annotations.is_some(), "{reason}");
    }
}

/// Otherwise a mistake in a case would pass for a source that does not count.
#[test]
fn each_case_names_the_source_in_a_field_that_versioned_rewrites_or_refuses() {
    for Case { reason, input, .. } in cases() {
        let ran = run_with("{versioned: {include: [{name: source}]}}", &input);
        let is_refused = !ran.codes().is_empty();
        let spec = objects(&ran.ok()).last().unwrap()["spec"].to_string();
        assert!(is_refused || spec.contains("\"source-"), "{reason}");
    }
}

#[test]
fn redis_gets_no_checksum_where_that_would_recreate_its_stateful_set() {
    let Case { input, .. } =
        cases().into_iter().find(|case| case.input.contains("kind: Redis\n")).unwrap();
    let annotated = "name: app\n  annotations: {redis.opstreelabs.in/recreate-statefulset: 'true'}";
    assert_eq!(checksums(&edited(&input, "name: app", annotated)), []);
}
