namespace: staging
resources:
- ../../base
replicas:
- {name: web, count: 2}
transformers:
- annotate.yaml
