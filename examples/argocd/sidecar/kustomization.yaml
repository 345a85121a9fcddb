apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
- name: krm-annotate-plugin
  files: [plugin.yaml]
patches:
- path: repo-server.yaml
  target: {kind: Deployment, name: argocd-repo-server}
