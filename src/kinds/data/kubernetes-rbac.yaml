# Kubernetes' roles

- group: rbac.authorization.k8s.io
  kinds: [Role, ClusterRole]
  configMaps: [{path: "rules[].resourceNames[]", when: "resources[]=configmaps|*", optional: true}]
  secrets: [{path: "rules[].resourceNames[]", when: "resources[]=secrets|*", optional: true}]

- {clusterScoped: true, group: rbac.authorization.k8s.io, kinds: [ClusterRole, ClusterRoleBinding]}
