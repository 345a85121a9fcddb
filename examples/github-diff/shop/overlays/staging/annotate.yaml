apiVersion: krm-annotate.dev/v1alpha1
kind: Annotate
metadata:
  name: annotate
  annotations:
    config.kubernetes.io/function: |
      exec: {path: krm-annotate}
spec:
  configChecksum: {}
  images: {}
