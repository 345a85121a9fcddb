# Apache Flink's operator.

# It watches no source. For a change to any of the templates it deploys the whole cluster anew, and
# keeps a job's state as `upgradeMode` says.
- group: flink.apache.org
  kind: FlinkDeployment
  holdsData: true
  podTemplates: ["spec.{,jobManager.,taskManager.}podTemplate"]
  images: [{path: spec.image, container: flink-main-container}]
  secrets: [{path: "spec.ingress.tls[].secretName", restarts: false, optional: true}]

# The job runs in the pods of a session cluster. Deleting it cancels the job.
- {group: flink.apache.org, kind: FlinkSessionJob, holdsData: true}

# Deleting it disposes of the savepoint.
- {group: flink.apache.org, kind: FlinkStateSnapshot, rollout: runsNothing, holdsData: true}
