# Kubernetes' storage API

- group: storage.k8s.io
  kind: VolumeAttachment
  clusterScoped: true
  contains:
    persistentVolumeSpec: [spec.source.inlineVolumeSpec]

- group: storage.k8s.io
  kind: StorageClass
  clusterScoped: true
  optional: true
  # Parameters cannot change, and each volume keeps the names that it was made with.
  secrets:
  - {path: "parameters.{secretName,secretRef}", namespace: secretNamespace, fixed: true}
  - {path: parameters.adminSecretName, namespace: adminSecretNamespace, fixed: true}
  - {path: parameters.userSecretName, namespace: userSecretNamespace, fixed: true}
  - path: parameters["csi.storage.k8s.io/secret-name"]
    namespace: '["csi.storage.k8s.io/secret-namespace"]'
    fixed: true
  - path: parameters["csi.storage.k8s.io/provisioner-secret-name"]
    namespace: '["csi.storage.k8s.io/provisioner-secret-namespace"]'
    fixed: true
  - path: parameters["csi.storage.k8s.io/controller-publish-secret-name"]
    namespace: '["csi.storage.k8s.io/controller-publish-secret-namespace"]'
    fixed: true
  - path: parameters["csi.storage.k8s.io/controller-expand-secret-name"]
    namespace: '["csi.storage.k8s.io/controller-expand-secret-namespace"]'
    fixed: true
  - path: parameters["csi.storage.k8s.io/controller-modify-secret-name"]
    namespace: '["csi.storage.k8s.io/controller-modify-secret-namespace"]'
    fixed: true
  - path: parameters["csi.storage.k8s.io/node-stage-secret-name"]
    namespace: '["csi.storage.k8s.io/node-stage-secret-namespace"]'
    fixed: true
  - path: parameters["csi.storage.k8s.io/node-publish-secret-name"]
    namespace: '["csi.storage.k8s.io/node-publish-secret-namespace"]'
    fixed: true
  - path: parameters["csi.storage.k8s.io/node-expand-secret-name"]
    namespace: '["csi.storage.k8s.io/node-expand-secret-namespace"]'
    fixed: true

- {clusterScoped: true, group: storage.k8s.io, kinds: [CSIDriver, CSINode, VolumeAttributesClass]}
