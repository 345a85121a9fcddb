# The Grafana operator.

# The template is merged into a Deployment. Recent operators keep a checksum there too, but by default
# they notice only sources with their own label, so the others wait for a change to this object.
- group: grafana.integreatly.org
  kind: Grafana
  holdsData: true
  podTemplates: [spec.deployment.spec.template]
  secrets:
  # The operator signs in with these.
  - {path: "spec.external.{adminUser,adminPassword,apiKey}.name", keys: key, restarts: false, optional: true}
  - {path: "spec.{client,external}.tls.certSecretRef.name", restarts: false}
  - path: spec.{ingress.spec.tls[].secretName,{route.spec.tls.externalCertificate,serviceAccount.{secrets,imagePullSecrets}[]}.name}
    restarts: false
    optional: true

# --- Kinds that the operator sends to Grafana's API

- group: grafana.integreatly.org
  kinds: [GrafanaDashboard, GrafanaLibraryPanel]
  rollout: runsNothing
  contains:
    grafanaValue: ["spec.{envFrom[],envs[].valueFrom}"]
  # A chart often makes the ConfigMap.
  configMaps: [{path: spec.configMapRef.name, keys: key, optional: true}]
  secrets:
  - {path: "spec.urlAuthorization.basicAuth.{username,password}.name", keys: key}
  - spec.oci.pullSecretRef.name

- group: grafana.integreatly.org
  kinds: [GrafanaDatasource, GrafanaContactPoint]
  rollout: runsNothing
  contains:
    grafanaValue: ["spec.{,receivers[].}valuesFrom[].valueFrom"]

- group: grafana.integreatly.org
  kind: GrafanaManifest
  rollout: runsNothing
  contains:
    grafanaValue: ["spec.patch.env[].valueFrom"]

- group: grafana.integreatly.org
  kind: GrafanaServiceAccount
  rollout: runsNothing
  produces: {each: "spec.tokens[]", name: secretName}

- group: grafana.integreatly.org
  kinds:
  - GrafanaAlertRuleGroup
  - GrafanaFolder
  - GrafanaMuteTiming
  - GrafanaNotificationPolicy
  - GrafanaNotificationPolicyRoute
  - GrafanaNotificationTemplate
  rollout: runsNothing

# The operator reads these again each time that it syncs.
- shape: grafanaValue
  configMaps: [{path: configMapKeyRef.name, keys: key, watched: true}]
  secrets: [{path: secretKeyRef.name, keys: key, watched: true}]
