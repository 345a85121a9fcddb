# The other kinds of the core group.

- kinds: [ConfigMap, Secret]
  types:
    map: [data, binaryData, stringData]
  refuses:
  - when: [old(immutable) = true]
    unless: [new(immutable) = true]
    says: &marked it is marked immutable, and its content or that mark changed

- kinds: [ConfigMap]
  refuses:
  - {changed: "{data,binaryData}", when: [old(immutable) = true], says: *marked}
  # The server stores no empty map, and then compares strictly.
  - at: binaryData
    when: [old(../immutable) = true, written(.)]
    unless: [old(*), new(*)]
    says: &empty "is {}, which the API server takes for a change; leave it out"

- kinds: [Secret]
  defaults:
    type: Opaque
  refuses:
  - changed: type
  - {when: [old(immutable) = true], content: true, says: *marked}
  - {at: data, when: [old(../immutable) = true, written(.)], unless: [old(*), new(*), old(../stringData.*)], says: *empty}

- kinds: [Service]
  types:
    plain: ["spec.ports[].{targetPort,nodePort}", "spec.{healthCheckNodePort,publishNotReadyAddresses}"]
    struct: [spec]
    map: [spec.selector]
  defaults:
    spec.ports[].protocol: TCP
    spec.sessionAffinity: None
    spec.sessionAffinityConfig.clientIP: {}
    spec.sessionAffinityConfig.clientIP.timeoutSeconds: 10800
    spec.type: ClusterIP
  derived:
  - {at: "spec.ports[].targetPort", from: sent(../port)}
  - {at: spec.sessionAffinityConfig, value: {}, when: [sent(../sessionAffinity) = ClientIP]}
  - {at: spec.externalTrafficPolicy, value: Cluster, when: [sent(../type) = NodePort|LoadBalancer]}
  - {at: spec.internalTrafficPolicy, value: Cluster, unless: [&external sent(../type) = ExternalName]}
  - {at: spec.allocateLoadBalancerNodePorts, value: true, when: [sent(../type) = LoadBalancer]}
  - {at: spec.ipFamilyPolicy, value: SingleStack, when: [sent(../selector.*)], unless: [*external]}
  # What the server has allocated stays when the manifest no longer asks for it.
  - {at: "spec.{clusterIP,healthCheckNodePort}", from: live(.), unless: [*external]}
  - {at: spec.clusterIP, from: "sent(../clusterIPs[0])"}
  - {at: spec.clusterIP, value: (allocated), unless: [*external]}
  - {at: spec.healthCheckNodePort, value: (allocated), when: [sent(../type) = LoadBalancer, sent(../externalTrafficPolicy) = Local]}
  mergeKeys:
    spec.ports: port
  refuses:
  - {changed: spec.clusterIP, unless: [old(spec.type) = ExternalName, new(spec.type) = ExternalName]}
  - at: spec.clusterIPs
    when: ["new([0])", old(../clusterIP)]
    unless: ["new([0]) = old(../clusterIP)", new(../type) = ExternalName]
    says: is immutable
  - changed: spec.ipFamilies[0]
    unless: [old(spec.type) = ExternalName, new(spec.type) = ExternalName, new(spec.clusterIP) = None]
  - {changed: spec.loadBalancerClass, when: [old(spec.type) = LoadBalancer, new(spec.type) = LoadBalancer]}
  - changed: spec.healthCheckNodePort
    when:
    - old(spec.type) = LoadBalancer
    - new(spec.type) = LoadBalancer
    - old(spec.externalTrafficPolicy) = Local
    - new(spec.externalTrafficPolicy) = Local
  invalid:
  - when: [new(spec.clusterIP) = None, new(spec.type) = NodePort|LoadBalancer]
    says: it stays headless, which a NodePort or LoadBalancer cannot be

- kinds: [Endpoints]
  defaults:
    subsets[].ports[].protocol: TCP

# A claim is taken to be bound, as one is that has been in use.
- kinds: [PersistentVolumeClaim]
  contains:
    claimSpec: [spec]
  derived:
  - {at: spec.dataSource, from: sent(../dataSourceRef)}
  - {at: spec.dataSourceRef, from: sent(../dataSource)}
  - {at: "spec.dataSource.{apiGroup,kind,name}", from: sent(../../dataSourceRef.$key)}
  - {at: "spec.dataSourceRef.{apiGroup,kind,name}", from: sent(../../dataSource.$key)}
  refuses:
  - changed: spec.{accessModes,selector,volumeMode,dataSource,dataSourceRef,resources.limits}
  - changed: metadata.annotations["volume.beta.kubernetes.io/storage-class"]
    unless: ['old(metadata.annotations["volume.beta.kubernetes.io/storage-class"]) = new(spec.storageClassName)']
  # A claim that states none of these may have been given the very one that it now states.
  - {changed: spec.storageClassName, when: [old(spec.storageClassName)]}
  - {changed: spec.volumeName, when: [old(spec.volumeName)]}
  - {at: spec.resources.requests.storage, when: [new(.) < old(.)], says: cannot be lowered}

- kinds: [PersistentVolume]
  contains:
    volumeSource: [spec]
  types:
    plain: [spec.csi.readOnly]
    pointer: [spec.local.fsType]
    resources: [spec.capacity]
  defaults:
    spec.persistentVolumeReclaimPolicy: Retain
    spec.volumeMode: Filesystem
  refuses:
  - changed: spec.{awsElasticBlockStore,azureDisk,azureFile,cephfs,cinder,fc,flexVolume,flocker,gcePersistentDisk,glusterfs}
  - changed: spec.{hostPath,iscsi,local,nfs,photonPersistentDisk,portworxVolume,quobyte,rbd,scaleIO,storageos,vsphereVolume}
  - changed: spec.volumeMode
  - {changed: spec.csi, except: controllerExpandSecretRef}
  - {changed: spec.csi.controllerExpandSecretRef, when: [old(spec.csi.controllerExpandSecretRef)]}
  - {changed: spec.nodeAffinity, when: [old(spec.nodeAffinity)]}
  - {at: spec.volumeAttributesClassName, when: [old(.)], unless: [new(.)], says: cannot be removed}

- kinds: [ResourceQuota]
  types:
    struct: [spec]
    resources: [spec.hard]
  refuses:
  - {at: spec.scopes, unless: ["old([]) in new([])"], says: is immutable}
  - {at: spec.scopes, unless: ["new([]) in old([])"], says: is immutable}

- kinds: [LimitRange]
  types:
    resources: ["spec.limits[].{max,min,default,defaultRequest,maxLimitRequestRatio}"]
  derived:
  - at: spec.limits[].default.{cpu,memory,ephemeral-storage}
    from: sent(../../max.$key)
    when: [sent(../../type) = Container]
  - at: spec.limits[].defaultRequest.{cpu,memory,ephemeral-storage}
    from: sent(../../{default,max,min}.$key)
    when: [sent(../../type) = Container]

- kinds: [Node]
  types:
    plain: [spec.unschedulable]
    struct: [spec]
  derived:
  - {at: spec.podCIDR, from: "sent(../podCIDRs[0])"}
  refuses:
  - {changed: spec.podCIDR, when: [old(spec.podCIDR), new(spec.podCIDR)]}
  - {changed: spec.providerID, when: [old(spec.providerID)]}

- kinds: [Namespace]
  types:
    struct: [spec]
  derived:
  - {at: 'metadata.labels["kubernetes.io/metadata.name"]', from: sent(../../name), overrides: true}

- kinds: [ServiceAccount]
