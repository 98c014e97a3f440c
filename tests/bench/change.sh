#!/usr/bin/env bash
# Times `assay run --diff-file` for a change of 20 lines to yaml-cpp, on a warm work copy, beside
# the incremental build that is part of it. `validate.sh` must have fetched yaml-cpp.
#
# usage: [ROUNDS=N] change.sh ASSAY FOLDER
set -euo pipefail

readonly assay=$1 here=$2/yaml-cpp
readonly files=(src/emitterutils.cpp src/scanscalar.cpp)
cd "$here/source"
mkdir -p "$here/before"
cp --parents "${files[@]}" "$here/before"
trap 'cp -r "$here/before/." .' EXIT

# A comment changes ten conditions' lines in each file, and leaves the tests passing.
change() {
  local file
  for file in "${files[@]}"; do
    awk -v round="$1" 'NR > 60 && /if \(.*\) \{$/ && count++ < 10 { $0 = $0 " // " round } 1' \
      "$here/before/$file" >"$file"
    diff -u --label "$file" --label "$file" "$here/before/$file" "$file" || (($? == 1))
  done >"$here/change.patch"
}

for round in warm-up $(seq "${ROUNDS:-5}"); do
  change "$round $EPOCHSECONDS"
  start=$EPOCHREALTIME
  "$assay" run --diff-file "$here/change.patch" --json "$here/change.json" >/dev/null 2>&1
  jq -r --arg round "$round" --argjson all "$(jq -n "$EPOCHREALTIME - $start")" '
    def tenths: . * 10 | round / 10;
    "\($round): \(.scope), \(.score.total) mutants: \($all | tenths) s, of which the build " +
    "\(.times.build.seconds | tenths) s and the rest \($all - .times.build.seconds | tenths) s"
  ' "$here/change.json"
done
