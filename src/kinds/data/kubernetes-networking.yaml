# Kubernetes' networking API, with the annotations of ingress-nginx

- &ingress
  group: networking.k8s.io
  kind: Ingress
  configMaps:
  - path: metadata.annotations["nginx.ingress.kubernetes.io/fastcgi-params-configmap"]
    format: namespaced
  secrets:
  - {path: "spec.tls[].secretName", optional: true}
  - path: metadata.annotations["{ingress.kubernetes.io/auth,nginx.ingress.kubernetes.io/auth{,-tls}}-secret"]
    format: namespaced
- {<<: *ingress, group: extensions}

- {clusterScoped: true, group: networking.k8s.io, kinds: [IngressClass, IPAddress, ServiceCIDR]}
