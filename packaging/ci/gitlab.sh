#!/usr/bin/env bash
# usage: assay-gitlab [OPTIONS OF `assay run`]
#
# In a merge request pipeline: scores the change, writes assay-report/, keeps one note up to date,
# and exits as `assay run` did. docs/ci.md has the job that calls it.
set -euo pipefail
# shellcheck source=packaging/ci/common.sh
source "$(dirname "$(realpath "$0")")/common.sh"

if [[ -z ${CI_MERGE_REQUEST_IID:-} ]]; then
  echo "assay-gitlab is for GitLab's merge request pipelines. Elsewhere, use 'assay run'." >&2
  exit 2
fi

readonly reports=$CI_PROJECT_DIR/assay-report token=${ASSAY_GITLAB_TOKEN:-}
unset ASSAY_GITLAB_TOKEN # Builds and tests have no use for it.

keep_note() {
  local authorization="PRIVATE-TOKEN: $token" user
  local notes=$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes
  user=$(request GET "$CI_API_V4_URL/user" | jq '.id | numbers') || return
  keep_comment "$reports/comment.md" "$(short_hash <<<"$CI_JOB_NAME")" "$notes" ".author.id == $user" \
    PUT "$notes"
}

trust_checkout "$CI_PROJECT_DIR"
# The checkout of a merged-results pipeline also holds the target branch's newer commits, which are
# no part of the change. Only there is the first of these set.
score "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}" "$reports" "$@"
if has_result; then
  report code-quality >"$reports/code-quality.json"
  report junit >"$reports/junit.xml"
fi
if [[ -z $token ]]; then
  echo "No note is written without ASSAY_GITLAB_TOKEN. The reports are in the job's artifacts." >&2
elif ! keep_note; then
  echo "The note could not be written. It takes curl, jq, and a token with the scope 'api'." >&2
fi
exit "$status"
