apiVersion: v1
kind: ConfigMap
metadata:
  name: cache-values
  annotations:
    krm-annotate.dev/versioned: "true"
data:
  values.yaml: |
    maxMemory: 256mb
