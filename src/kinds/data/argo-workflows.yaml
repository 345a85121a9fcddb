# Argo Workflows

- shape: workflowSpec
  podMetadata: [podMetadata, "templates[].metadata"]
  containers: ["templates[].{container,script,initContainers[],sidecars[],containerSet.containers[]}"]
  contains:
    volume: ["{,templates[].}volumes[]"]
    artifactLocation: ["{arguments,templates[].{inputs,outputs}}.artifacts[]", "templates[].archiveLocation"]
  configMaps:
  - {path: "{arguments,templates[].inputs}.parameters[].valueFrom.configMapKeyRef.name", keys: key}
  - {path: artifactRepositoryRef.configMap, keys: key}
  secrets: [{path: "imagePullSecrets[].name", restarts: false, optional: true}]

- shape: artifactLocation
  secrets: [{path: "{*,http.auth.*}.*Secret.name", keys: key}]

- group: argoproj.io
  kinds: [Workflow, WorkflowTemplate, ClusterWorkflowTemplate]
  rollout: runsOnce
  contains:
    workflowSpec: [spec]

- {group: argoproj.io, kind: ClusterWorkflowTemplate, clusterScoped: true}

- {group: argoproj.io, kind: CronWorkflow, rollout: runsOnce, contains: {workflowSpec: [spec.workflowSpec]}}
