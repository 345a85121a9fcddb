apiVersion: krm-annotate.dev/v1alpha1
kind: Annotate
metadata:
  name: annotate
spec:
  remove:
  - keys: ["checksum/*"]
  configChecksum: {}
  images: {}
