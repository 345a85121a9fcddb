# Renders an application with kustomize, with Helm or from plain files, and annotates the result.
# It has no `discover`, so only an Application that names it uses it.
apiVersion: argoproj.io/v1alpha1
kind: ConfigManagementPlugin
metadata:
  name: krm-annotate
spec:
  parameters:
    static:
    - {name: settings, title: krm-annotate's settings as KEY=VALUE, collectionType: array}
    - {name: values-files, title: Helm values files, collectionType: array}
    - {name: values, title: Helm values as YAML}
    - {name: release-name, title: Helm release name}
    - {name: recurse, title: Read subdirectories of a plain directory, itemType: boolean}
  generate:
    command: [bash, -euo, pipefail, -c]
    args:
    - |
      shopt -s nullglob dotglob globstar
      # Applications share the sidecar, so each run keeps Helm's state to itself.
      scratch=$(mktemp -d)
      trap 'rm -rf "$scratch"' EXIT
      export HELM_CACHE_HOME=$scratch HELM_CONFIG_HOME=$scratch HELM_DATA_HOME=$scratch

      fail() { echo "error: $*" >&2; exit 1; }

      # An application may have no objects, whereas krm-annotate takes empty input for a failure.
      has_content() { grep -qvE '^\s*(#.*|---\s*)?$' "$1"; }

      # Argo CD passes the elements of an array parameter as PARAM_NAME_0, PARAM_NAME_1 and so on.
      read_parameter() {
        local -n elements=$1
        local variable
        elements=()
        while variable=PARAM_$2_${#elements[@]}; [[ -v $variable ]]; do elements+=("${!variable}"); done
      }

      build() {
        kustomize build --enable-helm ${KUSTOMIZE_BUILD_OPTIONS-} "$@" \
          --helm-kube-version="$KUBE_VERSION" --helm-api-versions="$KUBE_API_VERSIONS"
      }

      # --enable-alpha-plugins alone has kustomize skip every exec function, and Argo CD would prune
      # what a skipped generator makes. So pass it only if the first function in the way is ours.
      render_kustomization() {
        if build 2> "$scratch/errors"; then
          cat "$scratch/errors" >&2
        elif grep -qF "unable to load external plugin 'Annotate'" "$scratch/errors"; then
          build --enable-alpha-plugins
        else
          fail "$(< "$scratch/errors")"
        fi
      }

      fetch_missing_dependencies() {
        local listed name repository
        listed=$(helm dependency list --max-col-width 2000)
        grep -qE $'\t(missing|wrong version) *$' <<< "$listed" || return 0
        while IFS=$'\t ' read -r name repository; do
          if [[ $repository == http* ]]; then helm repo add --force-update -- "$name" "$repository"; fi
        done < <(cut -f 1,3 <<< "$listed")
        helm dependency build
      }

      render_chart() {
        local files file root values=()
        root=${PWD%"$(realpath -ms "/$ARGOCD_APP_SOURCE_PATH")"}
        read_parameter files VALUES_FILES
        for file in "${files[@]}"; do
          [[ $(realpath -e -- "$file") == "$root"/* ]] || fail "the repository has no values file $file"
          values+=(--values="$file")
        done
        fetch_missing_dependencies >&2
        # An Application outside Argo CD's own namespace is called NAMESPACE_NAME.
        helm template . --name-template="${PARAM_RELEASE_NAME:-${ARGOCD_APP_NAME#*_}}" \
          --namespace="$ARGOCD_APP_NAMESPACE" --include-crds \
          --kube-version="$KUBE_VERSION" --api-versions="$KUBE_API_VERSIONS" \
          "${values[@]}" --values=- <<< "${PARAM_VALUES-}"
      }

      choose_files() {
        local file within=.
        if [[ ${PARAM_RECURSE-} == true ]]; then within='./**'; fi
        for file in $within/*.{yaml,yml,json,jsonnet}; do
          if [[ $file == ./annotate.yaml ]] || grep -qF +argocd:skip-file-rendering "$file"; then continue; fi
          # Leaving it out would have Argo CD prune its objects.
          [[ $file != *.jsonnet ]] || fail "this plugin cannot render Jsonnet: $file"
          if has_content "$file"; then options+=(-f "$file"); fi
        done
      }

      options=()
      : > "$scratch/rendered"
      if [[ -f kustomization.yaml || -f kustomization.yml || -f Kustomization ]]; then
        render_kustomization > "$scratch/rendered"
      elif [[ -f Chart.yaml ]]; then
        render_chart > "$scratch/rendered"
      else
        choose_files
      fi
      has_content "$scratch/rendered" || ((${#options[@]})) || exit 0

      read_parameter settings SETTINGS
      if [[ -n $ARGOCD_APP_NAMESPACE ]]; then settings+=("namespace=$ARGOCD_APP_NAMESPACE"); fi
      if [[ -f annotate.yaml ]]; then options+=(--config annotate.yaml); fi
      krm-annotate "${options[@]}" -- "${settings[@]}" < "$scratch/rendered"
