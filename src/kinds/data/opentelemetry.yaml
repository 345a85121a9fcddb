# The OpenTelemetry operator. It restarts pods for their inline config, and watches no source.

# A sidecar runs in other workloads' pods, which `podAnnotations` does not reach.
# The built-in target allocator shares the collector's annotations.
- group: opentelemetry.io
  kind: OpenTelemetryCollector
  annotationsReachPods: true
  podAnnotations: [{pod: spec, path: podAnnotations, when: "mode!=sidecar"}]
  images: [{path: spec.image, container: otc-container}]
  containers: ["spec.{additional,init}Containers[]"]
  contains:
    openTelemetryPod: [spec]
    env: ["spec.targetAllocator.env[]"]
  # The name is part of the path that the files are mounted at.
  configMaps: [{path: "spec.configmaps[].name", fixed: true}]
  secrets: [{path: "spec.ingress.tls[].secretName", restarts: false, optional: true}]

- group: opentelemetry.io
  kind: TargetAllocator
  podAnnotations: [spec.podAnnotations]
  images: [{path: spec.image, container: ta-container}]
  containers: ["spec.{additional,init}Containers[]"]
  contains:
    openTelemetryPod: [spec]

- group: opentelemetry.io
  kind: OpAMPBridge
  podAnnotations: [spec.podAnnotations]
  images: [{path: spec.image, container: opamp-bridge-container}]
  contains:
    openTelemetryPod: [spec]

# A webhook applies it to pods as they are made, and the operator derives the mount paths.
- group: opentelemetry.io
  kind: Instrumentation
  rollout: runsNothing
  contains:
    env: ["spec.{{,*.}env,{apacheHttpd,nginx}.attrs}[]"]
  configMaps: [spec.exporter.tls.configMapName]
  secrets: [spec.exporter.tls.secretName]

- shape: openTelemetryPod
  contains:
    container: [.]
    volume: ["volumes[]"]
