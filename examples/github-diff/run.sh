#!/bin/sh
# Changes a setting and a count on a branch, and prints the comment that the workflow would post.
# Needs: kustomize, yq
input() { yq ".jobs.rollouts.steps[1].with.$1" ../workflow.yaml; }
cd shop || exit
git init --quiet --initial-branch main
git add .
git -c user.name=Example -c user.email=example@example.com commit --quiet --message Start
git switch --quiet --create dollars
yq --inplace '(select(.kind == "ConfigMap") | .data.currency) = "USD"' base/shop.yaml
yq --inplace 'del(.replicas)' overlays/production/kustomization.yaml
krm-annotate diff --base main --targets "$(input targets)" --render "$(input render)" -o markdown
