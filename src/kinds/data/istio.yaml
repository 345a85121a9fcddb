# Istio

# istiod watches these Secrets and sends them to the proxies, so no pod restarts for one.
# A proxy is served from its own namespace, which for a shared gateway is not the object's.

- shape: istioServerTls
  optional: true
  secrets:
  - {path: "{credentialName,credentialNames[]}", when: "mode!=MUTUAL|OPTIONAL_MUTUAL", restarts: false}
  # The clients' CA is looked for under this name plus `-cacert`, which a rename would lose.
  - {path: "{credentialName,credentialNames[]}", when: &mutual "mode=MUTUAL|OPTIONAL_MUTUAL", restarts: false, fixed: true}
  - {path: "{credentialName,credentialNames[0]}", when: *mutual, suffix: -cacert, restarts: false}
  - {path: caCertCredentialName, restarts: false}
  configMaps:
  - {path: caCertCredentialName, form: "configmap://{namespace}/{name}", restarts: false}

# In every mode, the server's CA is looked for under the name plus `-cacert` first.
- shape: istioTrafficPolicy
  optional: true
  secrets:
  - {path: &credential "{,portLevelSettings[].}tls.credentialName", restarts: false, fixed: true}
  - {path: *credential, suffix: -cacert, restarts: false}

- group: networking.istio.io
  kind: Gateway
  rollout: runsNothing
  anyNamespace: true
  contains:
    istioServerTls: ["spec.servers[].tls"]

- group: networking.istio.io
  kind: DestinationRule
  rollout: runsNothing
  anyNamespace: true
  contains:
    istioTrafficPolicy: ["spec.{,subsets[].}trafficPolicy"]

- group: networking.istio.io
  kinds: [EnvoyFilter, ProxyConfig, ServiceEntry, Sidecar, VirtualService, WorkloadEntry, WorkloadGroup]
  rollout: runsNothing

# Envoy's own configuration, in which a secret is an SDS resource.
- {group: networking.istio.io, kind: EnvoyFilter, noReferences: [spec.configPatches]}

- group: extensions.istio.io
  kind: WasmPlugin
  rollout: runsNothing
  optional: true
  secrets: [{path: spec.imagePullSecret, restarts: false}]
  noReferences: [spec.pluginConfig]

- group: security.istio.io
  kinds: [AuthorizationPolicy, PeerAuthentication, RequestAuthentication]
  rollout: runsNothing
- {group: telemetry.istio.io, kind: Telemetry, rollout: runsNothing}
