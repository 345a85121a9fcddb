# Strimzi, in its versions v1beta2 and v1.
#
# The annotations in `template.pod` go to a component's pods, which the operator then rolls one at a
# time. It follows certificates, credentials and logging and metrics settings by itself, so only the
# variables and volumes that a user adds count. Images are not listed: a new annotation with their
# tag would restart the brokers.

- group: kafka.strimzi.io
  kind: Kafka
  holdsData: true
  podAnnotations:
  - pod: spec.{kafka,zookeeper,entityOperator,cruiseControl,kafkaExporter}
    path: template.pod.metadata.annotations
  contains:
    strimziTemplate: ["spec.{kafka,zookeeper,entityOperator,cruiseControl,kafkaExporter}.template"]
    strimziTelemetry: ["spec.{kafka,zookeeper,cruiseControl,entityOperator.{topic,user}Operator}"]
    strimziAuthentication: ["spec.kafka.{listeners[].authentication,authorization}"]
  secrets:
  - {path: "spec.kafka.listeners[].configuration.brokerCertChainAndKey.secretName", keys: "{certificate,key}", watched: true}
  - {path: spec.cruiseControl.apiUsers.valueFrom.secretKeyRef.name, keys: key, watched: true}
  # A user who brings their own certificate authorities has to name the Secrets after the cluster.
  - &clusterCa
    path: metadata.name
    suffix: -cluster-ca
    unless: spec.clusterCa.generateCertificateAuthority!=false
    watched: true
  - {<<: *clusterCa, suffix: -cluster-ca-cert}
  - &clientsCa
    path: metadata.name
    suffix: -clients-ca
    unless: spec.clientsCa.generateCertificateAuthority!=false
    watched: true
  - {<<: *clientsCa, suffix: -clients-ca-cert}
  # The name is part of the path that the files are mounted at.
  - {path: "spec.kafka.listeners[].authentication.secrets[].secretName", keys: key, fixed: true}

# A pool's `template.pod` replaces the Kafka's whole, so adding one would drop its volumes and affinity.
- group: kafka.strimzi.io
  kind: KafkaNodePool
  holdsData: true
  podAnnotations: [{pod: spec, path: template.pod.metadata.annotations, when: template.pod}]
  contains:
    strimziTemplate: [spec.template]

- group: kafka.strimzi.io
  kinds: [KafkaConnect, KafkaMirrorMaker2, KafkaMirrorMaker, KafkaBridge]
  podAnnotations: [{pod: spec, path: template.pod.metadata.annotations}]
  contains:
    strimziTemplate: [spec.template]
    strimziTelemetry: [spec]

- {group: kafka.strimzi.io, kinds: [KafkaConnect, KafkaBridge], contains: {strimziClient: [spec]}}
- {group: kafka.strimzi.io, kind: KafkaMirrorMaker, contains: {strimziClient: ["spec.{consumer,producer}"]}}

- group: kafka.strimzi.io
  kind: KafkaMirrorMaker2
  contains:
    strimziClient: ["spec.{target,mirrors[].source,clusters[]}"]
    strimziConnector: ["spec.mirrors[].{source,checkpoint,heartbeat}Connector"]

# Only the pod that builds the image reads what is under `build*`.
- group: kafka.strimzi.io
  kinds: [KafkaConnect, KafkaMirrorMaker2]
  contains:
    env: ["spec.externalConfiguration.env[]"]
    volume: ["spec.externalConfiguration.volumes[]"]
  configMaps:
  - path: spec.template.{buildContainer.env[].valueFrom.configMapKeyRef,buildPod.volumes[].configMap}.name
    restarts: false
  secrets:
  - path: spec.template.{buildContainer.env[].valueFrom.secretKeyRef.name,buildPod.volumes[].{secret.secretName,csi.nodePublishSecretRef.name}}
    restarts: false
  - path: spec.{build.output.pushSecret,template.{buildConfig.pullSecret,buildPod.imagePullSecrets[].name}}
    restarts: false
    optional: true

- {group: kafka.strimzi.io, kind: KafkaConnector, rollout: runsNothing, contains: {strimziConnector: [spec]}}
- {group: kafka.strimzi.io, kind: KafkaTopic, rollout: runsNothing, holdsData: true}
- {group: kafka.strimzi.io, kind: KafkaRebalance, rollout: runsNothing}

# The name of the Secret that it makes can have a prefix, which only the Kafka states.
- group: kafka.strimzi.io
  kind: KafkaUser
  rollout: runsNothing
  secrets: [{path: spec.authentication.password.valueFrom.secretKeyRef.name, keys: key, watched: true}]

- shape: strimziTemplate
  contains:
    env:
    - "{container,{init,kafka,zookeeper,connect,bridge,mirrorMaker,cruiseControl,topicOperator,userOperator}Container}.env[]"
    volume: ["pod.volumes[]"]
  secrets: [{path: "pod.imagePullSecrets[].name", restarts: false, optional: true}]

- shape: strimziTelemetry
  configMaps: [{path: "{logging,metricsConfig}.valueFrom.configMapKeyRef.name", keys: key, watched: true}]

- shape: strimziClient
  contains:
    strimziAuthentication: [authentication]
  secrets: [{path: "tls.trustedCertificates[].secretName", keys: certificate, watched: true}]

- shape: strimziAuthentication
  secrets:
  - {path: passwordSecret.secretName, keys: password, watched: true}
  - {path: "{certificateAndKey,tlsTrustedCertificates[]}.secretName", keys: "{certificate,key}", watched: true}
  - {path: "{clientSecret,clientAssertion,accessToken,refreshToken}.secretName", keys: key, watched: true}

# The operator writes offsets to one, for a user who knows it by name, and reads them from the other.
- shape: strimziConnector
  configMaps:
  - {path: listOffsets.toConfigMap.name, restarts: false, optional: true, fixed: true}
  - {path: alterOffsets.fromConfigMap.name, restarts: false, optional: true}
