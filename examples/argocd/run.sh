#!/bin/sh
# What the sidecar does for application.yaml: it runs the plugin's command in the source's path.
# Needs: kustomize, yq
export ARGOCD_APP_NAME=shop ARGOCD_APP_NAMESPACE=shop ARGOCD_APP_SOURCE_PATH=shop
export KUBE_VERSION=1.34.3 KUBE_API_VERSIONS=v1,apps/v1
script=$(yq '.spec.generate.args[0]' sidecar/plugin.yaml)
cd shop && bash -euo pipefail -c "$script"
