# KEDA

- {group: keda.sh, kind: ScaledJob, podTemplates: [spec.jobTargetRef.template], rollout: killsJobs}

- group: keda.sh
  kind: TriggerAuthentication
  configMaps: [{path: "spec.configMapTargetRef[].name", keys: key}]
  secrets:
  - {path: "spec.secretTargetRef[].name", keys: key}
  - {path: "spec.{azureKeyVault,awsSecretManager,gcpSecretManager}.credentials.*.valueFrom.secretKeyRef.name", keys: key}
