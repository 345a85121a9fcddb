# cert-manager

# A change to these reaches the Secret only later, so rolling pods at once would not help.
- group: cert-manager.io
  kind: Certificate
  secrets: ["spec.keystores.{jks,pkcs12}.passwordSecretRef.name"]
  produces: {name: spec.secretName}

- {group: cert-manager.io, kind: ClusterIssuer, clusterScoped: true}
