# What keeps a live object from being deleted, in the format of `needs::Facts`.

# Fields that name a built-in object, from the root of an object and of each pod template in it.
# Many more are found by their names, such as `storageClassName`.
fields:
# A PackageInstall and its like name their account where a Pod does.
- {kind: ServiceAccount, path: "spec.{serviceAccountName,serviceAccount}"}
- {kind: PersistentVolumeClaim, path: "spec.volumes[].persistentVolumeClaim.claimName"}
- {kind: Role, path: roleRef.name, when: roleRef.kind=Role}
- {kind: ClusterRole, path: roleRef.name, when: roleRef.kind=ClusterRole, clusterScoped: true}
- {kind: PersistentVolume, path: spec.volumeName, clusterScoped: true}
- {kind: CSIDriver, path: "{provisioner,spec.{,volumes[].}csi.driver}", clusterScoped: true}
- {kind: ValidatingAdmissionPolicy, path: spec.policyName, clusterScoped: true}
- {kind: MutatingAdmissionPolicy, path: spec.policyName, clusterScoped: true}

# What the name of a field says in place of a kind, as in `existingClaim` or `parentRefs`.
otherWords:
  AppProject: [Project]
  Gateway: [Parent]
  PersistentVolumeClaim: [Claim, PVC]
  TriggerAuthentication: [Authentication]

# A volume remembers its claim, and works without it.
backLinks: ["spec.claimRef.*"]

# They tell of other objects, and need none of them.
records:
- {group: "", kinds: [Event, Endpoints]}
- {group: apps, kinds: [ControllerRevision]}
- {group: aquasecurity.github.io}
- {group: cilium.io, kinds: [CiliumEndpoint, CiliumEndpointSlice, CiliumIdentity]}
- {group: discovery.k8s.io}
- {group: events.k8s.io}
- {group: metrics.k8s.io}
- {group: networking.k8s.io, kinds: [IPAddress]}
- {group: openreports.io}
- {group: reports.kyverno.io}
- {group: wgpolicyk8s.io}

# Controllers make these from a template that may since have changed. One is history, unless all of
# its conditions hold: a Pod has not finished, or pods that are not in the dump are yet to be made.
instances:
- {group: "", kinds: [Pod], running: ["status.phase!=Succeeded|Failed"]}
- {group: "", kinds: [ReplicationController], running: &blocked ["status.conditions[].type=ReplicaFailure"]}
- {group: apps, kinds: [ReplicaSet], running: *blocked}
- {group: batch, kinds: [Job], running: [status.startTime, "status.conditions[].type!=Complete|Failed"]}

inEveryNamespace:
- {kind: ConfigMap, name: kube-root-ca.crt}
- {kind: ConfigMap, name: openshift-service-ca.crt}
- {kind: ConfigMap, name: istio-ca-root-cert}
- {kind: ServiceAccount, name: default}
