# cert-manager

# A change to a Certificate reaches its Secret only later, so rolling pods at once would not help.
- group: cert-manager.io
  kind: Certificate
  rollout: runsNothing
  secrets: ["spec.keystores.{jks,pkcs12}.passwordSecretRef.name"]
  produces: {name: spec.secretName}

# The controller reads an issuer's Secrets whenever it signs. For a ClusterIssuer it looks in the
# namespace that its own flag names.
- group: cert-manager.io
  kinds: [Issuer, ClusterIssuer]
  rollout: runsNothing
  optional: true
  secrets:
  - spec.{ca.secretName,vault.auth.clientCertificate.secretName,venafi.tpp.credentialsRef.name}
  - path: spec.acme.{externalAccountBinding,solvers[].dns01.*}.*SecretRef.name
    keys: key
  - path: spec.{vault,vault.auth,venafi.*}.*SecretRef.name
    keys: key
  - {path: "spec.vault.auth.{appRole,kubernetes}.secretRef.name", keys: key}
  - {path: spec.acme.privateKeySecretRef.name, keys: key}
  - path: spec.acme.solvers[].http01.{ingress,gatewayHTTPRoute}.podTemplate.spec.imagePullSecrets[].name
    restarts: false
- {group: cert-manager.io, kind: ClusterIssuer, clusterScoped: true}
- {group: cert-manager.io, kind: CertificateRequest, rollout: runsNothing}

# trust-manager reads these in its own namespace, and copies them to every other.
- group: trust.cert-manager.io
  kind: Bundle
  clusterScoped: true
  rollout: runsNothing
  optional: true
  configMaps: [{path: "spec.sources[].configMap.name", keys: key}]
  secrets: [{path: "spec.sources[].secret.name", keys: key}]
