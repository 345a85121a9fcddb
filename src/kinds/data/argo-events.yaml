# Argo Events.

# `template.metadata` goes to a Deployment's template. The controller mounts the sources and watches
# none, and the pods read their credentials as they connect.
- group: argoproj.io
  kinds: [EventSource, Sensor]
  podAnnotations: [{pod: spec, path: template.metadata.annotations}]
  contains:
    container: [spec.template.container]
    volume: ["spec.template.volumes[]"]
  secrets: [{path: "spec.template.imagePullSecrets[].name", restarts: false, optional: true}]

# Under `spec` come the type of source, and then the name of the event.
- group: argoproj.io
  kind: EventSource
  contains:
    eventCredentials: [spec.*.*]
  configMaps:
  - {path: spec.hdfs.*.krbConfigConfigMap.name, keys: key}
  # The pod keeps the time of its last event here.
  - {path: spec.calendar.*.persistence.configMap.name, restarts: false, optional: true, fixed: true}
  secrets:
  # The token that callers must show is read again for each request.
  - {path: "spec.{webhook.*,*.*.webhook}.authSecret.name", keys: key, watched: true}
  - {path: "spec.{generic.*.authSecret,{webhook.*,*.*.webhook}.server{Cert,Key}Secret}.name", keys: key}

- group: argoproj.io
  kind: Sensor
  contains:
    eventCredentials: ["spec.triggers[].template.*"]
  # These are read again each time that the trigger fires.
  configMaps:
  - path: spec.triggers[].template.{{argoWorkflow,k8s}.source.configmap,{http,kafka}.secureHeaders[].valueFrom.configMapKeyRef}.name
    keys: key
    watched: true
  secrets:
  - path: spec.triggers[].template.{argoWorkflow,k8s}.source.{git.{creds.{username,password},sshKeySecret,githubApp.privateKey},s3.{accessKey,secretKey,caCertificate}}.name
    keys: key
    watched: true
  - path: spec.triggers[].template.{http.basicAuth.{username,password},{http,kafka}.secureHeaders[].valueFrom.secretKeyRef}.name
    keys: key
    watched: true

# No checksum: its Secrets are read by the pods of event sources and sensors, not by its own.
- group: argoproj.io
  kind: EventBus
  holdsData: true
  contains:
    eventCredentials: ["spec.{jetstreamExotic,kafka,nats.exotic}"]
  secrets: [{path: "spec.{jetstream,nats.native}.imagePullSecrets[].name", restarts: false, optional: true}]

- shape: eventCredentials
  secrets:
  - {path: "{{tls,sasl}.*Secret,{,auth.,auth.basic.,schemaRegistry.auth.}{username,password}}.name", keys: key}
  - {path: "{auth.{token,nkey,credential,oauthToken},githubApp.privateKey}.name", keys: key}
  - {path: "{*Key,*Token,token,sharedAccessKeyName,connectionString,caCertificate,address,smtpPassword}.name", keys: key}
  - path: "{access,authAthenz,authToken,cert,credential,krbCCache,krbKeytab,signing,sshKey,tlsTrustCerts,url,webhook}Secret.name"
    keys: key
