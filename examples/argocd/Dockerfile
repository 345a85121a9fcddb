# The sidecar's image. Argo CD's own has bash, kustomize and Helm; ours has only the binary.
ARG ARGOCD=quay.io/argoproj/argocd:v3.5.1
ARG KRM_ANNOTATE=localhost/krm-annotate:dev

FROM ${KRM_ANNOTATE} AS krm-annotate

FROM ${ARGOCD}
COPY --from=krm-annotate /usr/local/bin/krm-annotate /usr/local/bin/
