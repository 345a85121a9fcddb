# K8up. Each Job reads its sources anew.

- {group: k8up.io, kinds: [Archive, Backup, Check, Prune, Restore], rollout: runsOnce, contains: {k8upJob: [spec]}}

- group: k8up.io
  kind: Schedule
  rollout: runsOnce
  contains:
    k8upJob: ["spec{,.{archive,backup,check,prune,restore}}"]

# The CRDs of these two accept no field in the template's `metadata`.
- {group: k8up.io, kind: PodConfig, rollout: runsOnce, contains: {podSpec: [spec.template.spec]}}
- {group: k8up.io, kind: PreBackupPod, rollout: runsOnce, contains: {podSpec: [spec.pod.spec]}}

- {group: k8up.io, kind: Snapshot, rollout: runsNothing}

- shape: k8upJob
  contains:
    container: [backend]
    volume: ["volumes[]"]
  secrets:
  # `passwordSecretReg` is spelled so in the CRD.
  - {path: "{backend.{*SecretRef,*.*SecretRef,rest.passwordSecretReg},restoreMethod.s3.*SecretRef}.name", keys: key}
