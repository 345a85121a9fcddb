# RabbitMQ's cluster operator and messaging topology operator.

# The override is merged into the StatefulSet's template, and the operator watches none of its sources.
- group: rabbitmq.com
  kind: RabbitmqCluster
  holdsData: true
  podTemplates: [spec.override.statefulSet.spec.template]
  images: [{path: spec.image, container: rabbitmq}]
  secrets:
  - {path: "spec.imagePullSecrets[].name", restarts: false, optional: true}
  # RabbitMQ picks up new certificates as it runs.
  - {path: "spec.tls.{secretName,caSecretName}", watched: true}
  # The default user is made at a cluster's first start, and a restart does not change it.
  - {path: spec.secretBackend.externalSecret.name, restarts: false}

# The webhook refuses a change to the cluster that an object belongs to, whose Secret is often made there.
- group: rabbitmq.com
  kinds:
  - Binding
  - Exchange
  - Federation
  - OperatorPolicy
  - Permission
  - Policy
  - Queue
  - SchemaReplication
  - Shovel
  - SuperStream
  - TopicPermission
  - User
  - Vhost
  rollout: runsNothing
  secrets: [{path: spec.rabbitmqClusterReference.connectionSecret.name, fixed: true, optional: true}]

- {group: rabbitmq.com, kinds: [Queue, SuperStream, Vhost], holdsData: true}
- {group: rabbitmq.com, kinds: [Federation, Shovel], secrets: [spec.uriSecret.name]}
- {group: rabbitmq.com, kind: SchemaReplication, secrets: [spec.upstreamSecret.name]}
- {group: rabbitmq.com, kind: User, secrets: [spec.importCredentialsSecret.name]}
