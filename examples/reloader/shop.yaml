apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  currency: EUR
---
# web reads this one through the API, so no field of the pod names it.
apiVersion: v1
kind: ConfigMap
metadata:
  name: flags
data:
  new-checkout: "off"
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: web
spec:
  secretName: web-tls
  dnsNames: [shop.example]
  issuerRef: {name: shop}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations:
    reloader.stakater.com/auto: "true"
    configmap.reloader.stakater.com/reload: flags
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
        volumeMounts:
        - {name: tls, mountPath: /etc/tls}
      volumes:
      - name: tls
        secret: {secretName: web-tls}
