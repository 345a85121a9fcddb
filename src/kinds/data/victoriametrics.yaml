# The VictoriaMetrics operator.
#
# `podMetadata` goes to each component's template. The operator renders credentials into config that
# a sidecar reloads, and the programs read certificates and password files again as they run. So only
# variables count. A component's image is a repository and a tag in two fields, and is not listed.

- group: operator.victoriametrics.com
  kinds: [VMAgent, VMAlert, VMAlertmanager, VMAnomaly, VMAuth, VMSingle, VLAgent, VLSingle, VLogs, VTSingle]
  rollout: reloads
  podMetadata: [spec.podMetadata]
  contains:
    vmComponent: [spec]

- group: operator.victoriametrics.com
  kinds: [VMCluster, VLCluster, VTCluster]
  rollout: reloads
  holdsData: true
  podMetadata: ["spec.{{vm,vl,}{insert,select,storage},requestsLoadBalancer.spec}.podMetadata"]
  contains:
    vmComponent: ["spec.{{vm,vl,}{insert,select,storage},requestsLoadBalancer.spec}"]
  secrets:
  - {path: "spec.imagePullSecrets[].name", restarts: false, optional: true}
  - {path: spec.license.keyRef.name, keys: key}

- {group: operator.victoriametrics.com, kinds: [VMSingle, VLSingle, VLogs, VTSingle], holdsData: true}

- group: operator.victoriametrics.com
  kinds: [VMAgent, VMSingle]
  contains:
    vmClient: ["spec.{apiServerConfig,remoteWrite[],scrapeClasses[]}"]
  configMaps:
  - {path: "spec.{relabelConfig,remoteWrite[].urlRelabelConfig,{,remoteWrite[].}streamAggrConfig.configmap}.name", keys: key}
  secrets: [{path: spec.additionalScrapeConfigs.name, keys: key}]

- group: operator.victoriametrics.com
  kind: VLAgent
  contains:
    vmClient: ["spec.remoteWrite[]"]
  secrets: [{path: "spec.remoteWrite[].{oauth2.client{ID,}Secret,tlsConfig.*SecretKeyRef}.name", keys: key}]

- group: operator.victoriametrics.com
  kind: VMAlert
  contains:
    vmClient: ["spec.{datasource,notifier,notifiers[],remoteRead,remoteWrite}"]
  secrets: [{path: spec.notifierConfigRef.name, keys: key}]

- group: operator.victoriametrics.com
  kind: VMAlertmanager
  configMaps: [{path: "spec.templates[].name", keys: key}]
  secrets:
  - spec.configSecret
  - {path: "spec.{gossip,web,tracing}Config.tls*_config.*_secret_ref.name", keys: key}

- group: operator.victoriametrics.com
  kind: VMAnomaly
  contains:
    vmClient: ["spec.{reader,writer,monitoring.push}"]
  secrets: [{path: spec.configSecret.name, keys: key}]

- group: operator.victoriametrics.com
  kind: VMAuth
  contains:
    vmTLS: [spec.unauthorizedUserAccessSpec.tlsConfig]
  secrets:
  - spec.configSecret
  - path: spec.{externalConfig.secretRef,{defaultTargetRefs,unauthorizedUserAccessSpec.targetRefs}[].targetRefBasicAuth.{username,password}}.name
    keys: key
  - {path: "spec.ingress.{tlsSecretName,extraTls[].secretName}", restarts: false, optional: true}

# --- Kinds that become part of a component's config

- {group: operator.victoriametrics.com, kind: VMRule, rollout: runsNothing}

- group: operator.victoriametrics.com
  kinds: [VMServiceScrape, VMPodScrape, VMStaticScrape]
  rollout: runsNothing
  contains:
    vmClient: ["spec.{endpoints,podMetricsEndpoints,targetEndpoints}[]{,.vm_scrape_params.proxy_client_config}"]

- group: operator.victoriametrics.com
  kinds: [VMNodeScrape, VMProbe, VMScrapeConfig]
  rollout: runsNothing
  contains:
    vmClient: ["spec{,.vm_scrape_params.proxy_client_config}"]

- group: operator.victoriametrics.com
  kind: VMScrapeConfig
  contains:
    vmClient: ["spec.*SDConfigs[]{,.proxy_client_config}"]
  secrets:
  - {path: "spec.*SDConfigs[].{*Key,*Secret,password,tokenRef}.name", keys: key}

- group: operator.victoriametrics.com
  kind: VMAlertmanagerConfig
  rollout: runsNothing
  contains:
    vmClient: ["spec.receivers[].*_configs[].http_config"]
    vmTLS: ["spec.receivers[].email_configs[].tls_config"]
  secrets:
  - path: spec.receivers[].*_configs[].{*_secret,*_key,*token,token_id,api_url,auth_password,sigv4.*_selector}.name
    keys: key

- group: operator.victoriametrics.com
  kind: VMUser
  rollout: runsNothing
  contains:
    vmTLS: [spec.tlsConfig]
  secrets:
  - path: spec.{passwordRef,tokenRef,jwt.publicKeyRefs[],targetRefs[].targetRefBasicAuth.{username,password}}.name
    keys: key
    watched: true

- shape: vmComponent
  contains:
    container: ["{containers,initContainers}[]"]
    env: ["{,vmBackup.}extraEnvs[]"]
    volume: ["volumes[]"]
  # The names in `configMaps` and `secrets` are part of the paths that the files are mounted at.
  configMaps:
  - {path: "configMaps[]", fixed: true}
  - {path: "{,vmBackup.}extraEnvsFrom[].configMapRef.name", variable: true}
  secrets:
  - {path: "secrets[]", fixed: true}
  - {path: "{,vmBackup.}extraEnvsFrom[].secretRef.name", variable: true}
  - {path: "imagePullSecrets[].name", restarts: false, optional: true}
  - path: "{license.keyRef,configReloadAuthKeySecret,vmBackup.credentialsSecret,syslogSpec.tcpListeners[].tlsConfig.{cert,key}Secret}.name"
    keys: key

- shape: vmClient
  contains:
    vmTLS: ["{,oauth2.}{tlsConfig,tls_config}"]
  configMaps: [{path: oauth2.client_id.configMap.name, keys: key}]
  secrets:
  - path: "{{basicAuth,basic_auth}.{username,password},authorization.credentials,oauth2.{client_id.secret,client_secret}}.name"
    keys: key
  - {path: "{{,bearer.}bearerTokenSecret,bearer_token{,_secret}}.name", keys: key}

# Certificates are often made in the cluster, by a Job or by the program that is scraped.
- shape: vmTLS
  configMaps: [{path: "{ca,cert}.configMap.name", keys: key, optional: true}]
  secrets: [{path: "{{ca,cert}.secret,keySecret}.name", keys: key, optional: true}]
