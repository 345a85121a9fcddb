# The Secrets Store CSI driver

- group: secrets-store.csi.x-k8s.io
  kind: SecretProviderClass
  rollout: runsNothing
  produces: {each: "spec.secretObjects[]", name: secretName}
