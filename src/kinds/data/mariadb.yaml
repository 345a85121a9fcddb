# The MariaDB operator. Its webhook refuses a new name in the fields that are `fixed` here.

# `podMetadata` goes to the StatefulSet's template. The operator puts hashes of my.cnf and the
# certificates there itself, and sets passwords by SQL, so only variables and volumes count.
# Images are not listed: a new annotation with their tag would restart the database.
- group: k8s.mariadb.com
  kind: MariaDB
  holdsData: true
  podMetadata: [spec.podMetadata]
  contains:
    container: [spec, "spec.{galera,replication}.{agent,initContainer}", "spec.{init,sidecar}Containers[]"]
    volume: ["spec.volumes[]"]
    mariadbPasswordPlugin: [spec]
    mariadbStorage: [spec.bootstrapFrom]
  configMaps: [{path: spec.myCnfConfigMapKeyRef.name, keys: key, watched: true}]
  secrets:
  - {path: spec.rootPasswordSecretKeyRef.name, keys: key, watched: true, fixed: true}
  - path: spec.{{,metrics.,{galera,replication}.agent.basicAuth.}password,replication.replica.replPassword}SecretKeyRef.name
    keys: key
    watched: true
  - {path: "spec.tls.{server,client}{CA,Cert}SecretRef.name", watched: true}
  - {path: spec.bootstrapFrom.stagingStorage.volume.csi.nodePublishSecretRef.name, restarts: false, fixed: true}
  produces: {each: "spec.{connection,primaryConnection,secondaryConnection}", name: secretName}

- group: k8s.mariadb.com
  kind: MaxScale
  podMetadata: [spec.podMetadata]
  contains:
    container: [spec]
  secrets:
  - {path: spec.auth.adminPasswordSecretKeyRef.name, keys: key, watched: true, fixed: true}
  - {path: "spec.auth.{client,metrics,monitor,server,sync}PasswordSecretKeyRef.name", keys: key, watched: true}
  - {path: "spec.tls.{admin,listener,server}{CA,Cert}SecretRef.name", watched: true}
  produces: {name: spec.connection.secretName}

- group: k8s.mariadb.com
  kinds: [MariaDB, MaxScale]
  secrets: [{path: "spec.metrics.exporter.imagePullSecrets[].name", restarts: false, optional: true}]

- group: k8s.mariadb.com
  kinds: [MariaDB, MaxScale, ExternalMariaDB, Backup, PhysicalBackup, Restore, SqlJob]
  secrets: [{path: "spec.imagePullSecrets[].name", restarts: false, optional: true}]

# --- Jobs

- group: k8s.mariadb.com
  kinds: [Backup, PhysicalBackup, PointInTimeRecovery]
  rollout: runsOnce
  holdsData: true
  contains:
    mariadbStorage: ["spec.{storage,stagingStorage}"]

- {group: k8s.mariadb.com, kind: Restore, rollout: runsOnce, contains: {mariadbStorage: [spec, spec.stagingStorage]}}

# Its password and certificates are usually those that the operator has made.
- group: k8s.mariadb.com
  kind: SqlJob
  rollout: runsOnce
  configMaps: [{path: spec.sqlConfigMapKeyRef.name, keys: key, fixed: true}]
  secrets:
  - {path: spec.passwordSecretKeyRef.name, keys: key, fixed: true, optional: true}
  - {path: "spec.tls{CA,ClientCert}SecretRef.name", optional: true}

# --- Kinds that the operator applies by SQL

- {group: k8s.mariadb.com, kind: Database, rollout: runsNothing, holdsData: true}
- {group: k8s.mariadb.com, kind: Grant, rollout: runsNothing}

- group: k8s.mariadb.com
  kind: User
  rollout: runsNothing
  contains:
    mariadbPasswordPlugin: [spec]
  secrets: [{path: spec.passwordSecretKeyRef.name, keys: key, watched: true}]

- group: k8s.mariadb.com
  kind: Connection
  rollout: runsNothing
  secrets:
  - {path: spec.passwordSecretKeyRef.name, keys: key, watched: true}
  - {path: spec.tlsClientCertSecretRef.name, watched: true}
  produces: {name: "{spec.secretName,metadata.name}"}

- group: k8s.mariadb.com
  kind: ExternalMariaDB
  rollout: runsNothing
  secrets:
  - {path: spec.passwordSecretKeyRef.name, keys: key}
  - {path: "spec.tls.{server,client}{CA,Cert}SecretRef.name", optional: true}
  produces: {name: spec.connection.secretName}

- shape: mariadbPasswordPlugin
  secrets:
  - {path: "{passwordHash,passwordPlugin.plugin{Name,Arg}}SecretKeyRef.name", keys: key, watched: true}

# Only Jobs read these.
- shape: mariadbStorage
  secrets:
  - path: "{s3.{accessKeyId,secretAccessKey,sessionToken,ssec.customerKey,tls.ca}SecretKeyRef,azureBlob.{storageAccountKey,tls.caSecretKeyRef}}.name"
    keys: key
    restarts: false
    fixed: true
  - {path: volume.csi.nodePublishSecretRef.name, restarts: false, fixed: true}
