apiVersion: v1
kind: ConfigMap
metadata: {name: files, namespace: shop}
data: {web.conf: one, worker.conf: two, nonce: three}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: flags, namespace: shop}
data: {beta: "on", nonce: four}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: made, namespace: shop}
spec:
  target:
    template:
      mergePolicy: Replace
      templateFrom: [{target: Data, configMap: {name: files, items: [{key: worker.conf}]}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: sub-path, namespace: shop}
spec:
  template:
    spec:
      containers:
      - name: web
        volumeMounts: [{name: conf, mountPath: /etc/web.conf, subPath: web.conf}]
      volumes: [{name: conf, configMap: {name: files}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: keys, namespace: shop}
spec:
  template:
    spec:
      containers:
      - name: web
        envFrom: [{configMapRef: {name: files}}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reloader
  namespace: shop
  annotations: {configmap.reloader.stakater.com/reload: "absent, fla.*"}
spec:
  template:
    spec:
      containers: [{name: web}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: template-from, namespace: shop}
spec:
  template:
    spec:
      containers:
      - name: web
        envFrom: [{secretRef: {name: made}}]
