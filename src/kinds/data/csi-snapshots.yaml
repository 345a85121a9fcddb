# CSI snapshots

# A snapshot remembers the name of the Secret that it is to be deleted with.
- group: snapshot.storage.k8s.io
  kind: VolumeSnapshotClass
  clusterScoped: true
  rollout: runsNothing
  optional: true
  secrets:
  - path: parameters["csi.storage.k8s.io/snapshotter-secret-name"]
    namespace: '["csi.storage.k8s.io/snapshotter-secret-namespace"]'
    fixed: true
  - path: parameters["csi.storage.k8s.io/snapshotter-list-secret-name"]
    namespace: '["csi.storage.k8s.io/snapshotter-list-secret-namespace"]'
    fixed: true

- group: snapshot.storage.k8s.io
  kind: VolumeSnapshotContent
  clusterScoped: true
  rollout: runsNothing
  holdsData: true
  optional: true
  secrets:
  - path: metadata.annotations["snapshot.storage.kubernetes.io/deletion-secret-name"]
    namespace: '["snapshot.storage.kubernetes.io/deletion-secret-namespace"]'

- {group: snapshot.storage.k8s.io, kind: VolumeSnapshot, rollout: runsNothing, holdsData: true}

- group: groupsnapshot.storage.k8s.io
  kind: VolumeGroupSnapshotClass
  clusterScoped: true
  rollout: runsNothing
  optional: true
  secrets:
  - path: parameters["csi.storage.k8s.io/group-snapshotter-secret-name"]
    namespace: '["csi.storage.k8s.io/group-snapshotter-secret-namespace"]'
    fixed: true
  - path: parameters["csi.storage.k8s.io/group-snapshotter-get-secret-name"]
    namespace: '["csi.storage.k8s.io/group-snapshotter-get-secret-namespace"]'
    fixed: true
