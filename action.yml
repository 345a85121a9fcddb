name: krm-annotate diff
description: Tells a pull request which workloads it will restart, and why.

inputs:
  targets:
    description: Patterns for the directories that are each a build of their own, one on each line
    default: ""
  render:
    description: A shell command that prints the build of a target. Without one, its files are read.
    default: ""
  config:
    description: The function's config file, if it has `rules`, `namespace` or `ignoreSources`
    default: ""
  base:
    description: The branch to compare with
    default: origin/${{ github.base_ref || github.event.repository.default_branch }}
  working-directory:
    description: Where the targets and the config are looked for
    default: .
  exit-code:
    description: Set to `true` to fail if anything will or may restart, or if apply will refuse a change
    default: "false"
  comment:
    description: Set to `false` to write only the job's summary
    default: "true"
  id:
    description: Tells this comment from others, where a pull request gets several
    default: default

outputs:
  report:
    description: The path of the report in Markdown
    value: ${{ steps.compare.outputs.report }}

runs:
  using: composite
  steps:
  - id: source
    name: Look for krm-annotate
    shell: bash
    run: |
      if ! command -v krm-annotate; then
        cd "$GITHUB_ACTION_PATH"
        digest=$(find Cargo.toml Cargo.lock src -type f | sort | xargs shasum -a 256 | shasum -a 256)
        echo "digest=${digest%% *}" >> "$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/krm-annotate/bin" >> "$GITHUB_PATH"
      fi

  - id: cache
    if: steps.source.outputs.digest
    uses: actions/cache/restore@v4
    with:
      path: ${{ runner.temp }}/krm-annotate
      key: krm-annotate-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}

  - id: build
    name: Build krm-annotate
    if: steps.source.outputs.digest && steps.cache.outputs.cache-hit != 'true'
    shell: bash
    run: |
      rustup toolchain install 1.95 --profile minimal
      cargo +1.95 install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/krm-annotate"

  # Saved before any render runs, so that none can change what is kept.
  - if: steps.build.outcome == 'success'
    uses: actions/cache/save@v4
    with:
      path: ${{ runner.temp }}/krm-annotate
      key: ${{ steps.cache.outputs.cache-primary-key }}

  - id: compare
    name: Compare the renders
    shell: bash
    working-directory: ${{ inputs.working-directory }}
    env:
      BASE: ${{ inputs.base }}
      TARGETS: ${{ inputs.targets }}
      RENDER: ${{ inputs.render }}
      CONFIG: ${{ inputs.config }}
      EXIT_CODE: ${{ inputs.exit-code }}
    run: |
      arguments=(--base="$BASE" ${RENDER:+--render="$RENDER"} ${CONFIG:+--config="$CONFIG"})
      while read -r pattern; do
        arguments+=(${pattern:+--targets="$pattern"})
      done <<< "$TARGETS"
      [[ $EXIT_CODE != true ]] || arguments+=(--exit-code)
      report=$(mktemp "$RUNNER_TEMP/krm-annotate-XXXXXX")
      status=0
      krm-annotate diff "${arguments[@]}" -o markdown > "$report" || status=$?
      # The last push's report must not stand as if it were this one's.
      [[ -s $report ]] || echo "### The comparison failed; see the job's log" > "$report"
      tee -a "$GITHUB_STEP_SUMMARY" < "$report"
      printf 'report=%s\nstatus=%s\n' "$report" "$status" >> "$GITHUB_OUTPUT"

  # The token of a fork's pull request cannot comment. Its report is in the job's summary.
  - id: comment
    name: Post the comment
    if: inputs.comment == 'true' && github.event.pull_request.head.repo.full_name == github.repository
    shell: bash
    env:
      TOKEN: ${{ github.token }}
      NUMBER: ${{ github.event.pull_request.number }}
      REPORT: ${{ steps.compare.outputs.report }}
      MARKER: "<!-- krm-annotate diff: ${{ inputs.id }} -->"
    run: |
      api() {
        curl --silent --show-error --fail --header @<(echo "Authorization: Bearer $TOKEN") \
          "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues/$1" "${@:2}"
      }
      # Anyone can copy the marker into a comment, so the author counts too.
      ours='map(select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARKER))))'
      method=POST path=$NUMBER/comments
      for ((page = 1; ; page++)); do
        comments=$(api "$NUMBER/comments?per_page=100&page=$page")
        id=$(jq "$ours | .[0].id // empty" <<< "$comments")
        [[ -z $id ]] || method=PATCH path=comments/$id
        [[ -z $id && $(jq length <<< "$comments") == 100 ]] || break
      done
      jq --raw-input --slurp '{body: (env.MARKER + "\n" + .)}' "$REPORT" |
        api "$path" --request "$method" --json @- --output /dev/null

  - name: Fail as the comparison did
    if: steps.compare.outputs.status != '0'
    shell: bash
    env:
      STATUS: ${{ steps.compare.outputs.status }}
    run: exit "$STATUS"
