# OpenKruise

- {group: apps.kruise.io, kinds: [CloneSet, StatefulSet, DaemonSet], podTemplates: [spec.template]}

- {group: apps.kruise.io, kind: BroadcastJob, podTemplates: [spec.template], rollout: immutable}

- group: apps.kruise.io
  kind: AdvancedCronJob
  rollout: newPods
  podTemplates: ["spec.template.{jobTemplate,broadcastJobTemplate}.spec.template"]

- group: apps.kruise.io
  kind: UnitedDeployment
  podTemplates: ["spec.template.{statefulSet,advancedStatefulSet,cloneSet,deployment}Template.spec.template"]

- group: apps.kruise.io
  kind: SidecarSet
  clusterScoped: true
  rollout: reloads
  podMetadata: ["spec.patchPodMetadata[]"]
  contains:
    podSpec: [spec]
