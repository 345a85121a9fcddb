# What stays in the build.
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: prod}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web, legacy: legacy}}
    spec:
      containers:
      - name: web
        image: web
        args: [--settings=by-argument]
        env: [{name: CACHE, value: "redis://cache:6379"}]
        ports: [{name: legacy, containerPort: 80}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop, namespace: prod}
spec:
  tls: [{secretName: tls}]
  defaultBackend: {service: {name: backend, port: {number: 80}}}
