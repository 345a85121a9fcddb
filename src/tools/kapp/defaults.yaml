# What kapp 0.54 knows without a Config.

# The fields that it rewrites. Only references from our table are held against these, so `*` is safe.
rewrites:
- groups: [apps, extensions, batch]
  kinds: [Deployment, ReplicaSet, StatefulSet, DaemonSet, Job, CronJob]
  fields:
  - spec.{,jobTemplate.spec.}template.spec.{volumes[].{configMap.name,secret.secretName},imagePullSecrets[].name}
  - spec.{,jobTemplate.spec.}template.spec.{containers,initContainers}[].{env[].valueFrom,envFrom[]}.*.name
  - spec.{,jobTemplate.spec.}template.spec.volumes[].projected.sources[].*.name
- groups: [""]
  kinds: [Pod]
  fields: ["spec.{volumes[].{configMap.name,secret.secretName},imagePullSecrets[].name}"]
- groups: [""]
  kinds: [ServiceAccount]
  fields: ["{secrets,imagePullSecrets}[].name"]
- groups: [packaging.carvel.dev]
  kinds: [PackageInstall]
  fields: ["spec.{values[],cluster}.*.name"]
- groups: [packaging.carvel.dev]
  kinds: [PackageRepository]
  fields: ["spec.fetch.inline.pathsFrom[].*.name"]
- groups: [kappctrl.k14s.io]
  kinds: [App]
  fields:
  - spec.{cluster,fetch[].inline.pathsFrom[]}.*.name
  - spec.fetch[].{imgpkgBundle,http,git,helmChart.repository}.*.name
  - spec.template[].{ytt.inline.pathsFrom,*.valuesFrom}[].*.name

# The API groups whose objects are no custom resources to it.
builtIn:
- ""
- apps
- autoscaling
- batch
- extensions
- policy
- admissionregistration.k8s.io
- apiextensions.k8s.io
- apiregistration.k8s.io
- authentication.k8s.io
- authorization.k8s.io
- certificates.k8s.io
- coordination.k8s.io
- discovery.k8s.io
- events.k8s.io
- flowcontrol.apiserver.k8s.io
- internal.apiserver.k8s.io
- metrics.k8s.io
- migration.k8s.io
- networking.k8s.io
- node.k8s.io
- rbac.authorization.k8s.io
- scheduling.k8s.io
- storage.k8s.io
