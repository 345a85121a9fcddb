apiVersion: v1
type: postrenderer/v1
name: krm-annotate
version: 0.2.0
runtime: subprocess
runtimeConfig:
  platformCommand:
  - command: krm-annotate
