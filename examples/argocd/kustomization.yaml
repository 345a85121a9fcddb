# Argo CD with the plugin. If you install Argo CD with kustomize already, add `components` and
# `images` to your own kustomization.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: argocd
resources:
- https://raw.githubusercontent.com/argoproj/argo-cd/v3.5.1/manifests/install.yaml
components:
- sidecar
images:
# Where you have pushed the image that the Dockerfile builds.
- name: argocd-krm-annotate
  newName: localhost/argocd-krm-annotate
  newTag: dev
