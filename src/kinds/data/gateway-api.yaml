# Gateway API

# Implementations send certificates to their running proxies, so no pod restarts for one.

# A Gateway may have pods of its own, which a change to it can restart.
- group: gateway.networking.k8s.io
  kind: Gateway
  configMaps:
  - &clientCa {path: "spec.tls.frontend.{default,perPort[].tls}.validation.caCertificateRefs[].name", restarts: false}
  - {path: spec.infrastructure.parametersRef.name, watched: true}
  secrets:
  - *clientCa
  - &certificates {path: "spec.listeners[].tls.certificateRefs[].name", restarts: false}
  - {path: spec.tls.backend.clientCertificateRef.name, restarts: false}

- group: gateway.networking.k8s.io
  kind: GatewayClass
  clusterScoped: true
  configMaps: [{path: spec.parametersRef.name, watched: true}]

- {group: gateway.networking.k8s.io, kind: ListenerSet, secrets: [*certificates]}
- {group: gateway.networking.x-k8s.io, kind: XListenerSet, secrets: [*certificates]}

- group: gateway.networking.k8s.io
  kind: BackendTLSPolicy
  rollout: runsNothing
  configMaps: [&serverCa {path: "spec.validation.caCertificateRefs[].name", restarts: false}]
  secrets: [*serverCa]

- group: gateway.networking.k8s.io
  kind: ReferenceGrant
  rollout: runsNothing
  configMaps: [&granted {path: "spec.to[].name", optional: true, restarts: false}]
  secrets: [*granted]

- group: gateway.networking.k8s.io
  kinds: [BackendLBPolicy, GRPCRoute, HTTPRoute, TCPRoute, TLSRoute, UDPRoute]
  rollout: runsNothing
