# Knative Serving

- {group: serving.knative.dev, kinds: [Service, Configuration], podTemplates: [spec.template], namedRevisions: true}
