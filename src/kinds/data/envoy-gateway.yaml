# Envoy Gateway

# The controller watches what its policies name, and sends it to the running proxies.

- shape: envoySecret
  optional: true
  secrets: [{path: name, restarts: false}]

# `kind` picks between the two, and defaults to Secret.
- shape: envoySource
  optional: true
  configMaps: [{path: name, when: kind=ConfigMap, keys: key, restarts: false}]
  secrets: [{path: name, keys: key, restarts: false}]

- group: gateway.envoyproxy.io
  kind: Backend
  rollout: runsNothing
  contains:
    envoySecret: [spec.tls.clientCertificateRef]
    envoySource: ["spec.tls.caCertificateRefs[]"]

- group: gateway.envoyproxy.io
  kind: BackendTrafficPolicy
  rollout: runsNothing
  contains:
    envoySource: ["spec.responseOverride[].response.body.valueRef"]

- group: gateway.envoyproxy.io
  kind: ClientTrafficPolicy
  rollout: runsNothing
  contains:
    envoySource: ["spec.tls.clientValidation.{caCertificateRefs,crl.refs}[]"]

- group: gateway.envoyproxy.io
  kind: EnvoyExtensionPolicy
  rollout: runsNothing
  contains:
    envoySecret: ["spec.wasm[].code.image.pullSecretRef"]
    envoySource: ["spec.{lua[].valueRef,wasm[].code.{http,image}.tls.caCertificateRef}"]

- group: gateway.envoyproxy.io
  kind: HTTPRouteFilter
  rollout: runsNothing
  contains:
    envoySecret: [spec.credentialInjection.credential.valueRef]
    envoySource: [spec.directResponse.body.valueRef]

- group: gateway.envoyproxy.io
  kind: SecurityPolicy
  rollout: runsNothing
  contains:
    envoySecret: ["spec.{apiKeyAuth.credentialRefs[],basicAuth.users,oidc.{clientIDRef,clientSecret}}"]
    envoySource: ["spec.{extAuth.contextExtensions[],jwt.providers[].localJWKS}.valueRef"]

# Envoy's own configuration, in which a secret is an SDS resource.
- {group: gateway.envoyproxy.io, kind: EnvoyPatchPolicy, rollout: runsNothing, noReferences: [spec.jsonPatches]}

# The controller copies `pod.annotations` to the proxies' template, and does not watch their
# variables or volumes. They run in its own namespace, or in the Gateway's.
- group: gateway.envoyproxy.io
  kind: EnvoyProxy
  anyNamespace: true
  podMetadata: ["spec.provider.kubernetes.envoy{Deployment,DaemonSet}.pod"]
  containers: ["spec.provider.kubernetes.{envoy{Deployment,DaemonSet}.container,envoyDeployment.initContainers[]}"]
  contains:
    podSpec: ["spec.provider.kubernetes.envoy{Deployment,DaemonSet}.pod"]
    envoySecret: [spec.backendTLS.clientCertificateRef]
