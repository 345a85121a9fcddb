# The Prometheus operator.

# `podMetadata` goes to the StatefulSet's template. The operator renders most sources into config
# that a sidecar reloads, so only those count that a program reads once, at its start.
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

- {group: monitoring.coreos.com, kind: Prometheus, holdsData: true}

- group: monitoring.coreos.com
  kinds: [Prometheus, PrometheusAgent]
  images:
  - {path: spec.image, container: prometheus}
  - {path: spec.thanos.image, container: thanos-sidecar}
  contains:
    httpClient:
    - spec.{remoteWrite[],remoteRead[],alerting.alertmanagers[],apiserverConfig,scrapeClasses[],tracingConfig}
  secrets:
  - {path: "spec.additional{Scrape,AlertManager,AlertRelabel}Configs.name", keys: key}
  - {path: "spec.thanos.{objectStorage,tracing}Config.name", keys: key, variable: true}

- group: monitoring.coreos.com
  kind: Alertmanager
  images: [{path: spec.image, container: alertmanager}]
  contains:
    httpClient: [spec.alertmanagerConfiguration.global.httpConfig]
    tlsConfig: ["spec.{alertmanagerConfiguration.global.smtp.tlsConfig,clusterTLS.{client,server}}"]
  configMaps: [{path: "spec.alertmanagerConfiguration.templates[].configMap.name", keys: key}]
  secrets:
  - spec.configSecret
  - {path: metadata.name, prefix: alertmanager-, unless: spec.configSecret, fixed: true, optional: true}
  - {path: "spec.alertmanagerConfiguration.templates[].secret.name", keys: key}
  - path: spec.alertmanagerConfiguration.global.{slackApiUrl,opsGenieApi{Key,Url},rocketChat.token{,ID},smtp.auth{Password,Secret},victorops.apiKey,wechat.apiSecret}.name
    keys: key

- group: monitoring.coreos.com
  kind: ThanosRuler
  images: [{path: spec.image, container: thanos-ruler}]
  contains:
    httpClient: ["spec.remoteWrite[]"]
  secrets:
  # These are files, but the ruler reloads only its rules, so they last as variables do.
  - path: spec.{{objectStorage,query,alertmanagers,tracing}Config,alertRelabelConfigs}.name
    keys: key
    variable: true

# --- Kinds that become part of a config that is reloaded

- {group: monitoring.coreos.com, kind: PrometheusRule, rollout: runsNothing}
- {group: monitoring.coreos.com, kind: ServiceMonitor, rollout: runsNothing, contains: {httpClient: ["spec.endpoints[]"]}}
- {group: monitoring.coreos.com, kind: PodMonitor, rollout: runsNothing, contains: {httpClient: ["spec.podMetricsEndpoints[]"]}}
- {group: monitoring.coreos.com, kind: Probe, rollout: runsNothing, contains: {httpClient: [spec, spec.prober]}}

- group: monitoring.coreos.com
  kind: ScrapeConfig
  rollout: runsNothing
  contains:
    httpClient: [spec, "spec.*SDConfigs[]"]
  secrets:
  - {path: "spec.*SDConfigs[].{*Key,*Secret,password,tokenRef}.name", keys: key}

- group: monitoring.coreos.com
  kind: AlertmanagerConfig
  rollout: runsNothing
  contains:
    httpClient: ["spec.receivers[].*Configs[]{,.httpConfig}"]
  secrets:
  - path: spec.receivers[].*Configs[].{*Key,*Secret,apiURL,webhookUrl,webhookURL,token,tokenID,botToken,authPassword}.name
    keys: key

- shape: httpClient
  contains:
    tlsConfig: ["{,oauth2.}tlsConfig"]
  configMaps: [{path: oauth2.clientId.configMap.name, keys: key}]
  secrets:
  - path: "{basicAuth.{username,password},authorization.credentials,bearerTokenSecret,{,oauth2.}proxyConnectHeader.*[]}.name"
    keys: key
  - {path: "{oauth2.{clientId.secret,clientSecret},sigv4.{access,secret}Key,azureAd.oauth.clientSecret}.name", keys: key}

# Certificates are often made in the cluster, by a Job or by the program that is scraped.
- shape: tlsConfig
  configMaps: [{path: "{ca,cert,client_ca}.configMap.name", keys: key, optional: true}]
  secrets: [{path: "{{ca,cert,client_ca}.secret,keySecret}.name", keys: key, optional: true}]
