apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  currency: EUR
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: web
        image: registry.example/shop/web:1.4.2
        envFrom:
        - configMapRef: {name: settings}
