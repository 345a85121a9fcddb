# The Prometheus operator

- group: monitoring.coreos.com
  kinds: [Prometheus, PrometheusAgent, Alertmanager, ThanosRuler]
  rollout: reloads
  podMetadata: [spec.podMetadata]
  contains:
    podSpec: [spec]
    tlsConfig: ["spec.{web.tlsConfig,grpcServerTlsConfig,thanos.grpcServerTlsConfig}"]
  # These names are part of the paths that the files are mounted at.
  configMaps: [{path: "spec.configMaps[]", fixed: true}]
  secrets: [{path: "spec.secrets[]", fixed: true}]

- shape: tlsConfig
  configMaps: [{path: "{ca,cert,client_ca}.configMap.name", keys: key}]
  secrets: [{path: "{{ca,cert,client_ca}.secret,keySecret}.name", keys: key}]

- shape: httpClient
  contains:
    tlsConfig: [tlsConfig]
  secrets: [{path: "{basicAuth.{username,password},authorization.credentials,oauth2.clientSecret}.name", keys: key}]

- group: monitoring.coreos.com
  kinds: [Prometheus, PrometheusAgent]
  images:
  - {path: spec.image, container: prometheus}
  - {path: spec.thanos.image, container: thanos-sidecar}
  contains:
    httpClient: ["spec.{remoteWrite[],remoteRead[],alerting.alertmanagers[],apiserverConfig}"]
  secrets:
  - path: spec.{additional{Scrape,AlertManager,AlertRelabel}Configs,thanos.{objectStorage,tracing}Config}.name
    keys: key

- group: monitoring.coreos.com
  kind: Alertmanager
  images: [{path: spec.image, container: alertmanager}]
  secrets:
  - spec.configSecret
  - {path: metadata.name, prefix: alertmanager-, unless: spec.configSecret, fixed: true, optional: true}

- group: monitoring.coreos.com
  kind: ThanosRuler
  images: [{path: spec.image, container: thanos-ruler}]
  secrets:
  - path: spec.{{objectStorage,query,alertmanagers,tracing}Config,alertRelabelConfigs}.name
    keys: key
