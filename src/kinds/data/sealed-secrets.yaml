# Sealed Secrets

- group: bitnami.com
  kind: SealedSecret
  rollout: runsNothing
  produces:
    name: metadata.name
    repeatedName: spec.template.metadata.name
    data: spec.encryptedData
    templates: spec.template.data
    annotations: spec.template.metadata.annotations
  fixedName:
  # The controller reads the scope from the SealedSecret itself, and never from its template.
  - unless: 'metadata.annotations["sealedsecrets.bitnami.com/{namespace,cluster}-wide"]=true'
    cause: its name is part of what was sealed
    fix: seal it with `--scope namespace-wide`
