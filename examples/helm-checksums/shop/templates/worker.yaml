apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  selector:
    matchLabels: {app: worker}
  template:
    metadata:
      labels: {app: worker}
      annotations:
        checksum/config: {{ include (print $.Template.BasePath "/config.yaml") . | sha256sum }}
    spec:
      containers:
      - name: worker
        image: registry.example/shop/worker:1.4.2
        env:
        - name: LOG_LEVEL
          valueFrom:
            configMapKeyRef: {name: settings, key: log-level}
