# A checksum needs all files of a build, and not only the staged ones. So `args` names them with -f.
# They always run, since pre-commit would skip a commit that only deletes a ConfigMap.
- id: krm-annotate
  name: krm-annotate
  description: Keep the annotations of Kubernetes manifests current
  language: rust
  entry: krm-annotate --in-place
  pass_filenames: false
  always_run: true
- id: krm-annotate-system
  name: krm-annotate
  description: The same, with the krm-annotate on the PATH
  language: system
  entry: krm-annotate --in-place
  pass_filenames: false
  always_run: true
