# Google's Config Connector. In these kinds a `secretRef` names a SecretManagerSecret.

- group: run.cnrm.cloud.google.com
  kinds: [RunService, RunJob]
  noReferences: [spec.template]
- {group: cloudbuild.cnrm.cloud.google.com, kind: CloudBuildTrigger, noReferences: [spec.webhookConfig]}
- {group: secretmanager.cnrm.cloud.google.com, kind: SecretManagerSecretVersion, noReferences: [spec.secretRef]}
