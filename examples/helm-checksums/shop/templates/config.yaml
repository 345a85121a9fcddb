apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  log-level: info
  currency: {{ .Values.currency }}
