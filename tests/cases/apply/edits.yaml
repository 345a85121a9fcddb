# Edits that try the facts in src/kinds/server/data, with what `kubectl apply` does.
#
# An edit is "OLD TEXT => NEW TEXT", or "TEXT += MORE" to put more after it. It is listed under its
# verdict: `same` (stored alike), `quiet`, `rolls` or `refused`. Where there are two, they are for
# client-side and for server-side apply. `same` is also tried backwards. NAME is a name of its own.

- object: >-
    apiVersion: apps/v1, kind: Deployment, spec: {selector: {matchLabels: {app: NAME}}, template:
    {metadata: {labels: {app: NAME, tier: web}}, spec: {serviceAccountName: app, containers: [{name: app, image: 'app:1',
    ports: [{containerPort: 80, name: http}], env: [{name: A, value: a}, {name: B}],
    resources: {limits: {cpu: 500m, memory: 1Gi}}}]}}}
  same:
  - "spec: { += replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600, paused: false, minReadySeconds: 0,"
  - "spec: { += strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}},"
  - "selector: { += matchExpressions: [],"
  - "template: {metadata: { += creationTimestamp: null, annotations: {},"
  - "serviceAccountName: app, += serviceAccount: app, dnsPolicy: ClusterFirst, restartPolicy: Always,"
  - "serviceAccountName: app, += schedulerName: default-scheduler, terminationGracePeriodSeconds: 30,"
  - "serviceAccountName: app, += hostNetwork: false, hostPID: false, hostIPC: false, hostname: '',"
  - "serviceAccountName: app, += securityContext: {}, nodeSelector: {}, overhead: {}, tolerations: [], affinity: null,"
  - "serviceAccountName: app => serviceAccount: app"
  - "'app:1', += imagePullPolicy: IfNotPresent, stdin: false, stdinOnce: false, tty: false, args: [],"
  - "'app:1', += terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File,"
  - "name: http => name: http, protocol: TCP, hostPort: 0"
  - "{name: B} => {name: B, value: ''}"
  - "500m => 0.5"
  - "500m => 0.4999"
  - "1Gi => 1024Mi"
  - "resources: { += requests: {},"
  quiet:
  - "1Gi => 1073741824"
  - "serviceAccountName: app, => "
  - "serviceAccountName: app, += serviceAccount: other,"
  - "spec: { += replicas: 2, minReadySeconds: 5,"
  - "'app:1' => 'app:2' && spec: { += paused: true,"
  rolls:
  - "app:1 => app:2"
  - "app:1 => app:latest"
  - "1Gi => 1G"
  - "500m => 501m"
  - "resources: { += requests: {cpu: 500m},"
  - "serviceAccountName: app => serviceAccountName: other"
  - "serviceAccountName: app, += enableServiceLinks: true,"
  - "serviceAccountName: app, += terminationGracePeriodSeconds: 0,"
  - "serviceAccountName: app, += affinity: {},"
  - "serviceAccountName: app, += resources: {},"
  - "serviceAccountName: app, += nodeSelector: {disk: ''},"
  - "'app:1', += securityContext: {},"
  - "'app:1', += imagePullPolicy: Always,"
  - "'app:1', += args: [''],"
  - "{name: A, value: a}, {name: B} => {name: B}, {name: A, value: a}"
  - "template: {metadata: { += annotations: {note: ''},"
  - "name: http} => name: http}, {containerPort: 81}"
  - "name: http} => name: http}, {containerPort: 80, name: quic, protocol: UDP}"
  refused:
  - "matchLabels: { += tier: web,"
  - "{app: NAME, tier => {app: other, tier"
  - "resources: { += requests: {cpu: 1},"
  - "resources: { += requests: {memory: 2Gi},"
  - "'app:1', += volumeMounts: [{name: absent, mountPath: /a}],"
  quiet rolls:
  - "template: {metadata: { += annotations: {note: null},"
  - "name: http} => name: http, protocol: TCP}, {containerPort: 80, name: quic, protocol: UDP}"
  quiet refused:
  - "spec: { += strategy: {type: Recreate},"
  - "spec: { += strategy: {type: Recreate, rollingUpdate: null},"
  - "{name: B} => {name: B}, {name: A, value: b}"
  - "name: http} => name: http}, {containerPort: 80, name: web}"
  rolls refused:
  - "'app:1' => 'app:2' && spec: { += strategy: {type: Recreate},"
  - "serviceAccountName: app, += imagePullSecrets: [{name: a}, {name: a}],"
  - "serviceAccountName: app, += hostAliases: [{ip: 10.0.0.1, hostnames: [a]}, {ip: 10.0.0.1, hostnames: [b]}],"

- object: >-
    apiVersion: apps/v1, kind: Deployment, spec: {selector: {matchLabels: {app: NAME}}, template:
    {metadata: {labels: {app: NAME}}, spec: {dnsConfig: {options: [{name: edns0}]},
    affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]},
    podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {}}]}},
    containers: [{name: app, image: app, readinessProbe: {httpGet: {port: 80}}, livenessProbe: {grpc: {port: 81}},
    lifecycle: {preStop: {httpGet: {port: 82}}}, volumeMounts: [{name: config, mountPath: /config}],
    env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: B, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}]}]
    , volumes: [{name: config, configMap: {name: a}}, {name: secret, secret: {secretName: a}}, {name: scratch},
    {name: small, emptyDir: {sizeLimit: 1Gi}}, {name: claim, persistentVolumeClaim: {claimName: a}}, {name: host, hostPath: {path: /a}},
    {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}},
    {name: facts, downwardAPI: {items: [{path: uid, fieldRef: {fieldPath: metadata.uid}}]}}, {name: inline, csi: {driver: a.io}},
    {name: own, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}}}},
    {name: nfs, nfs: {server: a, path: /}}, {name: azure, azureDisk: {diskName: a, diskURI: 'https://a/b.vhd'}},
    {name: rbd, rbd: {monitors: [a], image: a}}, {name: iscsi, iscsi: {targetPortal: a, iqn: 'iqn.2001-04.com.example:a'}},
    {name: scale, scaleIO: {gateway: a, system: a, volumeName: a, secretRef: {name: a}}}]}}}
  same:
  - "image: app, += imagePullPolicy: Always, resources: {},"
  - "readinessProbe: { += initialDelaySeconds: 0, timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3,"
  - "readinessProbe: { += timeoutSeconds: 0, periodSeconds: 0,"
  - "port: 80 => port: 80, path: /, scheme: HTTP"
  - "port: 81 => port: 81, service: ''"
  - "port: 82 => port: 82, path: /, scheme: HTTP"
  - "mountPath: /config => mountPath: /config, readOnly: false, subPath: ''"
  - "metadata.name => metadata.name, apiVersion: v1"
  - "metadata.uid => metadata.uid, apiVersion: v1"
  - "limits.cpu => limits.cpu, divisor: '0'"
  - "weight: 1 => weight: 1, preference: {}"
  - "labelSelector: { += matchLabels: {}"
  - "configMap: { += defaultMode: 0644,"
  - "secret: { += defaultMode: 420,"
  - "projected: { += defaultMode: 420,"
  - "downwardAPI: { += defaultMode: 420,"
  - "path: token => path: token, expirationSeconds: 3600"
  - "name: scratch => name: scratch, emptyDir: {medium: ''}"
  - "sizeLimit: 1Gi => sizeLimit: 1024Mi"
  - "claimName: a => claimName: a, readOnly: false"
  - "hostPath: { += type: '',"
  - "csi: { += volumeAttributes: {},"
  - "volumeClaimTemplate: {spec: { += volumeMode: Filesystem, && volumeClaimTemplate: { += metadata: {},"
  - "nfs: { += readOnly: false,"
  - "azureDisk: { += cachingMode: ReadWrite, fsType: ext4, kind: Shared, readOnly: false,"
  - "rbd: { += keyring: /etc/ceph/keyring, pool: rbd, user: admin,"
  - "iscsi: { += iscsiInterface: default, lun: 0, chapAuthSession: false,"
  - "scaleIO: { += fsType: xfs, storageMode: ThinProvisioned, sslEnabled: false,"
  rolls:
  - "image: app, += imagePullPolicy: IfNotPresent,"
  - "readinessProbe: { += periodSeconds: 5,"
  - "name: edns0 => name: edns0, value: ''"
  - "configMap: { += defaultMode: 0,"
  - "configMap: { += optional: false,"
  - "csi: { += readOnly: false,"
  - "csi: { += fsType: '',"
  - "csi: { += volumeAttributes: {a: ''},"
  - "volumeClaimTemplate: {spec: { += storageClassName: '',"
  - "emptyDir: {sizeLimit: 1Gi} => configMap: {name: a}"
  - "name: scratch => name: scratch, emptyDir: null, configMap: {name: a}"
  refused:
  - "{name: config, configMap: {name: a}}, => "
  rolls refused:
  - "name: scratch => name: scratch, configMap: {name: a}"

- object: >-
    apiVersion: apps/v1, kind: DaemonSet, spec: {selector: {matchLabels: {app: NAME}}, template: {metadata:
    {labels: {app: NAME, tier: web}}, spec: {containers: [{name: app, image: 'app:1', resources: {limits: {memory: 1Gi}}}]}}}
  same:
  - "spec: { += revisionHistoryLimit: 10, updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 1}},"
  quiet:
  - "1Gi => 1073741824"
  - "app:1 => app:2 && spec: { += updateStrategy: {type: OnDelete},"
  - "spec: { += updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}},"
  rolls: ["app:1 => app:2"]
  refused:
  - "matchLabels: { += tier: web,"
  - "spec: { += updateStrategy: {rollingUpdate: {maxSurge: 1}},"

- object: >-
    apiVersion: apps/v1, kind: StatefulSet, spec: {serviceName: a, selector: {matchLabels: {app: NAME}}, template: {metadata:
    {labels: {app: NAME, tier: web}}, spec: {containers: [{name: app, image: 'app:1', resources: {limits: {memory: 1Gi}}}]}},
    volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}}]}
  same:
  - "spec: { += replicas: 1, podManagementPolicy: OrderedReady, updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 0}},"
  - "spec: { += persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain},"
  - "{name: data}, += apiVersion: v1, kind: PersistentVolumeClaim, status: {phase: Pending},"
  - "accessModes => volumeMode: Filesystem, accessModes"
  - "1Gi => 1024Mi"
  quiet:
  - "5Gi => 5368709120"
  - "spec: { += revisionHistoryLimit: 3, minReadySeconds: 5, persistentVolumeClaimRetentionPolicy: {whenScaled: Delete},"
  - "app:1 => app:2 && spec: { += updateStrategy: {rollingUpdate: {partition: 1}},"
  rolls:
  - "1Gi => 1073741824"
  - "spec: { += ordinals: {start: 1},"
  - "'app:1', += volumeMounts: [{name: data, mountPath: /data}],"
  - "app:1 => app:2 && spec: { += replicas: 2, updateStrategy: {rollingUpdate: {partition: 1}},"
  refused:
  - "matchLabels: { += tier: web,"
  - "serviceName: a => serviceName: b"
  - "spec: { += podManagementPolicy: Parallel,"
  - "5Gi => 6Gi"
  - "{name: data} => {name: data, labels: {a: b}}"
  - "spec: { += updateStrategy: {type: OnDelete},"
  quiet refused:
  - "app:1 => app:2 && spec: { += updateStrategy: {type: OnDelete, rollingUpdate: null},"

- object: >-
    apiVersion: apps/v1, kind: ReplicaSet, spec: {replicas: 0, selector: {matchLabels: {app: NAME}}, template:
    {metadata: {labels: {app: NAME, tier: web}}, spec: {containers: [{name: app, image: 'app:1'}]}}}
  quiet: ["app:1 => app:2"]
  refused: ["matchLabels: { += tier: web,"]

- object: >-
    apiVersion: v1, kind: ReplicationController, spec: {selector: {app: NAME}, template:
    {metadata: {labels: {app: NAME, tier: web}}, spec: {containers: [{name: app, image: 'app:1'}]}}}
  same: ["spec: { += replicas: 1, minReadySeconds: 0,"]
  quiet: ["app:1 => app:2", "selector: { += tier: web,"]
  refused: ["selector: { += tier: other,"]

- object: "apiVersion: v1, kind: PodTemplate, template: {spec: {containers: [{name: app, image: 'app:1'}]}}"
  same: ["spec: { += dnsPolicy: ClusterFirst,"]

- object: "apiVersion: apps/v1, kind: ControllerRevision, revision: 1, data: {a: b}"
  quiet: ["revision: 1 => revision: 2"]
  refused: ["data: { += c: [],"]

- object: >-
    apiVersion: v1, kind: Pod, spec: {hostNetwork: true, activeDeadlineSeconds: 600, tolerations: [{key: a, value: b}],
    containers: [{name: app, image: 'app:1', ports: [{containerPort: 80}], resources: {limits: {cpu: 1}}}]}
  same:
  - "spec: { += enableServiceLinks: true, priority: 0, preemptionPolicy: PreemptLowerPriority,"
  - "resources: { += requests: {cpu: 1},"
  - "containerPort: 80 => containerPort: 80, hostPort: 80"
  quiet:
  - "600 => 300"
  - "value: b} => value: b}, {key: c, operator: Exists}"
  rolls: ["app:1 => app:2", "app:1 => app:latest"]
  refused:
  - "spec: { += enableServiceLinks: false,"
  - "spec: { += nodeSelector: {disk: ssd},"
  - "spec: { += schedulingGates: [{name: a}],"
  - "'app:1', += args: [a],"
  - "containers: [ += {name: side, image: side},"
  - "600 => 900"
  - "activeDeadlineSeconds: 600, => "
  - "value: b => value: c"

- object: >-
    apiVersion: v1, kind: Pod, spec: {schedulingGates: [{name: a}, {name: b}], nodeSelector: {disk: ssd}, affinity: {nodeAffinity:
    {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: gpu, operator: Exists}]}]}}},
    containers: [{name: app, image: 'app:1'}]}
  quiet:
  - "{name: a}, => "
  - "nodeSelector: { += zone: a,"
  - "operator: Exists} => operator: Exists}, {key: fast, operator: Exists}"
  refused:
  - "ssd => hdd"
  - "gpu => tpu"
  - "affinity: { += podAffinity: {},"

- object: >-
    apiVersion: batch/v1, kind: Job, spec: {template: {metadata: {annotations: {}},
    spec: {restartPolicy: Never, containers: [{name: app, image: 'app:1'}]}}}
  same:
  - "spec: { += completions: 1, parallelism: 1, backoffLimit: 6, completionMode: NonIndexed, suspend: false,"
  - "spec: { += manualSelector: false, podReplacementPolicy: TerminatingOrFailed,"
  quiet: ["spec: { += parallelism: 2, backoffLimit: 1, suspend: true,"]
  refused:
  - "app:1 => app:2"
  - "annotations: { += a: b"
  - "restartPolicy: Never, += nodeSelector: {disk: ssd},"
  - "metadata: {annotations: {}}, => "
  - "spec: { += completions: 2,"
  - "spec: { += completionMode: Indexed,"
  - "spec: { += managedBy: example.com/a,"
  - "spec: { += selector: {matchLabels: {a: b}},"
  - "spec: { += podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]},"

- object: >-
    apiVersion: batch/v1, kind: Job, spec: {suspend: true, completionMode: Indexed, completions: 2, parallelism: 2,
    backoffLimitPerIndex: 1, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]},
    template: {spec: {restartPolicy: Never, containers: [{name: app, image: 'app:1'}]}}}
  same:
  - "spec: { += backoffLimit: 2147483647, podReplacementPolicy: Failed,"
  - "DisruptionTarget => DisruptionTarget, status: 'True'"
  quiet:
  - "completions: 2, parallelism: 2 => completions: 3, parallelism: 3"
  - "template: { += metadata: {labels: {a: b}, annotations: {a: b}},"
  - "restartPolicy: Never, += nodeSelector: {disk: ssd}, tolerations: [{operator: Exists}], schedulingGates: [{name: a}],"
  - "restartPolicy: Never, += affinity: {nodeAffinity: {}},"
  refused:
  - "app:1 => app:2"
  - "completions: 2 => completions: 3"
  - "PerIndex: 1 => PerIndex: 2"
  - "spec: { += successPolicy: {rules: [{succeededCount: 1}]},"
  - "restartPolicy: Never, += affinity: {podAffinity: {}},"

- object: >-
    apiVersion: batch/v1, kind: CronJob, spec: {schedule: '0 0 1 1 *', jobTemplate: {spec:
    {template: {spec: {restartPolicy: Never, containers: [{name: app, image: 'app:1'}]}}}}}
  same: ["spec: { += concurrencyPolicy: Allow, suspend: false, successfulJobsHistoryLimit: 3, failedJobsHistoryLimit: 1,"]
  quiet: ["app:1 => app:2"]

- object: "apiVersion: v1, kind: ConfigMap, immutable: true, data: {a: one}"
  refused: ["data: => binaryData: {}, data:", "data: {a: one} => binaryData: {a: b25l}", "one => two", "true => false", "immutable: true, => ", "data: { += b: '',"]

- object: "apiVersion: v1, kind: ConfigMap, data: {a: one}"
  quiet: ["data: {a: one => immutable: true, data: {a: two"]

- object: "apiVersion: v1, kind: Secret, immutable: true, data: {a: b25l}, stringData: {b: two}"
  same: ["data: => type: Opaque, data:"]
  quiet: ["b25l => b25l, b: dHdv", "{b: two} => {}"]
  refused: ["b25l => dHdv", "two => three", "{a: b25l} => {}", "data: => type: example.com/a, data:"]

- object: "apiVersion: v1, kind: Secret, immutable: true"
  refused: ["true => true, data: {}"]

- object: "apiVersion: v1, kind: Service, spec: {selector: {app: a}, ports: [{port: 80}]}"
  same:
  - "spec: { += type: ClusterIP, sessionAffinity: None, internalTrafficPolicy: Cluster, ipFamilyPolicy: SingleStack,"
  - "spec: { += publishNotReadyAddresses: false, clusterIP: '',"
  - "port: 80 => port: 80, targetPort: 80, protocol: TCP"
  quiet: ["80 => 81", "spec: { += type: NodePort,", "spec: { += type: LoadBalancer, loadBalancerClass: example.com/a,"]
  refused: ["spec: { += clusterIP: None,", "spec: { += clusterIP: 10.0.0.2,", "spec: { += clusterIPs: [None],"]

- object: "apiVersion: v1, kind: Service, spec: {clusterIP: None, selector: {app: a}, ports: [{port: 80}]}"
  quiet: ["clusterIP: None, => ", "clusterIP: None => type: ExternalName, externalName: example.com"]
  refused: ["None => 10.0.0.3", "clusterIP: None => type: NodePort"]

- object: "apiVersion: v1, kind: Service, spec: {type: ExternalName, externalName: example.com, ports: [{port: 80}]}"
  quiet: ["type: ExternalName, externalName: example.com => clusterIP: None"]

- object: >-
    apiVersion: v1, kind: Service, spec: {type: LoadBalancer, externalTrafficPolicy: Local, sessionAffinity: ClientIP,
    ipFamilies: [IPv4], ports: [{port: 80}]}
  same: ["spec: { += allocateLoadBalancerNodePorts: true, sessionAffinityConfig: {clientIP: {timeoutSeconds: 10800}},"]
  quiet: ["Local => Cluster", "type: LoadBalancer, externalTrafficPolicy: Local, => "]
  refused: ["spec: { += loadBalancerClass: example.com/a,", "spec: { += healthCheckNodePort: 30001,", "IPv4 => IPv6"]

- object: "apiVersion: v1, kind: Service, spec: {type: NodePort, ports: [{port: 80}]}"
  same: ["spec: { += externalTrafficPolicy: Cluster,"]

- object: "apiVersion: v1, kind: Endpoints, subsets: [{addresses: [{ip: 10.1.0.1}], ports: [{port: 80}]}]"
  same: ["port: 80 => port: 80, protocol: TCP"]

- object: >-
    apiVersion: v1, kind: PersistentVolumeClaim, spec: {storageClassName: expandable, volumeName: a,
    dataSource: {kind: PersistentVolumeClaim, name: origin}, accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
  same:
  - "spec: { += volumeMode: Filesystem, dataSourceRef: {kind: PersistentVolumeClaim, name: origin},"
  - "2Gi => 2048Mi"
  quiet: ["2Gi => 3Gi", "spec: { += volumeAttributesClassName: fast,", "dataSource: {kind: PersistentVolumeClaim, name: origin}, => "]
  refused:
  - "2Gi => 1Gi"
  - "expandable => other"
  - "storageClassName: expandable, => "
  - "volumeName: a => volumeName: b"
  - "origin => other"
  - "Once => Many"
  - "spec: { += volumeMode: Block,"
  - "spec: { += selector: {matchLabels: {a: b}},"
  - "resources: { += limits: {storage: 3Gi},"

- object: >-
    apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: NAME},
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
  quiet: ["spec: { += storageClassName: a,", "spec: { += volumeName: a,"]
  refused: ["metadata: { += annotations: {volume.beta.kubernetes.io/storage-class: a},"]

- object: >-
    apiVersion: v1, kind: PersistentVolume, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi},
    volumeAttributesClassName: fast, csi: {driver: a.io, volumeHandle: a},
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}}}
  same: ["spec: { += volumeMode: Filesystem, persistentVolumeReclaimPolicy: Retain,", "csi: { += readOnly: false,"]
  quiet: ["1Gi => 2Gi", "Once => Many", "fast => slow", "csi: { += controllerExpandSecretRef: {name: a, namespace: a},"]
  refused: ["volumeHandle: a => volumeHandle: b", "disk => zone", "spec: { += volumeMode: Block,", "volumeAttributesClassName: fast, => "]

- object: "apiVersion: v1, kind: PersistentVolume, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /a}}"
  quiet: ["spec: { += nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}},"]
  refused: ["/a => /b"]

- object: "apiVersion: v1, kind: ResourceQuota, metadata: {name: NAME, namespace: kube-public}, spec: {hard: {pods: 9}, scopes: [BestEffort, Terminating]}"
  same: ["9 => '9'"]
  quiet: ["BestEffort, Terminating => Terminating, BestEffort"]
  refused: ["BestEffort, => ", "scopes: [ += PriorityClass,"]

- object: "apiVersion: v1, kind: LimitRange, metadata: {name: NAME, namespace: kube-public}, spec: {limits: [{type: Container, max: {cpu: 1}}]}"
  same: ["type: Container, += default: {cpu: 1}, defaultRequest: {cpu: 1000m},"]

- object: "apiVersion: v1, kind: Node, spec: {providerID: a, podCIDR: 10.1.0.0/24}"
  same: ["spec: { += unschedulable: false,"]
  refused: ["providerID: a => providerID: b", "10.1 => 10.2"]

- object: "apiVersion: v1, kind: Namespace, metadata: {name: NAME}"
  same: ["metadata: { += labels: {kubernetes.io/metadata.name: NAME},"]

- object: "apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: ClusterRole, name: a}, subjects: [{kind: User, name: b}]"
  same: ["roleRef: { += apiGroup: rbac.authorization.k8s.io,", "kind: User, += apiGroup: rbac.authorization.k8s.io,"]
  quiet: ["name: b => name: c"]
  refused: ["name: a => name: c", "ClusterRole => Role"]

- object: "apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, roleRef: {kind: ClusterRole, name: a}"
  refused: ["name: a => name: b"]

- object: "apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: example.com/a"
  same: ["com/a => com/a, reclaimPolicy: Delete, volumeBindingMode: Immediate"]
  quiet: ["com/a => com/a, allowVolumeExpansion: true"]
  refused:
  - "com/a => com/b"
  - "com/a => com/a, parameters: {type: ssd}"
  - "com/a => com/a, parameters: {}"
  - "com/a => com/a, reclaimPolicy: Retain"
  - "com/a => com/a, volumeBindingMode: WaitForFirstConsumer"

- object: "apiVersion: storage.k8s.io/v1, kind: CSIDriver, spec: {requiresRepublish: false}"
  same:
  - "spec: { += attachRequired: true, fsGroupPolicy: ReadWriteOnceWithFSType, volumeLifecycleModes: [Persistent],"
  - "spec: { += podInfoOnMount: false, seLinuxMount: false, storageCapacity: false,"
  quiet: ["spec: { += podInfoOnMount: true, fsGroupPolicy: File, storageCapacity: true,"]
  refused: ["spec: { += attachRequired: false,", "spec: { += volumeLifecycleModes: [Persistent, Ephemeral],"]

- object: "apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, storageClassName: a, capacity: 1Gi, nodeTopology: {matchLabels: {zone: x}}"
  same: ["1Gi => 1024Mi"]
  refused: ["Name: a => Name: b", "zone: x => zone: z"]

- object: "apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, driverName: a.io, parameters: {iops: low}"
  refused: ["a.io => b.io", "low => high"]

- object: "apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, spec: {attacher: a.io, nodeName: a, source: {persistentVolumeName: a}}"
  refused: ["nodeName: a => nodeName: b"]

- object: "apiVersion: storage.k8s.io/v1, kind: CSINode, spec: {drivers: [{name: a.io, nodeID: a}]}"
  quiet: ["drivers: [ += {name: b.io, nodeID: b},"]
  refused: ["nodeID: a => nodeID: b"]

- object: "apiVersion: networking.k8s.io/v1, kind: Ingress, spec: {defaultBackend: {service: {name: a, port: {name: http}}}}"
  same: ["port: { += number: 0,"]

- object: "apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: {controller: example.com/a, parameters: {kind: A, name: a}}"
  same: ["parameters: { += scope: Cluster,"]
  refused: ["com/a => com/b"]

- object: "apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {ingress: [{ports: [{port: 80}]}]}"
  same: ["port: 80 => port: 80, protocol: TCP", "spec: { += podSelector: {matchLabels: {}},"]

- object: "apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, spec: {cidrs: [10.200.0.0/24]}"
  quiet: ["/24 => /24, 'fd00::/120'"]
  refused: ["200 => 201"]

- object: "apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4, endpoints: [], ports: [{port: 80}]"
  same: ["port: 80 => port: 80, protocol: TCP, name: ''"]
  refused: ["IPv4 => IPv6"]

- object: "apiVersion: node.k8s.io/v1, kind: RuntimeClass, handler: a, overhead: {podFixed: {cpu: 1}}"
  same: ["cpu: 1 => cpu: 1000m"]
  refused: ["handler: a => handler: b"]

- object: "apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 5"
  same: ["5 => 5, globalDefault: false, preemptionPolicy: PreemptLowerPriority"]
  refused: ["5 => 6", "5 => 5, preemptionPolicy: Never"]

- object: "apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {minAvailable: 1, selector: {matchLabels: {app: a}}}"
  quiet: ["minAvailable => maxUnavailable", "app: a => app: b"]
  refused: ["spec: { += maxUnavailable: 1,"]

- object: >-
    apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 3,
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, behavior: {scaleDown: {stabilizationWindowSeconds: 60}}}
  same:
  - "spec: { += minReplicas: 1, metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}],"
  - "scaleDown: { += selectPolicy: Max, policies: [{type: Percent, value: 100, periodSeconds: 15}],"
  - "behavior: { += scaleUp: {selectPolicy: Max, stabilizationWindowSeconds: 0},"
  - "behavior: { += scaleUp: {policies: [{type: Pods, value: 4, periodSeconds: 15}, {type: Percent, value: 100, periodSeconds: 15}]},"
  refused: ["spec: { += minReplicas: 4,"]

# It matches a resource that does not exist, so it is never called.
- object: >-
    apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, webhooks: [{name: a.example.com,
    sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: a, namespace: a}},
    rules: [{operations: [CREATE], apiGroups: [absent.example.com], apiVersions: [v1], resources: [absents]}]}]
  same:
  - "None, += failurePolicy: Fail, matchPolicy: Equivalent, reinvocationPolicy: Never, timeoutSeconds: 10,"
  - "None, += namespaceSelector: {}, objectSelector: {}, && service: { += port: 443, && [CREATE], += scope: '*',"

- object: >-
    apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, spec: {validations: [{expression: 'true'}],
    matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [absent.example.com], apiVersions: [v1], resources: [absents]}]}}
  same: ["spec: { += failurePolicy: Fail, && matchConstraints: { += matchPolicy: Equivalent, namespaceSelector: {},"]

- object: >-
    apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.NAME.example.com},
    spec: {group: NAME.example.com, scope: Namespaced, names: {plural: things, singular: thing, kind: Thing}, versions:
    [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}
  same: ["spec: { += conversion: {strategy: None}, preserveUnknownFields: false,", "served: true, += deprecated: false,"]
  quiet: ["storage: true => storage: false && versions: [ += {name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}},"]
  refused: ["Namespaced => Cluster", "kind: Thing => kind: Other", "name: v1 => name: v2"]

- object: "apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: FlowSchema, spec: {priorityLevelConfiguration: {name: catch-all}}"
  same: ["spec: { += matchingPrecedence: 1000,"]

- object: >-
    apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: PriorityLevelConfiguration,
    spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 64}}}}
  same: ["limited: { += lendablePercent: 0, nominalConcurrencyShares: 30, && queuing: { += handSize: 8, queueLengthLimit: 50,"]

- object: "apiVersion: resource.k8s.io/v1, kind: ResourceClaim, spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu}}]}}"
  same: ["exactly: { += allocationMode: ExactCount, count: 1,"]
  refused: ["gpu => tpu"]

- object: "apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu}}]}}}"
  same: ["spec: { += metadata: {},"]
  refused: ["gpu => tpu"]

- object: "apiVersion: resource.k8s.io/v1, kind: ResourceSlice, spec: {driver: a.io, nodeName: a, pool: {name: one, resourceSliceCount: 1}}"
  quiet: ["Count: 1 => Count: 2"]
  refused: ["a.io => b.io", "nodeName: a => nodeName: b", "one => two"]
