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
      annotations:
        # Flux fills in variables after krm-annotate has run. This rolls the pods for a new value.
        example.com/variables: region=${region}
    spec:
      containers:
      - name: web
        image: registry.example/shop/web:1.4.2
        envFrom:
        - configMapRef: {name: settings}
