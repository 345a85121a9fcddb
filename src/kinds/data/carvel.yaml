# Carvel

- shape: fetch
  configMaps: ["inline.pathsFrom[].configMapRef.name"]
  secrets: ["{inline.pathsFrom[],image,imgpkgBundle,http,git,helmChart.repository}.secretRef.name"]

- shape: appSpec
  contains:
    fetch: ["fetch[]"]
  configMaps: ["template[].{ytt.inline.pathsFrom,{ytt,helmTemplate,cue}.valuesFrom}[].configMapRef.name"]
  secrets:
  - template[].{ytt.inline.pathsFrom,{ytt,helmTemplate,cue}.valuesFrom}[].secretRef.name
  - template[].sops.{pgp,age}.privateKeysSecretRef.name
  - cluster.kubeconfigSecretRef.name

- {group: kappctrl.k14s.io, kind: App, contains: {appSpec: [spec]}}

- {group: data.packaging.carvel.dev, kind: Package, contains: {appSpec: [spec.template.spec]}}

- {group: packaging.carvel.dev, kind: PackageRepository, contains: {fetch: [spec.fetch]}}

- group: packaging.carvel.dev
  kind: PackageInstall
  secrets:
  - spec.{values[].secretRef,cluster.kubeconfigSecretRef}.name
  - metadata.annotations["ext.packaging.carvel.dev/{ytt-paths,helm-template-values}-from-secret-name{,.*}"]
  - metadata.annotations["ext.packaging.carvel.dev/fetch-*-secret-name"]
  # kctrl deletes the Secret that these name, and fails if there is none.
  - path: metadata.annotations["{packaging.carvel.dev/,tkg.tanzu.vmware.com/tanzu-}package-Secret"]
    optional: true

- {group: secretgen.k14s.io, kind: Certificate, secrets: [spec.caRef.name]}

- group: secretgen.carvel.dev
  kind: SecretTemplate
  configMaps: ["spec.inputResources[].ref.name"]
  secrets: ["spec.inputResources[].ref.name"]

# It exports the Secret that has its own name.
- {group: secretgen.carvel.dev, kind: SecretExport, secrets: [{path: metadata.name, fixed: true}]}
