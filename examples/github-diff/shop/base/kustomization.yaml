resources:
- shop.yaml
