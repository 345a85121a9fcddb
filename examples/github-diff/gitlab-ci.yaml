# Tells a merge request which workloads it will restart. Copy the job to .gitlab-ci.yml, and put in
# how you render. To get a comment, set the masked variable KRM_ANNOTATE_TOKEN to a project access
# token with the role Reporter and the scope `api`.
rollouts:
  # An image of yours with krm-annotate, your renderer, bash, git, curl and jq.
  image: $KRM_ANNOTATE_CI_IMAGE
  rules:
  - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  interruptible: true
  variables:
    GIT_DEPTH: "0"
    TARGETS: overlays/*
    RENDER: kustomize build --enable-alpha-plugins . | krm-annotate --config annotate.yaml
    MARKER: "<!-- krm-annotate diff: $CI_JOB_NAME -->"
  script:
  - git fetch --quiet origin "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
  - |
    status=0
    env -u KRM_ANNOTATE_TOKEN krm-annotate diff --base FETCH_HEAD \
      --targets "$TARGETS" --render "$RENDER" -o markdown > rollouts.md || status=$?
    [ -s rollouts.md ] || echo "### The comparison failed; see the job's log" > rollouts.md
    cat rollouts.md
  - |
    api() {
      curl --silent --show-error --fail --header @<(echo "PRIVATE-TOKEN: $KRM_ANNOTATE_TOKEN") \
        "$CI_API_V4_URL/$1" "${@:2}"
    }
    if [ -n "${KRM_ANNOTATE_TOKEN:-}" ]; then
      notes=projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes
      # Anyone can copy the marker into a comment, so the author counts too.
      ours="map(select(.author.id == $(api user | jq .id) and (.body | startswith(env.MARKER))))"
      method=POST path=$notes
      for ((page = 1; ; page++)); do
        found=$(api "$notes?per_page=100&page=$page")
        id=$(jq "$ours | .[0].id // empty" <<< "$found")
        [[ -z $id ]] || method=PUT path=$notes/$id
        [[ -z $id && $(jq length <<< "$found") == 100 ]] || break
      done
      jq --raw-input --slurp '{body: (env.MARKER + "\n" + .)}' rollouts.md |
        api "$path" --request "$method" --json @- --output /dev/null
    fi
  - exit "$status"
  artifacts:
    when: always
    expose_as: Rollouts
    paths: [rollouts.md]
