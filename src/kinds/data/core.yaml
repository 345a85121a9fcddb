# Kubernetes' workloads and core group, and the shapes that other projects share with them.
# Every run reads this file, so what only some inputs need goes in another.
# The format is described in docs/rules.md, and is the same as that of `rules` in the config.

# --- Shapes that kinds share

- shape: podTemplate
  contains:
    podSpec: [spec]

- shape: podSpec
  containers: ["{containers,initContainers,ephemeralContainers}[]"]
  contains:
    volume: ["volumes[]"]
  secrets:
  - &pullSecrets {path: "imagePullSecrets[].name", restarts: false, optional: true}

- shape: container
  contains:
    env: ["env[]"]
  configMaps: [{path: "envFrom[].configMapRef.name", variable: true}]
  secrets: [{path: "envFrom[].secretRef.name", variable: true}]

- shape: env
  configMaps: [{path: valueFrom.configMapKeyRef.name, keys: key, variable: true}]
  secrets: [{path: valueFrom.secretKeyRef.name, keys: key, variable: true}]

- shape: volume
  images: [image.reference]
  configMaps:
  - path: "{configMap,projected.sources[].configMap}.name"
    keys: items[].key
  secrets:
  - path: "{secret.secretName,projected.sources[].secret.name}"
    keys: items[].key
  # A driver reads these when it mounts the volume, so a new value takes a new pod.
  - csi.nodePublishSecretRef.name
  - azureFile.secretName
  - "{cephfs,cinder,flexVolume,iscsi,rbd,scaleIO,storageos}.secretRef.name"

- shape: persistentVolumeSpec
  secrets:
  - csi.{controllerExpand,controllerPublish,nodeExpand,nodePublish,nodeStage}SecretRef.name
  - "{cephfs,cinder,flexVolume,iscsi,rbd,scaleIO,storageos}.secretRef.name"
  - {path: azureFile.secretName, namespace: secretNamespace}

# Applies to objects of every kind.
- shape: object
  configMaps: &explicitRefs
  - path: metadata.annotations["kapp.k14s.io/versioned-explicit-ref*"]
    format: object
    restarts: false
    optional: true
  secrets: *explicitRefs

# Applies to the annotations of every pod template.
- shape: podAnnotations

# One of these applies to kinds that no rule gives pods, if they have `spec.template.spec.containers`.
- {shape: likeDeployment, podTemplates: [spec.template]}
- {shape: likeDeploymentWithoutMetadata, contains: {podSpec: [spec.template.spec]}}

# --- Kubernetes

- {group: apps, kinds: [Deployment, StatefulSet, DaemonSet], podTemplates: [spec.template]}
- {group: extensions, kinds: [Deployment, DaemonSet], podTemplates: [spec.template]}
- {group: apps, kind: ReplicaSet, podTemplates: [spec.template], rollout: newPods}
- {group: extensions, kind: ReplicaSet, podTemplates: [spec.template], rollout: newPods}
- {kind: ReplicationController, podTemplates: [spec.template], rollout: newPods}
- {kind: PodTemplate, podTemplates: [template], rollout: newPods}
- {kind: Pod, podTemplates: [.], rollout: inPlace}
- {group: batch, kind: Job, podTemplates: [spec.template], rollout: immutable}
- {group: batch, kind: CronJob, podTemplates: [spec.jobTemplate.spec.template], rollout: newPods}

- kind: ServiceAccount
  secrets: [*pullSecrets, {path: "secrets[].name", optional: true}]

- kind: PersistentVolume
  clusterScoped: true
  contains:
    persistentVolumeSpec: [spec]

- kind: Node
  clusterScoped: true
  configMaps: [spec.configSource.configMap.name]

- {clusterScoped: true, kinds: [Namespace, ComponentStatus]}

# --- How Kubernetes' kinds behave

- {kind: PersistentVolumeClaim, holdsData: true}

- kind: Secret
  fixedName:
  - when: type=bootstrap.kubernetes.io/token
    cause: Kubernetes finds a bootstrap token by its name
    fix: exclude it
