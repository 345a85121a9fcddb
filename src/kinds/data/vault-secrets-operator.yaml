# Vault Secrets Operator

# What is in these Secrets is known only to Vault. The operator itself restarts the
# `rolloutRestartTargets` when that changes.
- group: secrets.hashicorp.com
  kinds: [VaultStaticSecret, VaultDynamicSecret, VaultPKISecret, HCPVaultSecretsApp]
  produces: {name: spec.destination.name, unless: ["spec.destination.create!=true"]}
  optional: true
  # Without `create` it fills a Secret that must exist, and that it could not write to once versioned.
  secrets: [{path: spec.destination.name, when: "create!=true", fixed: true, restarts: false}]

# The credentials are read in the namespace of each object that logs in through this one.
- group: secrets.hashicorp.com
  kinds: [VaultAuth, VaultAuthGlobal]
  rollout: runsNothing
  anyNamespace: true
  optional: true
  secrets: ["spec.{appRole,aws,jwt}.secretRef"]

- group: secrets.hashicorp.com
  kind: HCPAuth
  rollout: runsNothing
  anyNamespace: true
  optional: true
  secrets: [spec.servicePrincipal.secretRef]

- {group: secrets.hashicorp.com, kind: VaultConnection, rollout: runsNothing, optional: true, secrets: [spec.caCertSecretRef]}
- {group: secrets.hashicorp.com, kind: SecretTransformation, rollout: runsNothing}
