#!/usr/bin/env bash
# Times assay on generated projects of growing size, and prints the table of docs/measurements.md.
#
# usage: scale.sh ASSAY FOLDER [TESTS…]
set -euo pipefail

readonly assay=$1 folder=$2
shift 2
bench=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/bench/measure.sh
source "$bench/measure.sh"
export LC_ALL=C

sizes=("$@")
((${#sizes[@]})) || sizes=(1000 10000)
for tests in "${sizes[@]}"; do
  echo "== $tests tests" >&2
  figures=$folder/scale-$tests
  rm -rf "$figures"
  mkdir -p "$figures"/project/{src,tests}
  cd "$figures/project"
  awk -v count="$tests" -f "$bench/generate.awk"
  measure_assay cold "$assay" run
  measure again "$assay" run
  all_figures
done | jq -rs -L "$bench" 'include "figures";
  table(["tests", "mutants"] + phases + ["all", "ms a mutant", "unchanged re-run", "peak memory"];
        .[] | [.cold_result.tests.ran, .cold_result.score.total,
               (.cold_result.times[phases[]].seconds // 0 | seconds), (.cold.seconds | seconds),
               (1000 * .cold.seconds / .cold_result.score.total | rounded),
               (.again.seconds | seconds), "\(.cold_megabytes) MB"])'
