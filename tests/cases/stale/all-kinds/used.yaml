# What leaves the build while something still uses it.
apiVersion: v1
kind: Service
metadata: {name: backend, namespace: prod}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: cache, namespace: prod}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: hook, namespace: prod}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: api, namespace: prod}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Secret
metadata: {name: tls, namespace: prod}
---
apiVersion: v1
kind: Secret
metadata: {name: provisioner, namespace: prod}
---
apiVersion: v1
kind: Secret
metadata: {name: stage, namespace: prod}
---
apiVersion: v1
kind: Secret
metadata: {name: pull, namespace: prod}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: by-argument, namespace: prod}
