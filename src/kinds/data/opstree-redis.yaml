# Opstree's Redis operator.

# The operator watches no source, and Redis reads its password, config, ACL and certificates only
# at start. There is no field for pod annotations: the object's own are copied to the template.
# They are copied to the claim templates too, so under `recreate-statefulset` a checksum would take
# all pods down at once. Images are not listed, since an annotation with their tag would restart Redis.
- group: redis.redis.opstreelabs.in
  kinds: [Redis, RedisCluster, RedisReplication, RedisSentinel]
  podAnnotations:
  - pod: metadata
    path: annotations
    when: annotations["redis.opstreelabs.in/recreate-statefulset"]!=true
  contains:
    env: ["spec.{,initContainer.,redisExporter.,sidecars[].}env[]"]
  secrets:
  - {path: "spec.kubernetesConfig.imagePullSecrets[].name", restarts: false, optional: true}
  - {path: spec.kubernetesConfig.redisSecret.name, keys: key, variable: true}
  - {path: spec.TLS.secret.secretName, keys: "items[].key"}

- group: redis.redis.opstreelabs.in
  kinds: [Redis, RedisCluster, RedisReplication]
  holdsData: true
  contains:
    volume: ["spec.storage.volumeMount.volume[]"]
  secrets: [{path: spec.acl.secret.secretName, keys: "items[].key"}]

- group: redis.redis.opstreelabs.in
  kinds: [Redis, RedisReplication]
  configMaps: [spec.redisConfig.additionalRedisConfig]

- group: redis.redis.opstreelabs.in
  kind: RedisCluster
  configMaps:
  - spec.redis{Leader,Follower}.redisConfig.additionalRedisConfig
  # A cluster accepts this field, and mounts nothing for it.
  - {path: spec.redisConfig.additionalRedisConfig, restarts: false, optional: true}

- group: redis.redis.opstreelabs.in
  kind: RedisSentinel
  contains:
    volume: ["spec.volumeMount.volume[]"]
  configMaps:
  - spec.redisSentinelConfig.additionalSentinelConfig
  - {path: spec.redisSentinelConfig.redisReplicationPassword.configMapKeyRef.name, keys: key, variable: true}
  secrets:
  - {path: spec.redisSentinelConfig.redisReplicationPassword.secretKeyRef.name, keys: key, variable: true}
