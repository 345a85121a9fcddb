# Custom kinds, from the source of their controllers and webhooks.

# Controllers of any kind borrow the fields by which Kubernetes' own are held back.
- shape: customResource
  contains:
    controller: [.]

- group: argoproj.io
  kinds: [Rollout]
  custom: true
  contains:
    podTemplate: [spec.template]
  comparedAsText: [spec.template]

- group: serving.knative.dev
  kinds: [Service, Configuration]
  custom: true
  contains:
    podTemplate: [spec.template]

- group: apps.openshift.io
  kinds: [DeploymentConfig]
  custom: true
  contains:
    podTemplate: [spec.template]
  holds:
  # One that lists no triggers gets this one by default.
  - when: [new(spec.triggers)]
    unless: ["new(spec.triggers[].type) = ConfigChange"]
    says: it has no ConfigChange trigger

- group: apps.kruise.io
  kinds: [CloneSet, StatefulSet, DaemonSet]
  custom: true
  contains:
    podTemplate: [spec.template]
  comparedAsText: [spec.template]
  refuses:
  - changed: spec.selector

- group: apps.kruise.io
  kinds: [CloneSet, StatefulSet]
  custom: true
  defaults:
    spec.replicas: 1

- group: apps.kruise.io
  kinds: [CloneSet, StatefulSet, DaemonSet, SidecarSet]
  custom: true
  holds:
  - {when: ["new(spec.updateStrategy.{,rollingUpdate.}paused) = true"], says: it is paused}
  - when: ["new(spec.updateStrategy.{,rollingUpdate.}partition) = 100%"]
    says: its partition holds back every replica
  releases:
  - {when: ["old(spec.updateStrategy.{,rollingUpdate.}paused) = true"], says: it is no longer paused}
  - {when: ["old(spec.updateStrategy.{,rollingUpdate.}partition) = 100%"], says: its partition is lower}
