# Kubernetes' own kinds, and the shapes that other projects share with them.
# The format is described in docs/references.md, and is the same as that of `rules` in the config.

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
  configMaps: ["envFrom[].configMapRef.name"]
  secrets: ["envFrom[].secretRef.name"]

- shape: env
  configMaps: [{path: valueFrom.configMapKeyRef.name, keys: key}]
  secrets: [{path: valueFrom.secretKeyRef.name, keys: key}]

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

# Applies to kinds that no rule gives a pod template, if they have `spec.template.spec.containers`.
- shape: likeDeployment
  podTemplates: [spec.template]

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

- group: storage.k8s.io
  kind: VolumeAttachment
  clusterScoped: true
  contains:
    persistentVolumeSpec: [spec.source.inlineVolumeSpec]

- group: storage.k8s.io
  kind: StorageClass
  clusterScoped: true
  secrets:
  - {path: "parameters.{secretName,secretRef}", namespace: secretNamespace}
  - {path: parameters.adminSecretName, namespace: adminSecretNamespace}
  - {path: parameters.userSecretName, namespace: userSecretNamespace}

- group: rbac.authorization.k8s.io
  kinds: [Role, ClusterRole]
  configMaps: [{path: "rules[].resourceNames[]", when: "resources[]=configmaps|*", optional: true}]
  secrets: [{path: "rules[].resourceNames[]", when: "resources[]=secrets|*", optional: true}]

- &ingress
  group: networking.k8s.io
  kind: Ingress
  configMaps:
  - path: metadata.annotations["nginx.ingress.kubernetes.io/fastcgi-params-configmap"]
    format: namespaced
  secrets:
  - {path: "spec.tls[].secretName", optional: true}
  - path: metadata.annotations["{ingress.kubernetes.io/auth,nginx.ingress.kubernetes.io/auth{,-tls}}-secret"]
    format: namespaced
- {<<: *ingress, group: extensions}

- {clusterScoped: true, kinds: [Namespace, ComponentStatus]}
- {clusterScoped: true, group: rbac.authorization.k8s.io, kinds: [ClusterRole, ClusterRoleBinding]}
- {clusterScoped: true, group: apiextensions.k8s.io, kind: CustomResourceDefinition}
- {clusterScoped: true, group: apiregistration.k8s.io, kind: APIService}
- {clusterScoped: true, group: certificates.k8s.io, kinds: [CertificateSigningRequest, ClusterTrustBundle]}
- {clusterScoped: true, group: flowcontrol.apiserver.k8s.io, kinds: [FlowSchema, PriorityLevelConfiguration]}
- {clusterScoped: true, group: networking.k8s.io, kinds: [IngressClass, IPAddress, ServiceCIDR]}
- {clusterScoped: true, group: node.k8s.io, kind: RuntimeClass}
- {clusterScoped: true, group: policy, kind: PodSecurityPolicy}
- {clusterScoped: true, group: resource.k8s.io, kinds: [DeviceClass, ResourceSlice]}
- {clusterScoped: true, group: scheduling.k8s.io, kind: PriorityClass}
- {clusterScoped: true, group: snapshot.storage.k8s.io, kinds: [VolumeSnapshotClass, VolumeSnapshotContent]}
- {clusterScoped: true, group: storage.k8s.io, kinds: [CSIDriver, CSINode, VolumeAttributesClass]}
- clusterScoped: true
  group: admissionregistration.k8s.io
  kinds:
  - MutatingAdmissionPolicy
  - MutatingAdmissionPolicyBinding
  - MutatingWebhookConfiguration
  - ValidatingAdmissionPolicy
  - ValidatingAdmissionPolicyBinding
  - ValidatingWebhookConfiguration

# --- How Kubernetes' kinds behave

- {group: apps, kinds: [Deployment, DaemonSet, ReplicaSet], immutable: [spec.selector]}
- {group: apps, kind: StatefulSet, immutable: ["spec.{selector,serviceName,podManagementPolicy,volumeClaimTemplates}"]}
- {group: batch, kind: Job, immutable: ["spec.{completionMode,podFailurePolicy}"]}
- {group: rbac.authorization.k8s.io, kinds: [RoleBinding, ClusterRoleBinding], immutable: ["roleRef.{kind,name}"]}
- {group: storage.k8s.io, kind: StorageClass, immutable: ["{provisioner,parameters,reclaimPolicy,volumeBindingMode}"]}
- {kind: PersistentVolumeClaim, holdsData: true, immutable: ["spec.{accessModes,volumeMode}"]}
- {group: snapshot.storage.k8s.io, kind: VolumeSnapshot, holdsData: true}

- kind: Secret
  immutable: [type]
  fixedName:
  - when: type=bootstrap.kubernetes.io/token
    cause: Kubernetes finds a bootstrap token by its name
    fix: exclude it
