# The built-in kinds outside the core group that run no pods.

- group: rbac.authorization.k8s.io
  kinds: [RoleBinding, ClusterRoleBinding]
  defaults:
    roleRef.apiGroup: rbac.authorization.k8s.io
  derived:
  - {at: "subjects[].apiGroup", value: rbac.authorization.k8s.io, when: [sent(../kind) = User|Group]}
  refuses:
  - changed: roleRef.{kind,name}

- group: rbac.authorization.k8s.io
  kinds: [Role, ClusterRole]
  contains:
    selector: ["aggregationRule.clusterRoleSelectors[]"]

- group: storage.k8s.io
  kinds: [StorageClass]
  types:
    map: [parameters]
  defaults:
    reclaimPolicy: Delete
    volumeBindingMode: Immediate
  refuses:
  - changed: "{provisioner,parameters,reclaimPolicy,volumeBindingMode}"
  # The server stores no empty map, and then compares strictly.
  - at: parameters
    when: [written(.)]
    unless: [old(*), new(*)]
    says: "is {}, which the API server takes for a change; leave it out"

- group: storage.k8s.io
  kinds: [CSIDriver]
  types:
    struct: [spec]
  defaults:
    spec.attachRequired: true
    spec.fsGroupPolicy: ReadWriteOnceWithFSType
    spec.{podInfoOnMount,requiresRepublish,seLinuxMount,storageCapacity}: false
    spec.volumeLifecycleModes: [Persistent]
  refuses:
  - changed: spec.{attachRequired,volumeLifecycleModes}

- group: storage.k8s.io
  kinds: [CSIStorageCapacity]
  contains:
    selector: [nodeTopology]
  types:
    quantity: [capacity, maximumVolumeSize]
  refuses:
  - changed: "{nodeTopology,storageClassName}"

- group: storage.k8s.io
  kinds: [VolumeAttributesClass]
  types:
    map: [parameters]
  refuses:
  - changed: "{driverName,parameters}"

- group: storage.k8s.io
  kinds: [VolumeAttachment]
  refuses:
  - changed: spec

- group: storage.k8s.io
  kinds: [CSINode]
  refuses:
  - changed: spec.drivers[]

- group: networking.k8s.io
  kinds: [Ingress]
  types:
    plain: ["spec.{defaultBackend,rules[].http.paths[].backend}.service.port.number"]

- group: networking.k8s.io
  kinds: [IngressClass]
  defaults:
    spec.parameters.scope: Cluster
  refuses:
  - changed: spec.controller

- group: networking.k8s.io
  kinds: [NetworkPolicy]
  contains:
    selector: [spec.podSelector, "spec.{ingress[].from,egress[].to}[].{pod,namespace}Selector"]
  types:
    struct: [spec, spec.podSelector]
  defaults:
    spec.{ingress,egress}[].ports[].protocol: TCP

- group: networking.k8s.io
  kinds: [IPAddress]
  refuses:
  - changed: spec.parentRef

- group: networking.k8s.io
  kinds: [ServiceCIDR]
  refuses:
  - {at: spec.cidrs, unless: ["old([]) in new([])"], says: can only be added to}

- group: discovery.k8s.io
  kinds: [EndpointSlice]
  types:
    struct: ["endpoints[].conditions"]
  defaults:
    ports[].protocol: TCP
  refuses:
  - changed: addressType

- group: node.k8s.io
  kinds: [RuntimeClass]
  types:
    map: [scheduling.nodeSelector]
    resources: [overhead.podFixed]
  refuses:
  - changed: handler

- group: scheduling.k8s.io
  kinds: [PriorityClass]
  types:
    plain: [value, globalDefault]
  defaults:
    preemptionPolicy: PreemptLowerPriority
  refuses:
  - changed: "{value,preemptionPolicy}"

- group: policy
  kinds: [PodDisruptionBudget]
  contains:
    selector: [spec.selector]
  invalid:
  - when: [new(spec.minAvailable), new(spec.maxUnavailable)]
    says: it has both minAvailable and maxUnavailable

- group: autoscaling
  kinds: [HorizontalPodAutoscaler]
  contains:
    selector: ["spec.metrics[].{object,pods,external}.metric.selector"]
  types:
    quantity:
    - spec.metrics[].{object,pods,resource,containerResource,external}.target.{value,averageValue}
    - spec.behavior.{scaleUp,scaleDown}.tolerance
  defaults:
    spec.minReplicas: 1
    spec.metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}]
    spec.behavior.{scaleUp,scaleDown}: {}
    spec.behavior.{scaleUp,scaleDown}.selectPolicy: Max
    spec.behavior.scaleUp.stabilizationWindowSeconds: 0
    spec.behavior.scaleUp.policies: [{type: Pods, value: 4, periodSeconds: 15}, {type: Percent, value: 100, periodSeconds: 15}]
    spec.behavior.scaleDown.policies: [{type: Percent, value: 100, periodSeconds: 15}]
  invalid:
  - {when: [new(spec.maxReplicas) < new(spec.minReplicas)], says: its maxReplicas is below its minReplicas}

- shape: matchResources
  contains:
    selector: ["{namespace,object}Selector"]
  defaults:
    matchPolicy: Equivalent
    "{namespace,object}Selector": {}
    "{rules,resourceRules,excludeResourceRules}[].scope": "*"

- group: admissionregistration.k8s.io
  kinds: [ValidatingWebhookConfiguration, MutatingWebhookConfiguration]
  contains:
    matchResources: ["webhooks[]"]
  defaults:
    webhooks[].clientConfig.service.port: 443
    webhooks[].failurePolicy: Fail
    webhooks[].reinvocationPolicy: Never
    webhooks[].timeoutSeconds: 10

- group: admissionregistration.k8s.io
  kinds: [ValidatingAdmissionPolicy]
  contains:
    matchResources: [spec.matchConstraints]
  defaults:
    spec.failurePolicy: Fail

- group: admissionregistration.k8s.io
  kinds: [ValidatingAdmissionPolicyBinding]
  contains:
    matchResources: [spec.matchResources]
    selector: [spec.paramRef.selector]

- group: apiextensions.k8s.io
  kinds: [CustomResourceDefinition]
  types:
    plain: ["spec.versions[].{served,storage,deprecated,additionalPrinterColumns[].priority}", spec.preserveUnknownFields]
    raw: ["spec.versions[].schema.openAPIV3Schema"]
  defaults:
    spec.conversion: {}
    spec.conversion.strategy: None
    spec.conversion.webhook.clientConfig.service.port: 443
  refuses:
  - changed: spec.{group,scope,names.{kind,plural}}
  - at: spec.versions[]
    when: [old(storage)]
    unless: [new(name)]
    says: is the version that objects are stored in, and cannot be removed

- group: apiregistration.k8s.io
  kinds: [APIService]
  types:
    plain: [spec.insecureSkipTLSVerify]
  defaults:
    spec.service.port: 443

- group: certificates.k8s.io
  kinds: [CertificateSigningRequest]

- group: coordination.k8s.io
  kinds: [Lease]
  types:
    pointer: [spec.holderIdentity]

- group: flowcontrol.apiserver.k8s.io
  kinds: [FlowSchema]
  types:
    plain: [spec.matchingPrecedence, "spec.rules[].resourceRules[].clusterScope"]
  defaults:
    spec.matchingPrecedence: 1000

- group: flowcontrol.apiserver.k8s.io
  kinds: [PriorityLevelConfiguration]
  types:
    plain: ["spec.limited.limitResponse.queuing.{queues,handSize,queueLengthLimit}"]
  defaults:
    spec.exempt.{nominalConcurrencyShares,lendablePercent}: 0
    spec.limited.lendablePercent: 0
    spec.limited.nominalConcurrencyShares: 30
    spec.limited.limitResponse.queuing.handSize: 8
    spec.limited.limitResponse.queuing.queueLengthLimit: 50
    spec.limited.limitResponse.queuing.queues: 64

- shape: deviceClaim
  types:
    plain: ["devices.requests[].{exactly,firstAvailable[]}.count"]
    struct: [devices]
    raw: ["devices.config[].opaque.parameters"]
  defaults:
    devices.requests[].{exactly,firstAvailable[]}.allocationMode: ExactCount
  derived:
  - {at: "devices.requests[].{exactly,firstAvailable[]}.count", value: 1, unless: [sent(../allocationMode) = All]}

- group: resource.k8s.io
  kinds: [ResourceClaim]
  contains:
    deviceClaim: [spec]
  refuses:
  - changed: spec

- group: resource.k8s.io
  kinds: [ResourceClaimTemplate]
  contains:
    metadata: [spec.metadata]
    deviceClaim: [spec.spec]
  refuses:
  - changed: spec

- group: resource.k8s.io
  kinds: [ResourceSlice]
  types:
    pointer: ["spec.devices[].attributes.*.string"]
  refuses:
  - changed: spec.{driver,nodeName,pool.name}

- group: resource.k8s.io
  kinds: [DeviceClass]
  types:
    raw: ["spec.config[].opaque.parameters"]
