# Argo CD

# An Application names no source of its own. These fields pick objects of the build that it applies.
- group: argoproj.io
  kind: Application
  noReferences: ["spec.{ignoreDifferences,{source,sources[],sourceHydrator.drySource}.kustomize}"]

# The controller reads these whenever it runs a generator.
- shape: applicationGenerator
  optional: true
  configMaps:
  - {path: "{pullRequest,scmProvider}.{bitbucketServer,gitlab}.caRef.configMapName", keys: key, restarts: false}
  - {path: "{clusterDecisionResource.configMapRef,plugin.configMapRef.name}", watched: true}
  secrets:
  - {path: "{pullRequest,scmProvider}.*.{*Ref,basicAuth.passwordRef,bearerToken.tokenRef}.secretName", keys: key, restarts: false}
  - {path: "{pullRequest,scmProvider}.github.appSecretName", restarts: false}

- group: argoproj.io
  kind: ApplicationSet
  contains:
    # Generators combine to a depth of two.
    applicationGenerator: ["spec.generators[]{,.{matrix,merge}.generators[]{,.{matrix,merge}.generators[]}}"]
  noReferences:
  - spec.{,generators[].{,{matrix,merge}.generators[].}*.}template.spec.{ignoreDifferences,{source,sources[],sourceHydrator.drySource}.kustomize}

- {group: argoproj.io, kind: AppProject, rollout: runsNothing, noReferences: [spec]}
