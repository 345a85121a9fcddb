# Tekton

- shape: taskSpec
  containers: ["{steps[],sidecars[],stepTemplate}"]
  contains:
    volume: ["volumes[]"]

# Tekton's `podTemplate` has no metadata and no containers.
- shape: tektonPodTemplate
  contains:
    podSpec: [.]
    env: ["env[]"]

- {group: tekton.dev, kind: Task, rollout: runsOnce, contains: {taskSpec: [spec]}}

- {group: tekton.dev, kind: Pipeline, rollout: runsOnce, contains: {taskSpec: ["spec.{tasks,finally}[].taskSpec"]}}

- group: tekton.dev
  kind: TaskRun
  rollout: runsOnce
  contains:
    taskSpec: [spec.taskSpec]
    tektonPodTemplate: [spec.podTemplate]
    volume: ["spec.workspaces[]"]

- group: tekton.dev
  kind: PipelineRun
  rollout: runsOnce
  podMetadata: ["spec.taskRunSpecs[].metadata"]
  contains:
    taskSpec: ["spec.pipelineSpec.{tasks,finally}[].taskSpec"]
    tektonPodTemplate: ["spec.{taskRunTemplate,taskRunSpecs[]}.podTemplate"]
    volume: ["spec.workspaces[]"]
