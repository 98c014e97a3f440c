#!/usr/bin/env bash
# Scores two suites of the example twenty times, the last ten beside a busy loop on every processor,
# and counts the different sets of verdicts. There must be one.
#
# usage: repeat.sh ASSAY FOLDER
set -euo pipefail

readonly assay=$1 project=$2/retirement
hogs=()
trap '((${#hogs[@]} == 0)) || kill "${hogs[@]}"' EXIT

rm -rf "$project"
mkdir -p "$project"
cp -r "$(dirname "$0")"/../../examples/retirement/* "$project"

for run in {1..20}; do
  while ((run > 10 && ${#hogs[@]} < $(nproc))); do
    sha256sum /dev/zero &
    hogs+=($!)
  done
  for suite in weak thorough; do
    "$assay" -C "$project" run --suite "$suite" --fresh --json - 2>/dev/null |
      jq -c '[.mutants[] | [.id, .status, .killed_by]]'
  done | sha256sum
done >"$2/repeat.txt"

different=$(sort -u "$2/repeat.txt" | wc -l)
echo "Different sets of verdicts in $(wc -l <"$2/repeat.txt") runs of the example: $different"
((different == 1))
