# Knative

- {group: serving.knative.dev, kinds: [Service, Configuration], podTemplates: [spec.template], namedRevisions: true}

# A Revision is a snapshot of a template, and cannot change.
- {group: serving.knative.dev, kind: Revision, rollout: immutable, contains: {podSpec: [spec]}}

- {group: serving.knative.dev, kind: Route, rollout: runsNothing}
- {group: serving.knative.dev, kind: DomainMapping, rollout: runsNothing, optional: true, secrets: [spec.tls.secretName]}

# The controller copies the template to a Deployment.
- {group: sources.knative.dev, kind: ContainerSource, podTemplates: [spec.template]}
