#!/usr/bin/env bash
# usage: github.sh prepare | install | score | comment
#
# The steps of action.yml, which hands each its values as variables.
set -euo pipefail
# shellcheck source=packaging/ci/common.sh
source "$(dirname "$0")/common.sh"

readonly program=$RUNNER_TEMP/assay-program

output() {
  echo "$1=$2" >>"$GITHUB_OUTPUT"
}

# The key tells this use of the action from the others on the same pull request.
prepare_step() {
  local key
  key=$(short_hash <<<"$GITHUB_WORKFLOW $GITHUB_JOB $ASSAY_JOB_INDEX $ASSAY_DIRECTORY")
  output key "$key"
  output reports "$RUNNER_TEMP/assay-$key"
  output state "$(realpath "$ASSAY_DIRECTORY")/.assay"
  if ! command -v assay >/dev/null; then
    output program "$program"
    output version "$(uname -m)-$(cd "$GITHUB_ACTION_PATH" && hash_of_files)"
  fi
}

hash_of_files() {
  find . -name .git -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | short_hash
}

# From the release that `uses:` names, or else built from the action's own source.
get_archive() {
  local release=$GITHUB_SERVER_URL/$ASSAY_REPOSITORY/releases/download/$ASSAY_REF
  if [[ -n $ASSAY_REF ]] && curl --silent --fail --location --retry 2 --output "$1" "$release/${1##*/}"; then
    return
  fi
  echo "No release has ${1##*/}, so it is built with Docker, and then kept in the cache."
  docker build --file "$GITHUB_ACTION_PATH/packaging/Containerfile" --target archive \
    --output "${1%/*}" "$GITHUB_ACTION_PATH" || {
    echo "::error::assay could not be downloaded or built. Put it on the PATH before this step."
    return 1
  }
}

install_step() {
  local archive
  archive=$RUNNER_TEMP/assay-linux-$(uname -m).tar.gz
  if [[ ! -x $program/bin/assay ]]; then
    get_archive "$archive"
    mkdir -p "$program"
    tar -xzf "$archive" -C "$program" --strip-components 1
  fi
  echo "$program/bin" >>"$GITHUB_PATH"
}

# The checkout of a pull request is a merge into the target branch as it is now, which can be newer
# than the event's base. The first push of a branch has a base of zeros.
base_commit() {
  if [[ $GITHUB_EVENT_NAME == pull_request && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
    # Unlike `rev-parse`, this shows the parents that a shallow clone lacks.
    git cat-file commit HEAD | sed -n '2s/^parent //p'
  elif [[ $ASSAY_BASE == *[^0]* ]]; then
    echo "$ASSAY_BASE"
  fi
}

score_step() {
  local folder=$ASSAY_REPORTS base options pause=$RANDOM$RANDOM$RANDOM$RANDOM
  trust_checkout "$GITHUB_WORKSPACE"
  base=$(base_commit)
  read -r -d '' -a options <<<"$ASSAY_ARGS" || true
  options+=(-C "$ASSAY_DIRECTORY")
  # A verdict is reused only under the same variables.
  unset ASSAY_ARGS ASSAY_BASE ASSAY_DIRECTORY ASSAY_REPORTS
  # The runner would obey a line of source or of a test's output that looks like a command.
  echo "::stop-commands::$pause"
  # shellcheck disable=SC2064 # The variable is gone when the trap runs.
  trap "echo ::$pause::" EXIT
  score "$base" "$folder" "${options[@]}" 2>&1
  trap - EXIT
  echo "::$pause::"
  cat "$folder/comment.md" >>"$GITHUB_STEP_SUMMARY"
  if has_result; then
    report github
  fi
  output status "$status"
}

comment_step() {
  local authorization="Authorization: Bearer $ASSAY_TOKEN" issues=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues
  keep_comment "$ASSAY_REPORTS/comment.md" "${ASSAY_KEY:?}" "$issues/$ASSAY_NUMBER/comments" \
    '.user.login == "github-actions[bot]"' PATCH "$issues/comments" ||
    echo "::notice title=assay::The result is in the job's summary. A comment takes curl, jq and" \
      "'pull-requests: write', which a pull request from a fork does not get."
}

"${1:?Name a step.}_step"
