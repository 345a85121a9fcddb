# OpenKruise

- {group: apps.kruise.io, kinds: [CloneSet, StatefulSet, DaemonSet], podTemplates: [spec.template]}

- group: apps.kruise.io
  kind: UnitedDeployment
  podTemplates: ["spec.template.{statefulSet,advancedStatefulSet,cloneSet,deployment}Template.spec.template"]

# It runs once on each node, and has nothing to restart.
- {group: apps.kruise.io, kind: BroadcastJob, podTemplates: [spec.template], rollout: immutable}

# Unlike a CronJob's, these templates cannot change: the webhook refuses it.
- group: apps.kruise.io
  kind: AdvancedCronJob
  rollout: immutable
  podTemplates: ["spec.template.{jobTemplate,broadcastJobTemplate}.spec.template"]

# `patchPodMetadata` is no place for our annotations, since the webhook checks its keys against a list.
- group: apps.kruise.io
  kind: SidecarSet
  clusterScoped: true
  rollout: reloads
  contains:
    podSpec: [spec]

- group: apps.kruise.io
  kinds: [ImagePullJob, ImageListPullJob]
  rollout: runsNothing
  secrets: [{path: "spec.pullSecrets[]", restarts: false, optional: true}]
