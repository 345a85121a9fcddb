# Tells a pull request which workloads it will restart. Copy it to .github/workflows/, and put in
# where you keep krm-annotate and how you render.
name: Rollouts

on: pull_request

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: rollouts-${{ github.ref }}
  cancel-in-progress: true

jobs:
  rollouts:
    runs-on: ubuntu-24.04
    steps:
    - uses: actions/checkout@v5
      with:
        fetch-depth: 0
        persist-credentials: false
    - uses: OWNER/krm-annotate@main
      with:
        targets: overlays/*
        # Without --enable-exec, which would run any program that the pull request names.
        render: kustomize build --enable-alpha-plugins . | krm-annotate --config annotate.yaml
