#!/usr/bin/env bash
# Tries the review of a change, and the catalog, on real commits, for docs/measurements.md. The
# fixes are those that coupling.sh has found, in the same WORK and FOLDER. FOLDER/NAME.refactorings
# may list commits that keep the behaviour.
#
# usage: [JOBS=N] changes.sh ASSAY WORK FOLDER NAME…
set -euo pipefail

readonly assay=$1 work=$2 folder=$3
shift 3
# shellcheck source=tests/bench/history.sh
source "$(dirname "$0")/history.sh"

# Whether the change in the tree passes --min-score 80: with its undone hunks, and without them.
gate_on() {
  (run_assay run --diff "$1^" --min-score 80 --json - 2>/dev/null || true) | jq -rs '
    def word: if . then "passes" else "fails" end;
    if length == 0 then "no result" else .[0]
    | [.mutants[] | select(.operator != "undo").status] as $others
    | ($others | map(select(. == "killed" or . == "timeout")) | length) as $detected
    | ($others | map(select(. == "survived" or . == "no_coverage")) | length) as $undetected
    | "\(.gates[0].passed | word), and \($detected >= 4 * $undetected | word) without undone hunks"
    end'
}

entry_for() {
  local said
  if ! said=$(run_assay catalog add --dry-run --from-commit "$1" 2>&1); then
    echo "none"
  elif [[ $said == *"fails with this defect"* ]]; then
    echo "a test fails"
  else
    echo "no test fails"
  fi
}

measure() {
  local name=$1 commit code others fixes
  local tree=$work/$name
  mapfile -t fixes < <(grep 'coupled$' "$work/$name.tsv" | cut -f1)
  for commit in "${fixes[@]}"; do
    split_files_of "$commit"
    check_out "$commit" "${others[@]}"
    printf '%s\t%s\tfix without its test\t%s\n' "$name" "$commit" "$(gate_on "$commit")"
  done
  while read -r commit; do
    check_out "$commit"
    printf '%s\t%s\trefactoring\t%s\n' "$name" "$commit" "$(gate_on "$commit" </dev/null)"
  done < <(cat "$folder/$name.refactorings" 2>/dev/null)
  check_out origin/HEAD
  for commit in "${fixes[@]}"; do
    printf '%s\t%s\tentry\t%s\n' "$name" "$commit" "$(entry_for "$commit")"
  done
}

for name in "$@"; do
  measure "$name"
done | tee /dev/stderr | cut -f3- | sort | uniq -c
