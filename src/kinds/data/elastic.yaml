# Elastic Cloud on Kubernetes.
#
# A pod template goes into a StatefulSet, Deployment or DaemonSet, and the operator watches none of
# the sources that it names. It watches all the others, and reloads or restarts as each needs.

- group: elasticsearch.k8s.elastic.co
  kind: Elasticsearch
  holdsData: true
  podTemplates: ["spec.nodeSets[].podTemplate"]
  images: [{path: spec.image, container: elasticsearch}]
  contains: &elastic {elasticSpec: [spec]}
  configMaps: [{path: spec.transport.tls.certificateAuthorities.configMapName, watched: true}]
  secrets: [{path: "spec.{auth.{fileRealm,roles}[],transport.tls.certificate}.secretName", watched: true}]

- group: kibana.k8s.elastic.co
  kind: Kibana
  podTemplates: [spec.podTemplate]
  images: [{path: spec.image, container: kibana}]
  contains: *elastic

- group: apm.k8s.elastic.co
  kind: ApmServer
  podTemplates: [spec.podTemplate]
  images: [{path: spec.image, container: apm-server}]
  contains: *elastic

- group: agent.k8s.elastic.co
  kind: Agent
  podTemplates: ["spec.{daemonSet,deployment,statefulSet}.podTemplate"]
  images: [{path: spec.image, container: agent}]
  contains: *elastic

# Its container goes by the type of Beat.
- group: beat.k8s.elastic.co
  kind: Beat
  podTemplates: ["spec.{daemonSet,deployment}.podTemplate"]
  images: [spec.image]
  contains: *elastic

# Its volumes hold persistent queues.
- group: logstash.k8s.elastic.co
  kind: Logstash
  holdsData: true
  podTemplates: [spec.podTemplate]
  images: [{path: spec.image, container: logstash}]
  contains: *elastic
  secrets: [{path: "spec.services[].tls.certificate.secretName", watched: true}]
  configMaps: [{path: spec.pipelinesRef.configMapName, watched: true}]

- {group: enterprisesearch.k8s.elastic.co, kind: EnterpriseSearch, podTemplates: [spec.podTemplate], contains: *elastic}
- {group: maps.k8s.elastic.co, kind: ElasticMapsServer, podTemplates: [spec.podTemplate], contains: *elastic}
- {group: packageregistry.k8s.elastic.co, kind: PackageRegistry, podTemplates: [spec.podTemplate], contains: *elastic}

- group: stackconfigpolicy.k8s.elastic.co
  kind: StackConfigPolicy
  configMaps: [{path: "spec.variablesFrom[].name", watched: true}]
  secrets:
  - {path: "spec.{variablesFrom[].name,elasticsearch.secretMounts[].secretName}", watched: true}
  - {path: "spec.{,elasticsearch.,kibana.}secureSettings[].secretName", keys: "entries[].key", watched: true}

- shape: elasticSpec
  secrets:
  - {path: "secureSettings[].secretName", keys: "entries[].key", watched: true}
  - {path: http.tls.certificate.secretName, watched: true}
  # The config, Logstash's pipelines, and the way to a stack that the operator does not manage.
  - {path: "{*Ref,{,monitoring.*.}elasticsearchRefs[]}.secretName", watched: true}
  - {path: "{*Ref,elasticsearchRefs[]}.clientCertificateSecretName", watched: true}
