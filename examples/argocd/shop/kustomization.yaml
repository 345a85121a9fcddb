resources:
- shop.yaml
transformers:
- annotate.yaml
