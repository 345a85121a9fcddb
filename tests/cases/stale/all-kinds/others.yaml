# What others have applied.
apiVersion: v1
kind: Namespace
metadata: {name: prod}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: builder, namespace: prod}
imagePullSecrets: [{name: pull}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: client, namespace: default}
data: {client.yaml: "shop: http://api.prod.svc.cluster.local/v1\n"}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: csi.example.com
parameters:
  csi.storage.k8s.io/provisioner-secret-name: provisioner
  csi.storage.k8s.io/provisioner-secret-namespace: prod
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  csi: {driver: csi.example.com, volumeHandle: data, nodeStageSecretRef: {name: stage, namespace: prod}}
---
# It has no rules, so it is never called.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: shop}
webhooks:
- name: shop.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {name: hook, namespace: prod}}
---
apiVersion: v1
kind: Event
metadata: {name: legacy.1, namespace: prod}
involvedObject: {kind: Service, name: legacy, namespace: prod}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: legacy-1, namespace: prod, labels: {kubernetes.io/service-name: legacy}}
addressType: IPv4
endpoints: [{addresses: [10.1.0.1], hostname: legacy}]
