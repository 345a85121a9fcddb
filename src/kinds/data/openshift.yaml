# OpenShift

- group: apps.openshift.io
  kind: DeploymentConfig
  podTemplates: [spec.template]
  images: [spec.strategy.customParams.image]
  # Hooks run during a rollout, and are no reason for one.
  configMaps:
  - path: spec.strategy.{{rollingParams,recreateParams}.{pre,mid,post}.execNewPod.env,customParams.environment}[].valueFrom.configMapKeyRef.name
    restarts: false
  secrets:
  - path: spec.strategy.{{rollingParams,recreateParams}.{pre,mid,post}.execNewPod.env,customParams.environment}[].valueFrom.secretKeyRef.name
    restarts: false
