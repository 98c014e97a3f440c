#!/usr/bin/env bash
# Runs `assay run` and `assay verify` on Debian source packages, and prints the tables of
# docs/measurements.md. Each subject is a configuration in subjects/, named after its package; its
# first line gives the arguments for `verify`.
#
# usage: validate.sh ASSAY FOLDER [PACKAGE…]
set -euo pipefail

readonly assay=$1 folder=$2
shift 2
subjects=$(cd "$(dirname "$0")/subjects" && pwd)
readonly subjects

# With lists of its own, derived from the machine's, so that it needs no root and changes nothing.
private_apt() {
  apt-get -qq -o Dir::Etc::sourcelist=/dev/null -o "Dir::Etc::sourceparts=$folder/apt/parts" \
    -o "Dir::State::lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt/cache" "$@"
}

prepare_apt() {
  [[ -d $folder/apt/lists ]] && return
  mkdir -p "$folder"/apt/{parts,cache,lists/partial}
  local list
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
    if grep -qs 'debian-archive-keyring\|/debian ' "$list"; then
      sed -E 's/^(Types: )?deb( |$)/\1deb-src\2/' "$list" >"$folder/apt/parts/$(basename "$list")"
    fi
  done
  private_apt update
}

fetch() {
  local package=$1
  [[ -d $folder/$package/source ]] && return
  prepare_apt
  mkdir -p "$folder/$package"
  (cd "$folder/$package" && private_apt source --download-only "$package" &&
    dpkg-source --no-check -x ./*.dsc source)
}

validate() {
  local package=$1 arguments
  local here=$folder/$package
  fetch "$package"
  cp "$subjects/$package.toml" "$here/source/assay.toml"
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
