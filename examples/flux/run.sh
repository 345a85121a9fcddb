#!/bin/sh
# Flux runs no functions, so the annotations go into the files, which you then commit.
# Needs: flux
for app in shop cache; do
  krm-annotate -i -f apps/$app -n shop configChecksum=true versioned=true
  flux build kustomization $app --path apps/$app --kustomization-file kustomizations.yaml --dry-run
done
