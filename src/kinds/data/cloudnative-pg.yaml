# CloudNativePG, and its Barman Cloud plugin.

# No checksum: the operator patches `inheritedMetadata` into running pods, and restarts none for it.
# It reloads passwords, certificates and queries by itself.
# `imageName` is not listed as an image, since pinning would drop the tag that the operator needs.
- group: postgresql.cnpg.io
  kind: Cluster
  holdsData: true
  contains:
    container: [spec]
    barmanStore: ["spec.{backup,externalClusters[]}.barmanObjectStore"]
  configMaps:
  - {path: "spec.projectedVolumeTemplate.sources[].configMap.name", keys: "items[].key"}
  - {path: "spec.monitoring.customQueriesConfigMap[].name", keys: key, watched: true}
  - path: spec.bootstrap.initdb.postInit{,Application,Template}SQLRefs.configMapRefs[].name
    keys: key
    restarts: false
  secrets:
  - {path: "spec.imagePullSecrets[].name", restarts: false, optional: true}
  - {path: "spec.projectedVolumeTemplate.sources[].secret.name", keys: "items[].key"}
  - {path: "spec.certificates.{serverCA,serverTLS,clientCA,replicationTLS}Secret", watched: true}
  - path: spec.{superuserSecret,bootstrap.{initdb,recovery,pg_basebackup}.secret,managed.roles[].passwordSecret}.name
    watched: true
  - path: spec.{monitoring.customQueriesSecret[],externalClusters[].{password,sslCert,sslKey,sslRootCert},postgresql.ldap.bindSearchAuth.bindPassword}.name
    keys: key
    watched: true
  - path: spec.bootstrap.{initdb.postInit{,Application,Template}SQLRefs.secretRefs[],recovery.backup.endpointCA}.name
    keys: key
    restarts: false

# The template goes into a Deployment. PgBouncer reloads its certificates and credentials.
- group: postgresql.cnpg.io
  kind: Pooler
  podTemplates: [spec.template]
  secrets:
  - {path: "spec.pgbouncer.{authQuery,clientCA,clientTLS,serverCA,serverTLS}Secret.name", watched: true}

- group: postgresql.cnpg.io
  kind: DatabaseRole
  rollout: runsNothing
  secrets: [{path: spec.passwordSecret.name, watched: true}]

- {group: postgresql.cnpg.io, kinds: [Backup, Database], rollout: runsNothing, holdsData: true}
- {group: postgresql.cnpg.io, kinds: [Publication, Subscription, FailoverQuorum], rollout: runsNothing}
# Its Backups can be set to go with it.
- {group: postgresql.cnpg.io, kind: ScheduledBackup, rollout: runsNothing, holdsData: true}
- {group: postgresql.cnpg.io, kind: ClusterImageCatalog, clusterScoped: true}

- group: barmancloud.cnpg.io
  kind: ObjectStore
  contains:
    barmanStore: [spec.configuration]
    env: ["spec.instanceSidecarConfiguration.env[]"]

# Credentials are fetched through the API for each backup.
- shape: barmanStore
  secrets:
  - {path: "{endpointCA,{s3,azure,google}Credentials.*}.name", keys: key, watched: true}
