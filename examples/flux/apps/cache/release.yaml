apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: cache
spec:
  interval: 1h
  chartRef: {kind: OCIRepository, name: cache}
  valuesFrom:
  - kind: ConfigMap
    name: cache-values
