apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://example.com/shop.git
    targetRevision: main
    path: shop
    plugin:
      name: krm-annotate
  destination:
    server: https://kubernetes.default.svc
    namespace: shop
