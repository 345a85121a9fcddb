# Kubernetes' other kinds that have no namespace

- {clusterScoped: true, group: apiextensions.k8s.io, kind: CustomResourceDefinition}
- {clusterScoped: true, group: apiregistration.k8s.io, kind: APIService}
- {clusterScoped: true, group: certificates.k8s.io, kinds: [CertificateSigningRequest, ClusterTrustBundle]}
- {clusterScoped: true, group: flowcontrol.apiserver.k8s.io, kinds: [FlowSchema, PriorityLevelConfiguration]}
- {clusterScoped: true, group: node.k8s.io, kind: RuntimeClass}
- {clusterScoped: true, group: policy, kind: PodSecurityPolicy}
- {clusterScoped: true, group: resource.k8s.io, kinds: [DeviceClass, ResourceSlice]}
- {clusterScoped: true, group: scheduling.k8s.io, kind: PriorityClass}
- clusterScoped: true
  group: admissionregistration.k8s.io
  kinds:
  - MutatingAdmissionPolicy
  - MutatingAdmissionPolicyBinding
  - MutatingWebhookConfiguration
  - ValidatingAdmissionPolicy
  - ValidatingAdmissionPolicyBinding
  - ValidatingWebhookConfiguration
