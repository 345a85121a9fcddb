# Kubeflow's notebooks, profiles and training jobs.

# No checksum: the template has no `metadata`, and a restart would end its user's running kernels.
- {group: kubeflow.org, kind: Notebook, annotationsReachPods: true, contains: {podSpec: [spec.template.spec]}}

# A webhook adds these to pods as they are made.
- group: kubeflow.org
  kind: PodDefault
  rollout: runsNothing
  contains:
    container: [spec]
    volume: ["spec.volumes[]"]

# It owns a namespace, with all that is in it.
- {group: kubeflow.org, kind: Profile, clusterScoped: true, rollout: runsNothing, holdsData: true}

- group: kubeflow.org
  kinds: [MPIJob, PyTorchJob, TFJob, XGBoostJob, PaddleJob, JAXJob]
  rollout: runsOnce
  contains:
    podSpec: ["spec.*ReplicaSpecs.*.template.spec"]
