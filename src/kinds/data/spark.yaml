# Kubeflow's Spark operator.

# No checksum: for any change to `spec` the operator kills the application and submits it again,
# even one that has finished.
- {group: sparkoperator.k8s.io, kind: SparkApplication, contains: {sparkApplication: [spec]}}

# Each run reads its sources anew.
- group: sparkoperator.k8s.io
  kind: ScheduledSparkApplication
  rollout: runsOnce
  contains:
    sparkApplication: [spec.template]

- shape: sparkApplication
  images: [image]
  contains:
    sparkPod: [driver, executor]
    volume: ["volumes[]"]
  configMaps: ["{spark,hadoop}ConfigMap"]
  secrets:
  - path: "{imagePullSecrets[],{sparkUIOptions,driverIngressOptions[]}.ingressTLS[].secretName}"
    restarts: false
    optional: true

- shape: sparkPod
  containers: [., "{sidecars,initContainers}[]"]
  contains:
    podSpec: [template.spec]
  configMaps: ["configMaps[].name"]
  secrets:
  - secrets[].name
  - {path: envSecretKeyRefs.*.name, keys: key, variable: true}
