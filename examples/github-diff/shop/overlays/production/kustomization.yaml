namespace: production
resources:
- ../../base
replicas:
- {name: web, count: 6}
transformers:
- annotate.yaml
