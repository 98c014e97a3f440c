#!/usr/bin/env bash
# Times the mutant phase on one worker and on two, with bubblewrap and without, and prints the table
# of docs/measurements.md.
#
# usage: [ROUNDS=N] workers.sh ASSAY FOLDER [PACKAGE…]
set -euo pipefail

readonly assay=$1 folder=$2 rounds=${ROUNDS:-3}
shift 2
# shellcheck source=tests/bench/debian.sh
source "$(dirname "$0")/debian.sh"
readonly no_bubblewrap=$subjects/../no-bubblewrap

# score JOBS: with no verdict to reuse, but on the work copy that is built.
score() {
  rm -f "$folder/$package/source"/.assay/store.sqlite*
  "$assay" -C "$folder/$package/source" run --no-proofs --jobs "$1" --json - 2>/dev/null
}

packages=("$@")
((${#packages[@]})) || packages=(cjson cmocka libmaxminddb)
for package in "${packages[@]}"; do
  echo "== $package" >&2
  fetch "$package" >&2
  for ((round = 0; round < rounds; ++round)); do
    {
      PATH=$no_bubblewrap:$PATH score 1
      PATH=$no_bubblewrap:$PATH score 2
      score 2
    } | jq -s '{one: .[0], two: .[1], bubblewrap: .[2]}'
  done | jq -s --arg package "$package" '{$package, rounds: .}'
done | jq -rs -L "$subjects/.." -f "$subjects/../workers.jq"
