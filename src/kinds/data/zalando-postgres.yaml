# Zalando's Postgres operator.

# No checksum: the operator patches `podAnnotations` into running pods, and restarts none for it.
- group: acid.zalan.do
  kind: postgresql
  holdsData: true
  contains:
    env: ["spec.env[]"]
    container: ["spec.{sidecars,initContainers,init_containers}[]"]
    volume: ["spec.additionalVolumes[].volumeSource"]
  secrets:
  # Spilo looks for new certificates every few minutes.
  - {path: "spec.tls.{secretName,caSecretName}", watched: true}

# What goes to a database's pods is read in that database's namespace.
- group: acid.zalan.do
  kind: OperatorConfiguration
  anyNamespace: true
  configMaps: [{path: configuration.kubernetes.pod_environment_configmap, format: namespaced, optional: true}]
  secrets:
  - path: configuration.{kubernetes.pod_environment_secret,aws_or_gcp.additional_secret_mount,logical_backup.*_environment_secret}
    optional: true
  - path: configuration.kubernetes.{{infrastructure_roles,oauth_token}_secret_name,infrastructure_roles_secrets[].secretname}
    format: namespaced
    optional: true

- {group: acid.zalan.do, kind: PostgresTeam, rollout: runsNothing}
