# Argo Rollouts.

- {group: argoproj.io, kind: Rollout, podTemplates: [spec.template]}

# An experiment or an analysis reads its sources when it runs, and then ends.
- group: argoproj.io
  kind: Experiment
  rollout: runsOnce
  contains:
    podSpec: ["spec.templates[].template.spec"]
  secrets: [{path: "spec.analyses[].args[].valueFrom.secretKeyRef.name", keys: key}]

- group: argoproj.io
  kinds: [AnalysisTemplate, ClusterAnalysisTemplate, AnalysisRun]
  rollout: runsOnce
  contains:
    podSpec: ["spec.metrics[].provider.job.spec.template.spec"]
  secrets:
  - {path: "spec.args[].valueFrom.secretKeyRef.name", keys: key}
  # Unless it is `namespaced`, it is read in the controller's namespace.
  - {path: "spec.metrics[].provider.datadog.secretRef.name", optional: true}

- {group: argoproj.io, kind: ClusterAnalysisTemplate, clusterScoped: true}
