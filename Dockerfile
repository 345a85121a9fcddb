# Any image with Rust, a C compiler and a static C library will do.
ARG BUILDER=docker.io/library/rust:1.95-bookworm

FROM ${BUILDER} AS build
WORKDIR /source
COPY . .
# Naming the target keeps the flag away from procedural macros, which cannot be static.
# A panic aborts, so unwind tables would only take space.
RUN RUSTFLAGS="-C target-feature=+crt-static -C force-unwind-tables=no" \
    cargo install --locked --no-track --path . --target host-tuple --root /image/usr/local
# kustomize and kpt both run a function as `nobody`, by name.
RUN mkdir /image/etc \
    && echo 'nobody:x:65534:65534:nobody:/:/sbin/nologin' > /image/etc/passwd \
    && cp LICENSE /image/

FROM scratch
LABEL org.opencontainers.image.title="krm-annotate" \
      org.opencontainers.image.description="A KRM function that annotates Kubernetes manifests" \
      org.opencontainers.image.version="0.2.0" \
      org.opencontainers.image.licenses="Apache-2.0"
COPY --from=build /image /
USER 65534:65534
ENTRYPOINT ["/usr/local/bin/krm-annotate"]
