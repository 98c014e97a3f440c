#!/usr/bin/env bash
# Measures how many real bugs are coupled to mutants, for docs/measurements.md. A bug is coupled if
# the tests that came with its fix kill a mutant, in a function that the fix changed, which the
# tests before it do not. A commit counts as a fix if its tests build with the code before it and
# fail there, and if the earlier tests pass with it.
#
# FOLDER holds git repositories. NAME.toml beside one is its assay.toml. Each commit's outcome is
# kept in WORK/NAME.tsv, and is not found again.
#
# usage: [FIXES=N] [JOBS=N] coupling.sh ASSAY WORK FOLDER [NAME…]
set -euo pipefail

readonly assay=$1 work=$2 folder=$3 most_fixes=${FIXES:-12}
shift 3
# shellcheck source=tests/bench/history.sh
source "$(dirname "$0")/history.sh"

# The newest first: those that change tests and a little code, and whose subject tells of a fault.
candidates() {
  git -C "$tree" log --no-merges -i -E --grep='fix|bug|crash|overflow|leak|wrong|incorrect|regression' \
    --format='@%H' --numstat origin/HEAD |
    awk -v tests="$test_path" -v code="${code_path//\\/\\\\}" '
      function finish() { if (has_tests && lines > 0 && lines <= 60) print commit }
      /^@/ { finish(); commit = substr($0, 2); has_tests = lines = 0; next }
      $3 ~ tests { has_tests = 1; next }
      $3 ~ code { lines += $1 + $2 }
      END { finish() }'
}

# The functions that hold a changed line are told by the lines of their first and last mutants.
mutants_of_changed_functions() {
  local commit=$1 path
  shift
  for path in "$@"; do
    git -C "$tree" diff -U0 "$commit^" "$commit" -- "$path" |
      sed -nE 's/^@@ [^+]*\+([0-9]+)(,([0-9]+))? .*/[\1, "\3"]/p' |
      jq -c --arg file "$path" '{$file, first: .[0], last: (.[0] + (.[1] | tonumber? // 1) - 1)}'
  done | jq -rs --slurpfile listing <(run_assay list --json - 2>/dev/null) '. as $hunks
    | $listing[0].mutants // [] | map(select(.status != "ignored" and .function != ""))
    | group_by(.file, .function)[] | . as $mutants | (map(.line) | [min, max]) as [$first, $last]
    | select(any($hunks[]; .file == $mutants[0].file and .first <= $last + 1 and .last >= $first - 1))
    | .[].id'
}

detected() {
  local output=$1
  shift
  (($# > 0)) || return 1
  run_assay run --no-proofs "${@/#/--mutant=}" --json - 2>/dev/null |
    jq -r '.mutants[] | select(.status == "killed" or .status == "timeout") | .id' | sort >"$output"
}

outcome_of() {
  local commit=$1 code others ids refusal
  split_files_of "$commit"
  check_out "$commit" "${code[@]}"
  refusal=$(run_assay coverage 2>&1 >/dev/null) || true
  if [[ $refusal != *"in a plain build too"* ]]; then
    echo "its tests do not show a bug"
    return
  fi
  check_out "$commit"
  mapfile -t ids < <(mutants_of_changed_functions "$commit" "${code[@]}")
  if ((${#ids[@]} == 0)); then
    run_assay coverage &>/dev/null && echo "not coupled" || echo "its tests fail"
  elif ! detected "$work/$name.after" "${ids[@]}"; then
    echo "its tests fail"
  elif check_out "$commit" "${others[@]}" && ! detected "$work/$name.before" "${ids[@]}"; then
    echo "the earlier tests fail"
  elif [[ -n $(comm -13 "$work/$name.before" "$work/$name.after") ]]; then
    echo "coupled"
  else
    echo "not coupled"
  fi
}

measure() {
  local name=$1 commit
  local tree=$work/$name outcomes=$work/$name.tsv
  [[ -d $tree ]] || git clone -q --shared "$folder/$name" "$tree"
  touch "$outcomes"
  for commit in $(candidates); do
    (($(grep -c 'coupled$' "$outcomes") < most_fixes)) || break
    grep -q "^$commit" "$outcomes" || printf '%s\t%s\n' "$commit" "$(outcome_of "$commit")" | tee -a "$outcomes" >&2
  done
  printf '| %s | %s | %s | %s |\n' "$name" "$(wc -l <"$outcomes")" \
    "$(grep -c 'coupled$' "$outcomes")" "$(grep -c $'\tcoupled$' "$outcomes")"
}

names=("$@")
if ((${#names[@]} == 0)); then
  mapfile -t names < <(find "$folder" -mindepth 1 -maxdepth 1 -xtype d -printf '%f\n' | sort)
fi
mkdir -p "$work"
printf '| project | commits tried | fixes | coupled |\n|---|--:|--:|--:|\n'
for name in "${names[@]}"; do
  measure "$name"
done
