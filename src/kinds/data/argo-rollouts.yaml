# Argo Rollouts

- {group: argoproj.io, kind: Rollout, podTemplates: [spec.template]}
