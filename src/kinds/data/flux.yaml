# Flux

# The controllers read every source anew at each interval, and apply what has changed.
# Credentials only open the way, so a new one restarts nothing.

- group: helm.toolkit.fluxcd.io
  kind: HelmRelease
  configMaps:
  - &values {path: "spec.valuesFrom[].name", keys: valuesKey, watched: true}
  - &clusterSettings {path: spec.kubeConfig.configMapRef.name, restarts: false}
  secrets:
  - *values
  - {path: "spec.{kubeConfig,chart.spec.verify}.secretRef.name", restarts: false}
  # These pick objects of the chart.
  noReferences: ["spec.{driftDetection,postRenderers}"]

- group: kustomize.toolkit.fluxcd.io
  kind: Kustomization
  configMaps:
  - &variables {path: "spec.postBuild.substituteFrom[].name", watched: true}
  - *clusterSettings
  secrets:
  - *variables
  - {path: "spec.{decryption,kubeConfig}.secretRef.name", restarts: false}
  # These pick objects of the build that it applies.
  noReferences: ["spec.{patches,ignore}"]

- group: source.toolkit.fluxcd.io
  kind: GitRepository
  optional: true
  secrets: [{path: "spec.{secretRef,proxySecretRef,verify.secretRef}.name", restarts: false}]

- group: source.toolkit.fluxcd.io
  kind: OCIRepository
  optional: true
  secrets:
  - {path: "spec.{secretRef,certSecretRef,proxySecretRef,verify.{secretRef,trustedRootSecretRef}}.name", restarts: false}

- group: source.toolkit.fluxcd.io
  kind: Bucket
  optional: true
  secrets: [{path: "spec.{{,sts.}{secretRef,certSecretRef},proxySecretRef}.name", restarts: false}]

- group: source.toolkit.fluxcd.io
  kind: HelmRepository
  optional: true
  secrets: [{path: "spec.{secretRef,certSecretRef}.name", restarts: false}]

- group: source.toolkit.fluxcd.io
  kind: HelmChart
  optional: true
  secrets: [{path: spec.verify.secretRef.name, restarts: false}]

- group: image.toolkit.fluxcd.io
  kind: ImageRepository
  rollout: runsNothing
  optional: true
  secrets: [&access {path: "spec.{secretRef,certSecretRef,proxySecretRef}.name", restarts: false}]

- group: image.toolkit.fluxcd.io
  kind: ImageUpdateAutomation
  optional: true
  secrets: [{path: spec.git.commit.signingKey.secretRef.name, restarts: false}]

- {group: notification.toolkit.fluxcd.io, kind: Provider, rollout: runsNothing, optional: true, secrets: [*access]}
- {group: notification.toolkit.fluxcd.io, kind: Alert, rollout: runsNothing}

- group: notification.toolkit.fluxcd.io
  kind: Receiver
  rollout: runsNothing
  optional: true
  secrets: [{path: spec.secretRef.name, restarts: false}]

- group: fluxcd.controlplane.io
  kind: FluxInstance
  optional: true
  secrets: [{path: "spec.{distribution.{artifact,image}PullSecret,sync.pullSecret}", restarts: false}]
  noReferences: [spec.kustomize]
