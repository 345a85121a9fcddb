# The Keycloak operator.

# The operator restarts pods for every source that its own fields name, and for the Secrets in the
# first container's `env`. The rest of the template goes into the StatefulSet unwatched.
- group: k8s.keycloak.org
  kind: Keycloak
  podMetadata: [spec.unsupported.podTemplate.metadata]
  images: [{path: spec.image, container: keycloak}]
  contains:
    keycloakPod: [spec.unsupported.podTemplate.spec]
  configMaps:
  - {path: "spec.{cache.configMapFile,truststores.*.configMap}.name", watched: true}
  secrets:
  - {path: "spec.{db.{username,password}Secret,{additionalOptions,env}[].secret}.name", keys: key, watched: true}
  - {path: "spec.{http.tlsSecret,bootstrapAdmin.{user,service}.secret,truststores.*.secret.name}", watched: true}
  # The operator calls the admin API with one, and the Ingress serves the other.
  - {path: "spec.{admin,ingress}.tlsSecret", restarts: false, optional: true}
  - {path: "spec.{,unsupported.podTemplate.spec.}imagePullSecrets[].name", restarts: false, optional: true}

# A path cannot say "all but the first", so the sidecars are counted out.
- shape: keycloakPod
  contains:
    container: ["{containers[{1,2,3,4,5,6,7}],initContainers[],ephemeralContainers[]}"]
    volume: ["volumes[]"]
  configMaps:
  - {path: "containers[0].envFrom[].configMapRef.name", variable: true}
  - {path: "containers[0].env[].valueFrom.configMapKeyRef.name", keys: key, variable: true}
  secrets:
  - {path: "containers[0].envFrom[].secretRef.name", variable: true}
  - {path: "containers[0].env[].valueFrom.secretKeyRef.name", keys: key, watched: true}

# A Job imports the realm once. What is called a secret within the realm is a value.
- group: k8s.keycloak.org
  kind: KeycloakRealmImport
  rollout: runsOnce
  noReferences: [spec.realm]
  secrets: [{path: spec.placeholders.*.secret.name, keys: key}]
