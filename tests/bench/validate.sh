#!/usr/bin/env bash
# Runs `assay run` and `assay verify` on Debian source packages, and prints the tables of
# docs/measurements.md. Each subject is a configuration in subjects/, named after its package; its
# first line gives the arguments for `verify`.
#
# usage: validate.sh ASSAY FOLDER [PACKAGE…]
set -euo pipefail

readonly assay=$1 folder=$2
shift 2
# shellcheck source=tests/bench/debian.sh
source "$(dirname "$0")/debian.sh"

validate() {
  local package=$1 arguments
  local here=$folder/$package
  fetch "$package"
  read -ra arguments < <(sed -n '1s/^# verify //p' "$subjects/$package.toml")
  rm -f "$here"/{run,verify}.json
  "$assay" -C "$here/source" run --fresh --survivors 0 --json "$here/run.json"
  # A disagreement exits with 1, and is counted in the table.
  "$assay" -C "$here/source" verify "${arguments[@]}" --json "$here/verify.json" || (($? == 1))
}

packages=("$@")
if ((${#packages[@]} == 0)); then
  mapfile -t packages < <(basename -s .toml "$subjects"/*.toml)
fi
mkdir -p "$folder"
for package in "${packages[@]}"; do
  echo "== $package" >&2
  validate "$package" >&2
done
for package in "${packages[@]}"; do
  jq -s --arg package "$package" '{$package, run: .[0], verify: .[1]}' "$folder/$package"/{run,verify}.json
done | jq -rs -f "$subjects/../table.jq"
