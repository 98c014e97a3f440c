# shellcheck shell=bash
# What the GitHub Action and the GitLab job share. Text from a change is only ever in files, in
# variables and in quoted arguments here: nothing is evaluated.

# In a container, the checkout often belongs to another user, and git then refuses it.
trust_checkout() {
  git -C "$1" rev-parse --git-dir &>/dev/null || git config --global --add safe.directory "$1"
}

# Gets enough history to find the merge base with a commit. If that fails, assay gives the remedy.
fetch_base() {
  local base=$1 head
  head=$(git rev-parse HEAD) || return 0
  if [[ $(git rev-parse --is-shallow-repository) != true ]]; then
    git cat-file -e "$base" 2>/dev/null || git fetch --quiet --no-tags origin "$base" || true
    return
  fi
  # Of a shallow clone, git may name too old a merge base, unless the base is an ancestor.
  is_ancestor "$base" ||
    { git fetch --quiet --no-tags --deepen=1 origin "$head" && is_ancestor "$base"; } ||
    git fetch --quiet --no-tags --unshallow origin "$head" "$base" || true
}

is_ancestor() {
  git merge-base --is-ancestor "$1" HEAD 2>/dev/null
}

# Of the options for `assay run`, leaves in `report_options` those that shape a report.
choose_report_options() {
  local help word flag is_known=false
  help=$(assay report --help)
  report_options=()
  for word in "$@"; do
    if [[ $word == -* ]]; then
      flag=${word%%=*}
      [[ $word == --* ]] || flag=${word:0:2}
      [[ $help == *"  $flag "* && $flag != --json ]] && is_known=true || is_known=false
    fi
    if $is_known; then
      report_options+=("$word")
    fi
  done
}

# report FORMAT: fails only if it cannot be written. The run has already told of the gates.
report() {
  local said
  { said=$(assay report --format "$1" "${report_options[@]}" 2>&1 >&3); } 3>&1 || (($? == 1)) ||
    { echo "$said" >&2 && return 1; }
}

# score BASE FOLDER [OPTION…]: leaves comment.md in the folder, and the exit code in `status`. With
# 0 or 1 there is a result, and report.html. Without a base, it scores the whole project.
score() {
  local base=$1 folder=$2
  shift 2
  [[ -z $base ]] || fetch_base "$base"
  status=0
  assay run ${base:+--diff "$base"} "$@" || status=$?
  mkdir -p "$folder"
  if has_result; then
    choose_report_options "$@"
    report markdown >"$folder/comment.md"
    report html >"$folder/report.html"
  else
    # `assay report` would give the result of an earlier commit, from the cache.
    printf '## Mutation testing\n\nThere is no score: assay exited with %s. The log of the job says why.\n' \
      $status >"$folder/comment.md"
  fi
}

has_result() {
  ((status <= 1))
}

# request METHOD URL [CURL ARGS]: with the header in `authorization`, which stays out of `ps`.
request() {
  curl --silent --show-error --fail --max-time 60 --header @<(echo "${authorization:?}") \
    --header 'Content-Type: application/json' --request "$@"
}

# find_comment URL IS_OURS MARK: the id of the comment that starts with the mark. Anyone can quote a
# mark, so a jq condition says whose comments count.
find_comment() {
  local page comments id
  for page in {1..100}; do
    comments=$(request GET "$1?per_page=100&page=$page") || return
    id=$(jq --arg mark "$3" "first(.[] | select(($2) and (.body | startswith(\$mark))) | .id)" \
      <<<"$comments") || return
    if [[ -n $id || $(jq length <<<"$comments") -lt 100 ]]; then
      echo "$id"
      return
    fi
  done
  return 1
}

# keep_comment FILE KEY URL IS_OURS UPDATE_METHOD UPDATE_URL: there is one comment for each key.
keep_comment() {
  local mark="<!-- assay $2 -->" id body
  id=$(find_comment "$3" "$4" "$mark") || return
  body=$(jq --raw-input --slurp --arg mark "$mark" '{body: ($mark + "\n\n" + .)}' "$1") || return
  if [[ -n $id ]]; then
    request "$5" "$6/$id" --data-binary @- <<<"$body" >/dev/null
  else
    request POST "$3" --data-binary @- <<<"$body" >/dev/null
  fi
}

short_hash() {
  sha256sum | cut -c 1-16
}
