# External Secrets

- group: external-secrets.io
  kind: ExternalSecret
  configMaps: ["spec.target.template.templateFrom[].configMap.name"]
  secrets: ["spec.target.template.templateFrom[].secret.name"]
  produces:
    name: "{spec.target,metadata}.name"
    unless: [spec.target.manifest, spec.target.creationPolicy=None]
    data: spec.data
    keyField: secretKey
    inputs: spec.{dataFrom,secretStoreRef}
    templates: spec.target.template.{data,templateFrom,mergePolicy}
  fixedName:
  - when: spec.target.creationPolicy=Merge
    cause: it is merged into a Secret that must exist under this name
    fix: exclude it

- {group: external-secrets.io, kinds: [ClusterSecretStore, ClusterExternalSecret], clusterScoped: true}
