# actions-runner-controller, with its scale sets and its older runners.

# For a changed template the controller replaces the idle runners, and lets busy ones finish.
- group: actions.github.com
  kind: AutoscalingRunnerSet
  podTemplates: ["spec.{template,listenerTemplate}"]
  contains:
    gitHubAccess: [spec]

# The controller makes these from a scale set, so nothing is written to their templates.
- group: actions.github.com
  kind: AutoscalingListener
  contains:
    podSpec: [spec.template.spec]
    gitHubAccess: [spec]
  secrets: [{path: "spec.imagePullSecrets[].name", restarts: false, optional: true}]
- {group: actions.github.com, kind: EphemeralRunner, contains: {ephemeralRunner: [spec]}}
- {group: actions.github.com, kind: EphemeralRunnerSet, contains: {ephemeralRunner: [spec.ephemeralRunnerSpec]}}

- shape: ephemeralRunner
  contains:
    podSpec: [spec]
    gitHubAccess: [.]
  secrets: [proxySecretRef]

# The controller reads these, and hands on what each new pod needs.
- shape: gitHubAccess
  configMaps: [{path: githubServerTLS.certificateFrom.configMapKeyRef.name, keys: key, watched: true}]
  secrets:
  # With a vault, it names an entry there.
  - {path: githubConfigSecret, when: vaultConfig.type!=azure_key_vault, watched: true}
  - {path: "{,vaultConfig.}proxy.{http,https}.credentialSecretRef", watched: true}

- group: actions.summerwind.dev
  kind: RunnerDeployment
  podTemplates: [spec.template]
  contains:
    container: [spec.template.spec, "spec.template.spec.sidecarContainers[]"]
    env: ["spec.template.spec.dockerEnv[]"]
  secrets: [{path: spec.template.spec.githubAPICredentialsFrom.secretRef.name, restarts: false}]

- group: actions.summerwind.dev
  kind: RunnerSet
  podTemplates: [spec.template]
  secrets: &credentials [{path: spec.githubAPICredentialsFrom.secretRef.name, restarts: false}]

- {group: actions.summerwind.dev, kind: HorizontalRunnerAutoscaler, rollout: runsNothing, secrets: *credentials}
