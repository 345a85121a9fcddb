# The shapes that kinds share, down to a pod template.

- shape: object
  contains:
    metadata: [metadata]

- shape: metadata
  types:
    struct: [.]
    map: [labels, annotations]

- shape: selector
  types:
    map: [matchLabels]

- shape: podTemplate
  contains:
    metadata: [metadata]
    podSpec: [spec]

- shape: podSpec
  contains:
    container: ["{containers,initContainers}[]"]
    volume: ["volumes[]"]
    resources: [resources]
    selector:
    - topologySpreadConstraints[].labelSelector
    - affinity.pod{,Anti}Affinity.requiredDuringSchedulingIgnoredDuringExecution[].{label,namespace}Selector
    - affinity.pod{,Anti}Affinity.preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm.{label,namespace}Selector
  types:
    plain: [hostNetwork, hostPID, hostIPC]
    pointer: ["dnsConfig.options[].value", runtimeClassName]
    struct: [., "affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[].preference"]
    map: [nodeSelector]
    resources: [overhead]
  defaults:
    dnsPolicy: ClusterFirst
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
  derived:
  # The server stores one name, and shows it in both fields.
  - {at: serviceAccountName, from: sent(../serviceAccount)}
  - {at: serviceAccount, from: sent(../serviceAccountName), overrides: true}
  restored:
    serviceAccountName: the API server restores it from the deprecated serviceAccount; set it to default
    serviceAccount: the API server restores it from serviceAccountName; set that instead
  mergeKeys:
    "{containers,initContainers,volumes,imagePullSecrets,schedulingGates,resourceClaims}": name
    hostAliases: ip
    topologySpreadConstraints: topologyKey
  serverSideKeys:
    imagePullSecrets: [name]
    hostAliases: [ip]
  retainsKeys: ["volumes[]"]
  invalid:
  - unless:
    - new({containers,initContainers}[].volumeMounts[].name) in new(volumes[].name)
    - new(../../volumeClaimTemplates)
    says: has a mount of a volume that it does not have

- shape: container
  contains:
    probe: ["{liveness,readiness,startup}Probe"]
    handler: ["lifecycle.{postStart,preStop}"]
    resources: [resources]
    fieldSource: ["env[].valueFrom"]
  types:
    plain: [stdin, stdinOnce, tty, "ports[].hostPort", "volumeMounts[].readOnly"]
    struct: [resources]
  defaults:
    imagePullPolicy: IfNotPresent
    ports[].protocol: TCP
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
  derived:
  - {at: imagePullPolicy, value: Always, when: [sent(../image) is latest]}
  mergeKeys:
    env: name
    ports: containerPort
    volumeDevices: devicePath
    volumeMounts: mountPath
  serverSideKeys:
    env: [name]
    ports: [containerPort, protocol]

- shape: resources
  types:
    resources: [limits, requests]
  invalid:
  - {when: [new(limits.cpu) < new(requests.cpu)], says: requests more cpu than its limit}
  - {when: [new(limits.memory) < new(requests.memory)], says: requests more memory than its limit}

- shape: handler
  defaults:
    httpGet.path: /
    httpGet.scheme: HTTP

- shape: probe
  contains:
    handler: [.]
  types:
    plain: ["{initialDelay,timeout,period}Seconds", "{success,failure}Threshold"]
  defaults:
    "{timeoutSeconds,successThreshold}": 1
    periodSeconds: 10
    failureThreshold: 3

- shape: fieldSource
  types:
    quantity: [resourceFieldRef.divisor]
  defaults:
    fieldRef.apiVersion: v1
    resourceFieldRef.divisor: 0
    fileKeyRef.optional: false

# The sources that a pod's volume and a PersistentVolume have in common.
- shape: volumeSource
  types:
    plain:
    - "{awsElasticBlockStore,azureFile,cephfs,cinder,fc,flexVolume,gcePersistentDisk,glusterfs}.readOnly"
    - "{iscsi,nfs,portworxVolume,quobyte,rbd,scaleIO,storageos}.readOnly"
    - "{awsElasticBlockStore,gcePersistentDisk}.partition"
    - iscsi.{lun,chapAuthDiscovery,chapAuthSession}
    - scaleIO.sslEnabled
    pointer: [iscsi.initiatorName, azureDisk.fsType]
    map: [flexVolume.options, csi.volumeAttributes]
  defaults:
    azureDisk.cachingMode: ReadWrite
    azureDisk.fsType: ext4
    azureDisk.kind: Shared
    azureDisk.readOnly: false
    iscsi.iscsiInterface: default
    rbd.keyring: /etc/ceph/keyring
    rbd.pool: rbd
    rbd.user: admin
    scaleIO.fsType: xfs
    scaleIO.storageMode: ThinProvisioned

- shape: volume
  contains:
    volumeSource: [.]
    fieldSource: ["{,projected.sources[].}downwardAPI.items[]"]
    metadata: [ephemeral.volumeClaimTemplate.metadata]
    claimSpec: [ephemeral.volumeClaimTemplate.spec]
    selector: ["projected.sources[].clusterTrustBundle.labelSelector"]
  types:
    plain: [persistentVolumeClaim.readOnly]
    pointer: [csi.fsType]
    quantity: [emptyDir.sizeLimit]
  defaults:
    "{configMap,downwardAPI,projected,secret}.defaultMode": 420
    projected.sources[].serviceAccountToken.expirationSeconds: 3600
    image.pullPolicy: IfNotPresent
  derived:
  - {at: image.pullPolicy, value: Always, when: [sent(../reference) is latest]}
  - at: emptyDir
    value: {}
    unless:
    - &otherSource "sent(../{awsElasticBlockStore,azureDisk,azureFile,cephfs,cinder,configMap,csi,downwardAPI,\
      ephemeral,fc,flexVolume,flocker,gcePersistentDisk,gitRepo,glusterfs,hostPath,image,iscsi,nfs,\
      persistentVolumeClaim,photonPersistentDisk,portworxVolume,projected,quobyte,rbd,scaleIO,secret,\
      storageos,vsphereVolume})"
  invalid:
  - at: emptyDir
    when: [new(.), *otherSource]
    says: must be removed for another source, even where it is a default

- shape: claimSpec
  contains:
    selector: [selector]
  types:
    pointer: [storageClassName, volumeAttributesClassName, "dataSource{,Ref}.apiGroup"]
    struct: [., resources]
    resources: ["resources.{limits,requests}"]
  defaults:
    volumeMode: Filesystem
