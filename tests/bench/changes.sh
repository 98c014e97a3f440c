#!/usr/bin/env bash
# Tries the review of a change, and the catalog, on real commits, for docs/measurements.md. FOLDER
# holds git repositories. Beside each, NAME.toml is its assay.toml, NAME.fixes lists commits whose
# tests fail with the code before them, and NAME.refactorings commits that keep the behaviour.
#
# usage: [JOBS=N] changes.sh ASSAY WORK FOLDER NAME…
set -euo pipefail

readonly assay=$1 work=$2 folder=$3
shift 3
# shellcheck source=tests/bench/history.sh
source "$(dirname "$0")/history.sh"

# Whether the change in the tree passes --min-score 80, and which of its two parts do.
gate_on() {
  (run_assay run --diff "$1^" --min-score 80 --json - 2>/dev/null || true) | jq -rs '
    def word: if . then "pass" else "fail" end;
    def part: map(.status)
      | (map(select(. == "killed" or . == "timeout")) | length)
        >= 4 * (map(select(. == "survived" or . == "no_coverage")) | length) | word;
    if length == 0 then "no result" else .[0]
    | "gate: \(.gates[0].passed | word), undone hunks: \(.mutants | map(select(.operator == "undo")) | part)"
      + ", others: \(.mutants | map(select(.operator != "undo")) | part)"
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
  [[ -d $tree ]] || git clone -q --shared "$folder/$name" "$tree"
  mapfile -t fixes <"$folder/$name.fixes"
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
