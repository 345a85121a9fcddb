name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    outputs:
      image: ${{ steps.image.outputs.name }}
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - name: Check that the tag is the crate's version
      run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
    - name: Name the image
      id: image
      run: echo "name=ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME" >> "$GITHUB_OUTPUT"

  test:
    needs: version
    uses: ./.github/workflows/test.yaml

  # Each architecture is built on its own hardware.
  image:
    needs: [version, test]
    strategy:
      matrix:
        include:
        - {arch: amd64, runner: ubuntu-24.04}
        - {arch: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
      packages: write
    env:
      ARCH: ${{ matrix.arch }}
      IMAGE: ${{ needs.version.outputs.image }}-${{ matrix.arch }}
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - name: Build the image
      run: |
        docker build --tag "$IMAGE" \
          --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
          --label "org.opencontainers.image.revision=$GITHUB_SHA" .
    - run: docker run --rm -i --network none "$IMAGE" < shop.yaml | diff expected.txt -
      working-directory: examples/quickstart
    - name: Push the image
      run: |
        docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
        docker push "$IMAGE"
      env:
        GH_TOKEN: ${{ github.token }}

  binary:
    needs: test
    strategy:
      matrix:
        include:
        - {platform: linux-amd64, runner: ubuntu-24.04, flags: -C target-feature=+crt-static}
        - {platform: linux-arm64, runner: ubuntu-24.04-arm, flags: -C target-feature=+crt-static}
        - {platform: darwin-amd64, runner: macos-15-intel}
        - {platform: darwin-arm64, runner: macos-15}
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      RUSTFLAGS: ${{ matrix.flags }}
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component llvm-tools
    - name: Build and pack the binary
      run: |
        binary=$(.ci/build-optimized)
        tar -czf "krm-annotate-$PLATFORM.tar.gz" LICENSE README.md -C "${binary%/*}" krm-annotate
    - uses: actions/upload-artifact@v4
      with:
        name: archive-${{ matrix.platform }}
        path: "*.tar.gz"

  publish:
    needs: [version, image, binary]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_REPO: ${{ github.repository }}
      GH_TOKEN: ${{ github.token }}
      IMAGE: ${{ needs.version.outputs.image }}
    steps:
    - uses: actions/download-artifact@v4
      with:
        pattern: archive-*
        merge-multiple: true
    - name: Join the images under one tag
      run: |
        docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
        docker buildx imagetools create --tag "$IMAGE" "$IMAGE-amd64" "$IMAGE-arm64"
    - name: Create the release
      run: |
        sha256sum -- *.tar.gz > SHA256SUMS
        gh release create "$GITHUB_REF_NAME" --verify-tag --notes "Image: $IMAGE" ./*.tar.gz SHA256SUMS
