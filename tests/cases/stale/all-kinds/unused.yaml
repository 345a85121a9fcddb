# What leaves the build and is used by nothing that stays.
apiVersion: apps/v1
kind: Deployment
metadata: {name: legacy, namespace: prod}
spec:
  selector: {matchLabels: {app: legacy}}
  template:
    metadata: {labels: {app: legacy}}
    spec:
      serviceAccountName: legacy
      containers:
      - name: legacy
        image: legacy
        envFrom: [{configMapRef: {name: legacy}}, {secretRef: {name: pods}}]
---
apiVersion: v1
kind: Service
metadata: {name: legacy, namespace: prod}
spec: {selector: {app: legacy}, ports: [{port: 80}]}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: legacy, namespace: prod}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: legacy, namespace: prod}
---
# Many ClusterRoles have this word.
apiVersion: v1
kind: Secret
metadata: {name: pods, namespace: prod}
---
# A Deployment and its container have this name too.
apiVersion: v1
kind: Secret
metadata: {name: web, namespace: prod}
