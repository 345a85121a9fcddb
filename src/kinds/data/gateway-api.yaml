# Gateway API

- {group: gateway.networking.k8s.io, kind: GatewayClass, clusterScoped: true}

- group: gateway.networking.k8s.io
  kinds: [Gateway, ListenerSet]
  configMaps:
  - spec.tls.frontend.{default,perPort[].tls}.validation.caCertificateRefs[].name
  secrets:
  - spec.tls.frontend.{default,perPort[].tls}.validation.caCertificateRefs[].name
  - spec.{listeners[].tls.certificateRefs[],tls.backend.clientCertificateRef}.name

- group: gateway.networking.k8s.io
  kind: BackendTLSPolicy
  configMaps: ["spec.validation.caCertificateRefs[].name"]
  secrets: ["spec.validation.caCertificateRefs[].name"]

- group: gateway.networking.k8s.io
  kind: ReferenceGrant
  configMaps: [{path: "spec.to[].name", optional: true}]
  secrets: [{path: "spec.to[].name", optional: true}]
