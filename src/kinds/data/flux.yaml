# Flux

- group: helm.toolkit.fluxcd.io
  kind: HelmRelease
  configMaps:
  - {path: "spec.valuesFrom[].name", keys: valuesKey}
  - spec.kubeConfig.configMapRef.name
  secrets:
  - {path: "spec.valuesFrom[].name", keys: valuesKey}
  - spec.{kubeConfig,chart.spec.verify}.secretRef.name

- group: kustomize.toolkit.fluxcd.io
  kind: Kustomization
  configMaps: ["spec.{postBuild.substituteFrom[],kubeConfig.configMapRef}.name"]
  secrets: ["spec.{postBuild.substituteFrom[],{decryption,kubeConfig}.secretRef}.name"]
