# The built-in kinds that run pods.

- shape: controller
  holds:
  - {when: [new(spec.paused) = true], says: it is paused}
  - {when: [new(spec.updateStrategy.type) = OnDelete], says: its update strategy is OnDelete}
  # Only the replicas from the partition upward are updated.
  - when:
    - new(spec.updateStrategy.{,rollingUpdate.}partition) >= 1
    - new(spec.updateStrategy.{,rollingUpdate.}partition) >= new(spec.replicas)
    says: its partition holds back every replica
  releases:
  - {when: [old(spec.paused) = true], says: it is no longer paused}
  - {when: [old(spec.updateStrategy.type) = OnDelete], says: its update strategy is no longer OnDelete}
  - when:
    - old(spec.updateStrategy.{,rollingUpdate.}partition) >= 1
    unless:
    - new(spec.updateStrategy.{,rollingUpdate.}partition) >= old(spec.updateStrategy.{,rollingUpdate.}partition)
    says: its partition is lower

- group: apps
  kinds: [Deployment, StatefulSet, DaemonSet, ReplicaSet]
  contains:
    controller: [.]
    selector: [spec.selector]
    podTemplate: [spec.template]
  types:
    plain: [spec.minReadySeconds]
  refuses:
  - changed: spec.selector
  invalid:
  - unless: [new(spec.selector.matchLabels.*) in new(spec.template.metadata.labels.*)]
    says: its selector does not match the labels of its pod template

- group: apps
  kinds: [Deployment, StatefulSet, ReplicaSet]
  defaults:
    spec.replicas: 1

- group: apps
  kinds: [Deployment, StatefulSet, DaemonSet]
  defaults:
    spec.revisionHistoryLimit: 10

- group: apps
  kinds: [Deployment]
  types:
    plain: [spec.paused]
    struct: [spec.strategy]
  defaults:
    spec.progressDeadlineSeconds: 600
    spec.strategy.type: RollingUpdate
    spec.strategy.rollingUpdate.{maxSurge,maxUnavailable}: 25%
  derived:
  - {at: spec.strategy.rollingUpdate, value: {}, unless: [sent(../type) = Recreate]}
  retainsKeys: [spec.strategy]
  invalid:
  - at: spec.strategy.rollingUpdate
    when: [new(.), new(../type) = Recreate]
    says: must be removed for the type Recreate, even where it is a default

- group: apps
  kinds: [DaemonSet]
  types:
    struct: [spec.updateStrategy]
  defaults:
    spec.updateStrategy.type: RollingUpdate
    spec.updateStrategy.rollingUpdate.maxSurge: 0
    spec.updateStrategy.rollingUpdate.maxUnavailable: 1
  derived:
  - {at: spec.updateStrategy.rollingUpdate, value: {}, unless: [sent(../type) = OnDelete]}
  invalid:
  - at: spec.updateStrategy.rollingUpdate
    when: [new(../type) = RollingUpdate]
    unless: [new(maxSurge) = 0|0%, new(maxUnavailable) = 0|0%]
    says: has a maxSurge, so its maxUnavailable must be set to 0

- group: apps
  kinds: [StatefulSet]
  contains:
    metadata: ["spec.volumeClaimTemplates[].metadata"]
    claimSpec: ["spec.volumeClaimTemplates[].spec"]
  types:
    plain: [spec.ordinals.start]
    struct: [spec.updateStrategy, "spec.volumeClaimTemplates[].status"]
    dropped: ["spec.volumeClaimTemplates[].{apiVersion,kind}"]
  defaults:
    spec.ordinals: {}
    spec.persistentVolumeClaimRetentionPolicy: {}
    spec.persistentVolumeClaimRetentionPolicy.{whenDeleted,whenScaled}: Retain
    spec.podManagementPolicy: OrderedReady
    spec.updateStrategy.type: RollingUpdate
    spec.updateStrategy.rollingUpdate.partition: 0
    spec.volumeClaimTemplates[].status.phase: Pending
  derived:
  - {at: spec.updateStrategy.rollingUpdate, value: {}, unless: [sent(../type)]}
  comparedAsText: [spec.template]
  replacesPods: [spec.ordinals.start]
  refuses:
  - changed: spec.{serviceName,podManagementPolicy,volumeClaimTemplates}
  invalid:
  - at: spec.updateStrategy.rollingUpdate
    when: [new(.), new(../type) = OnDelete]
    says: must be removed for the type OnDelete, even where it is a default

- group: apps
  kinds: [ControllerRevision]
  types:
    raw: [data]
  refuses:
  - changed: data

- kinds: [ReplicationController]
  contains:
    podTemplate: [spec.template]
  types:
    plain: [spec.minReadySeconds]
    map: [spec.selector]
  defaults:
    spec.replicas: 1
  invalid:
  - unless: [new(spec.selector.*) in new(spec.template.metadata.labels.*)]
    says: its selector does not match the labels of its pod template

- kinds: [PodTemplate]
  contains:
    podTemplate: [template]

- kinds: [Pod]
  contains:
    podSpec: [spec]
  # The priority and its policy are from an admission plugin that is on by default.
  defaults:
    spec.enableServiceLinks: true
    spec.preemptionPolicy: PreemptLowerPriority
  derived:
  - {at: spec.priority, value: 0, unless: [sent(../priorityClassName)]}
  - {at: "spec.{containers,initContainers}[].resources.requests.{cpu,memory,ephemeral-storage}", from: sent(../../limits.$key)}
  - {at: "spec.{containers,initContainers}[].ports[].hostPort", from: sent(../containerPort), when: [sent(../../../../../hostNetwork)]}
  refuses:
  - changed: spec
    except: "{{containers,initContainers}[].image,activeDeadlineSeconds,tolerations,schedulingGates,nodeSelector,affinity}"
    says: &podIsImmutable a Pod's spec is immutable, apart from its images
  # A Pod that waits at a gate can still be narrowed down to fewer nodes.
  - {changed: "spec.{nodeSelector,affinity}", unless: [old(spec.schedulingGates)], says: *podIsImmutable}
  - {changed: "spec.affinity.pod{,Anti}Affinity", says: *podIsImmutable}
  - {at: spec.nodeSelector, when: [old(../schedulingGates)], unless: [old(*) in new(*)], says: can only be added to}
  - at: spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution
    when: [old(../../../schedulingGates)]
    unless: ["old(nodeSelectorTerms[].match*[].{key,operator,values[]}) in new(nodeSelectorTerms[].match*[].{key,operator,values[]})"]
    says: can only be added to
  - at: spec.tolerations
    unless: ["old([].{key,operator,value,effect}) in new([].{key,operator,value,effect})"]
    says: can only be added to
  - {at: spec.schedulingGates, unless: ["new([].name) in old([].name)"], says: can only be removed from}
  - {at: spec.activeDeadlineSeconds, when: [old(.)], unless: [old(.) >= new(.)], says: can only be lowered}

- shape: jobSpec
  contains:
    selector: [selector]
    podTemplate: [template]
  defaults:
    podFailurePolicy.rules[].onPodConditions[].status: "True"

- group: batch
  kinds: [Job]
  contains:
    jobSpec: [spec]
  defaults:
    spec.backoffLimit: 6
    spec.completionMode: NonIndexed
    spec.{manualSelector,suspend}: false
    spec.parallelism: 1
    spec.podReplacementPolicy: TerminatingOrFailed
  derived:
  - {at: spec.completions, value: 1, unless: [sent(../parallelism)]}
  - {at: spec.backoffLimit, value: 2147483647, when: [sent(../backoffLimitPerIndex)]}
  - {at: spec.podReplacementPolicy, value: Failed, when: [sent(../podFailurePolicy)]}
  # It stands for the labels that a Job gets when it is created, and never again.
  - at: spec.template.metadata.labels.controller-uid
    value: (generated)
    unless: [live(../../../../../kind), sent(../../../../manualSelector) = true]
  refuses:
  - changed: spec.{selector,completionMode,podFailurePolicy,successPolicy,backoffLimitPerIndex,managedBy}
  - {changed: spec.completions, unless: [new(spec.completionMode) = Indexed]}
  - changed: spec.completions
    when: [new(spec.completionMode) = Indexed]
    unless: [new(spec.completions) = new(spec.parallelism)]
    says: its completions can change only to the value of its parallelism
  - {changed: spec.template, unless: [old(spec.suspend) = true], says: &templateIsImmutable its pod template is immutable}
  - changed: spec.template
    except: "{metadata.{labels,annotations},spec.{nodeSelector,tolerations,schedulingGates,affinity}}"
    says: *templateIsImmutable
  - {changed: "spec.template.spec.affinity.pod{,Anti}Affinity", says: *templateIsImmutable}
  - when: [old(spec.template.metadata.labels.controller-uid)]
    unless: [new(spec.template.metadata.labels.controller-uid)]
    says: "the labels that the API server gave its pod template would go too; keep labels: {}"
  holds:
  - {when: [old(spec.suspend) = true], says: it is suspended}

- group: batch
  kinds: [CronJob]
  contains:
    metadata: [spec.jobTemplate.metadata]
    jobSpec: [spec.jobTemplate.spec]
  defaults:
    spec.concurrencyPolicy: Allow
    spec.failedJobsHistoryLimit: 1
    spec.successfulJobsHistoryLimit: 3
    spec.suspend: false
