# Vault's agent injector and Istio's sidecar injector turn these pod annotations into volumes.

- shape: podAnnotations
  configMaps:
  - path: '["vault.hashicorp.com/agent-configmap"]'
    when: &vaultInjects '["vault.hashicorp.com/agent-inject"]=true|True|TRUE|t|T|1'
  - '["sidecar.istio.io/bootstrapOverride"]'
  - path: &userVolumes '["sidecar.istio.io/userVolume"]'
    within: "{*,[]}.{configMap,projected.sources[].configMap}.name"
    keys: items[].key
  secrets:
  - {path: '["vault.hashicorp.com/{tls-secret,agent-extra-secret}"]', when: *vaultInjects, optional: true}
  - path: *userVolumes
    within: "{*,[]}.{secret.secretName,projected.sources[].secret.name}"
    keys: items[].key
