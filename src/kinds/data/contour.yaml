# Contour

# Contour watches these Secrets and sends them to the running proxies.

- group: projectcontour.io
  kind: HTTPProxy
  rollout: runsNothing
  optional: true
  secrets:
  - {path: "spec.virtualhost.tls.{secretName,clientValidation.{ca,crl}Secret}", format: namespaced, restarts: false}
  - path: spec.{{routes[],tcpproxy}.services[],virtualhost.jwtProviders[].remoteJWKS}.validation.caSecret
    format: namespaced
    restarts: false

- group: projectcontour.io
  kind: ExtensionService
  rollout: runsNothing
  optional: true
  secrets: [{path: spec.validation.caSecret, format: namespaced, restarts: false}]

- group: projectcontour.io
  kind: TLSCertificateDelegation
  rollout: runsNothing
  secrets: [{path: "spec.delegations[].secretName", restarts: false, optional: true}]

- shape: contourSettings
  optional: true
  secrets: [{path: "{envoy.clientCertificate,httpproxy.fallbackCertificate}.name", restarts: false}]

- {group: projectcontour.io, kind: ContourConfiguration, rollout: runsNothing, contains: {contourSettings: [spec]}}

# The provisioner does not update a Gateway's pods when this changes, so a checksum would restart
# nothing. The pods run in the Gateway's namespace.
- group: projectcontour.io
  kind: ContourDeployment
  anyNamespace: true
  contains:
    contourSettings: [spec.runtimeSettings]
    volume: ["spec.envoy.extraVolumes[]"]
