# External Secrets

- group: external-secrets.io
  kind: ExternalSecret
  rollout: runsNothing
  contains:
    externalSecretTemplate: [spec.target.template]
  produces:
    name: "{spec.target,metadata}.name"
    unless: [spec.target.manifest, spec.target.creationPolicy=None]
    data: spec.data
    keyField: secretKey
    inputs: spec.{dataFrom,secretStoreRef}
    templates: spec.target.template.{data,templateFrom,mergePolicy}
    annotations: spec.target.template.metadata.annotations
    defaults:
    - {path: "spec.{data[].remoteRef,dataFrom[].{extract,find}}.conversionStrategy", value: Default}
    - {path: "spec.{data[].remoteRef,dataFrom[].{extract,find}}.decodingStrategy", value: None}
    - {path: "spec.{data[].remoteRef,dataFrom[].{extract,find}}.nullBytePolicy", value: Ignore}
    - {path: "spec.{data[].remoteRef,dataFrom[].extract}.metadataPolicy", value: None}
    - {path: "spec.{data,dataFrom}[].sourceRef.generatorRef.apiVersion", value: generators.external-secrets.io/v1alpha1}
    - {path: "spec.dataFrom[].rewrite[].merge.conflictPolicy", value: Error}
    - {path: "spec.dataFrom[].rewrite[].merge.into", value: ""}
    - {path: "spec.dataFrom[].rewrite[].merge.priorityPolicy", value: Strict}
    - {path: "spec.dataFrom[].rewrite[].merge.strategy", value: Extract}
    - {path: spec.target.template.mergePolicy, value: Replace}
    - {path: "spec.target.template.templateFrom[].target", value: Data}
    - {path: "spec.target.template.templateFrom[].{configMap,secret}.items[].templateAs", value: Values}
  fixedName:
  - when: spec.target.creationPolicy=Merge
    cause: it is merged into a Secret that must exist under this name
    fix: exclude it

# It is copied to other namespaces, where its templates are then read.
- group: external-secrets.io
  kind: ClusterExternalSecret
  clusterScoped: true
  rollout: runsNothing
  contains:
    externalSecretTemplate: [spec.externalSecretSpec.target.template]

- shape: externalSecretTemplate
  configMaps: [{path: "templateFrom[].configMap.name", keys: "items[].key"}]
  secrets: [{path: "templateFrom[].secret.name", keys: "items[].key"}]

# The controller reads the Secret anew at each refresh.
- shape: pushSecretSpec
  optional: true
  secrets: [selector.secret.name]
  contains:
    externalSecretTemplate: [template]

- {group: external-secrets.io, kind: PushSecret, rollout: runsNothing, contains: {pushSecretSpec: [spec]}}

- group: external-secrets.io
  kind: ClusterPushSecret
  clusterScoped: true
  rollout: runsNothing
  contains:
    pushSecretSpec: [spec.pushSecretSpec]

- shape: storeCredential
  optional: true
  secrets: [{path: name, keys: key}]

- shape: storeCaProvider
  optional: true
  configMaps: [{path: name, when: type=ConfigMap, keys: key}]
  secrets: [{path: name, when: type=Secret, keys: key}]

# The controller reads a store's credentials whenever it makes a client. Where a ClusterSecretStore
# states no namespace, it looks in that of each ExternalSecret.
- group: external-secrets.io
  kinds: [SecretStore, ClusterSecretStore]
  rollout: runsNothing
  optional: true
  configMaps: [{path: spec.provider.gcpsm.auth.workloadIdentityFederation.credConfig.name, keys: key}]
  contains:
    storeCaProvider:
    - spec.provider.{akeyless,bitwardensecretsmanager,conjur,gitlab,infisical,passbolt,secretserver,vault,webhook}.caProvider
    - spec.provider.{kubernetes.server,ovh.auth.mtls}.caProvider
    storeCredential:
    - spec.provider.{aws,bitwardensecretsmanager,chef,cloudrusm,doppler,dvls,gcpsm,ibm}.auth.secretRef.*
    - spec.provider.{onepassword,oracle,passworddepot,previder,volcengine}.auth.secretRef.*
    - spec.provider.{barbican,beyondtrust,ngrok,pulumi}.auth.*.secretRef
    - spec.provider.{delinea,fortanix,pulumi,scaleway,secretserver}.*.secretRef
    - spec.provider.{nebiusmysterybox,onepasswordSDK,passbolt,senhasegura,vault}.auth.*SecretRef
    - spec.provider.{yandexcertificatemanager,yandexlockbox}.auth.authorizedKeySecretRef
    - spec.provider.{nebiusmysterybox,yandexcertificatemanager,yandexlockbox}.caProvider.certSecretRef
    - spec.provider.{keepersecurity,kubernetes}.authRef
    - spec.provider.akeyless.authSecretRef.{kubernetesAuth.secretRef,secretRef.*}
    - spec.provider.azurekv.authSecretRef.*
    - spec.provider.conjur.auth.{apikey.*Ref,jwt.secretRef}
    - spec.provider.gcpsm.auth.workloadIdentityFederation.awsSecurityCredentials.awsCredentialsSecretRef
    - spec.provider.{github.auth.privateKey,gitlab.auth.SecretRef.accessToken}
    - spec.provider.infisical.auth.*.{accessToken,client*,fingerprint,identityId,jwt,ldap*,privateKey*,region,resource,tenancyId,userId,*Path}
    - spec.provider.kubernetes.auth.{cert,token}.*
    - spec.provider.{onboardbase.auth.*Ref,ovh.auth.*.*SecretRef}
    - spec.provider.vault.auth.{appRole.*Ref,cert.clientCert,{cert,jwt,kubernetes,ldap,userPass}.secretRef,{gcp,iam}.secretRef.*}
    - spec.provider.vault.tls.*SecretRef
    - spec.provider.webhook.{auth.ntlm.*,secrets[].secretRef}
- {group: external-secrets.io, kind: ClusterSecretStore, clusterScoped: true}
