# Velero. Its server reads each source through the API when it needs it.

- group: velero.io
  kinds: [BackupStorageLocation, VolumeSnapshotLocation]
  rollout: runsNothing
  secrets: [{path: "spec.{credential,objectStorage.caCertRef}.name", keys: key, watched: true}]

- {group: velero.io, kind: Backup, rollout: runsNothing, configMaps: [spec.resourcePolicy.name]}
- {group: velero.io, kind: Schedule, rollout: runsNothing, configMaps: [spec.template.resourcePolicy.name]}
- {group: velero.io, kind: Restore, rollout: runsOnce, configMaps: [spec.resourceModifier.name]}

# A Schedule can be set to own its Backups, and the others are the way to what is stored.
- {group: velero.io, kinds: [Backup, BackupRepository, BackupStorageLocation, Schedule], holdsData: true}

- group: velero.io
  kinds:
  - BackupRepository
  - DataDownload
  - DataUpload
  - DeleteBackupRequest
  - DownloadRequest
  - PodVolumeBackup
  - PodVolumeRestore
  - ServerStatusRequest
  rollout: runsNothing
