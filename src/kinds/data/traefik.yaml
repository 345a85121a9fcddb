# Traefik

# Traefik watches Secrets and ConfigMaps, and reads each in the namespace of the object that names it.
# `traefik.containo.us` is the group of Traefik 2.

- &routes
  group: traefik.io
  kinds: [IngressRoute, IngressRouteTCP]
  rollout: runsNothing
  optional: true
  secrets: [{path: spec.tls.secretName, restarts: false}]
- {<<: *routes, group: traefik.containo.us}

- &middleware
  group: traefik.io
  kind: Middleware
  rollout: runsNothing
  optional: true
  secrets:
  - {path: "spec.{basicAuth,digestAuth,rateLimit.redis}.secret", restarts: false}
  - {path: "spec.{forwardAuth,rateLimit.redis}.tls.{ca,cert}Secret", restarts: false}
  - {path: "spec.plugin.*.{*,*[],*.*,*[].*}", form: "urn:k8s:secret:{name}:{key}", restarts: false}
  noReferences: [spec.plugin]
- {<<: *middleware, group: traefik.containo.us}

- shape: traefikClientTls
  optional: true
  configMaps: [{path: "rootCAs[].configMap", restarts: false}]
  secrets: [{path: "{rootCAs[].secret,rootCAsSecrets[],certificatesSecrets[]}", restarts: false}]

- &transport {group: traefik.io, kind: ServersTransport, rollout: runsNothing, contains: {traefikClientTls: [spec]}}
- {<<: *transport, group: traefik.containo.us}
- {group: traefik.io, kind: ServersTransportTCP, rollout: runsNothing, contains: {traefikClientTls: [spec.tls]}}

- &option
  group: traefik.io
  kind: TLSOption
  rollout: runsNothing
  optional: true
  secrets: [{path: "spec.clientAuth.secretNames[]", restarts: false}]
- {<<: *option, group: traefik.containo.us}

- &store
  group: traefik.io
  kind: TLSStore
  rollout: runsNothing
  optional: true
  secrets: [{path: "spec.{certificates[],defaultCertificate}.secretName", restarts: false}]
- {<<: *store, group: traefik.containo.us}

- &others {group: traefik.io, kinds: [IngressRouteUDP, MiddlewareTCP, TraefikService], rollout: runsNothing}
- {<<: *others, group: traefik.containo.us}
