# Argo Workflows. Each run reads its sources anew.

- group: argoproj.io
  kinds: [Workflow, WorkflowTemplate, ClusterWorkflowTemplate]
  rollout: runsOnce
  contains:
    workflowSpec: [spec]
- {group: argoproj.io, kind: ClusterWorkflowTemplate, clusterScoped: true}
- {group: argoproj.io, kind: CronWorkflow, rollout: runsOnce, contains: {workflowSpec: [spec.workflowSpec]}}

- group: argoproj.io
  kind: WorkflowEventBinding
  rollout: runsNothing
  contains:
    workflowValues: [spec.submit.arguments]

# The controller makes these for a running workflow.
- {group: argoproj.io, kind: WorkflowTaskSet, rollout: runsOnce, contains: {workflowTemplate: [spec.tasks.*]}}
- {group: argoproj.io, kind: WorkflowTaskResult, rollout: runsNothing, contains: {workflowValues: [outputs]}}
- group: argoproj.io
  kind: WorkflowArtifactGCTask
  rollout: runsOnce
  contains:
    artifactLocation: ["spec.artifactsByNode.*.{archiveLocation,artifacts.*}"]

- shape: workflowSpec
  podMetadata: [podMetadata, "templates[].metadata"]
  contains:
    workflowTemplate: [templateDefaults, "templates[]{,.{steps[][],dag.tasks[]}.inline}"]
    workflowValues: ["{,hooks.*.}arguments"]
    workflowLocks: [synchronization]
    volume: ["volumes[]"]
  configMaps: [{path: artifactRepositoryRef.configMap, keys: key}]
  secrets: [{path: "imagePullSecrets[].name", restarts: false, optional: true}]

- shape: workflowTemplate
  containers: ["{container,script,initContainers[],sidecars[],containerSet.containers[]}"]
  contains:
    workflowValues: [inputs, outputs, "{steps[][],dag.tasks[]}.{,hooks.*.}arguments"]
    workflowLocks: [synchronization]
    artifactLocation: [archiveLocation, data.source.artifactPaths, resource.manifestFrom.artifact]
    volume: ["volumes[]"]
  # The controller makes this cache and writes to it.
  configMaps: [{path: memoize.cache.configMap.name, optional: true, fixed: true}]
  secrets: [{path: "http.headers[].valueFrom.secretKeyRef.name", keys: key}]

- shape: workflowValues
  contains:
    artifactLocation: ["artifacts[]"]
  configMaps: [{path: "parameters[].valueFrom.configMapKeyRef.name", keys: key}]

# The ConfigMap's name is part of the lock's, so a new name would let a second set of runs in.
- shape: workflowLocks
  configMaps: [{path: "{semaphore,semaphores[]}.configMapKeyRef.name", keys: key, fixed: true}]

- shape: artifactLocation
  configMaps: [{path: hdfs.krbConfigConfigMap.name, keys: key}]
  secrets: [{path: "{*,http.auth.*,s3.encryptionOptions}.*Secret.name", keys: key}]
