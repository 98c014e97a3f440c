#!/usr/bin/env bash
# Sets the cost of a mutant against one plain run of a Python suite, for docs/measurements.md.
# FOLDER is a project with an assay.toml. BUILD and TEST are its commands, which run in a copy.
#
# usage: python.sh ASSAY FOLDER BUILD TEST
set -euo pipefail

readonly assay=$1 build=$3 test=$4
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r "$2/." "$copy"
cd "$copy"
rm -rf .assay

result=$("$assay" run --no-proofs --json - | jq '{times, tests: .tests.ran,
  reached: [.mutants[] | select(.tests_reaching > 0)] | length}')
sh -c "$build" >&2
sh -c "$test" >/dev/null # So that Python has its byte code.
TIMEFORMAT='%U %S'
plain=$({ time sh -c "$test" &>/dev/null; } 2>&1)

jq -r --argjson plain "$(jq -s add <<<"$plain")" '(.times.mutants.cpu_seconds / .reached) as $each
  | "\(.tests) tests, \(.reached) mutants that they reach. CPU time of a plain run: \($plain * 1000 | round) ms;"
  + " of a mutant: \($each * 1000 | round) ms, which is \($each / $plain * 1000 | round / 10)%."' <<<"$result"
