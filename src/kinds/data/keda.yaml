# KEDA

- {group: keda.sh, kind: ScaledJob, podTemplates: [spec.jobTargetRef.template], rollout: killsJobs}

# It changes the number of pods, and restarts none.
- {group: keda.sh, kind: ScaledObject, rollout: runsNothing}

# The operator reads these when it builds a scaler: for the cluster-wide kind, in its own namespace.
- group: keda.sh
  kinds: [TriggerAuthentication, ClusterTriggerAuthentication]
  rollout: runsNothing
  configMaps: [{path: "spec.configMapTargetRef[].name", keys: key}]
  secrets:
  - {path: "spec.secretTargetRef[].name", keys: key}
  - {path: "spec.{azureKeyVault,awsSecretManager,gcpSecretManager}.credentials.*.valueFrom.secretKeyRef.name", keys: key}
- {group: keda.sh, kind: ClusterTriggerAuthentication, clusterScoped: true}
