#!/usr/bin/env bash
# Runs `assay run --sample 20` with no settings on Debian source packages, then `assay verify` on a
# few of the verdicts, and prints the table of docs/measurements.md.
#
# usage: first_runs.sh ASSAY FOLDER PACKAGE…
set -euo pipefail

readonly assay=$1 folder=$2
shift 2
# shellcheck source=tests/bench/debian.sh
source "$(dirname "$0")/debian.sh"
# shellcheck source=tests/bench/plain_package.sh
source "$(dirname "$0")/plain_package.sh"

readonly verified=${VERIFY:-4}

agreement() {
  local here=$folder/$1
  rm -f "$here/verify.json"
  ((verified > 0)) || return 0
  "$assay" -C "$here/source" verify --sample "$verified" --json "$here/verify.json" \
    >"$here/verify.log" 2>&1 </dev/null || true
  jq -r '"\(.agreed) of \(.sampled)"' "$here/verify.json" 2>/dev/null || echo "no result"
}

first_run() {
  local here=$folder/$1 plain=– allowed=300 start status=0 outcome seconds
  unpack "$1" >/dev/null
  if passes_plainly "$1"; then
    plain=$(<"$here/plain.seconds")
    allowed=$((plain * 5 > allowed ? plain * 5 : allowed))
  fi
  rm -rf "$here/source/.assay" "$here/run.json"
  start=$SECONDS
  timeout --kill-after=20 "$allowed" "$assay" -C "$here/source" run --sample 20 --survivors 0 \
    --json "$here/run.json" >"$here/run.log" 2>&1 </dev/null || status=$?
  seconds=$((SECONDS - start))
  case $status in
  0) outcome="score | $(agreement "$1")" ;;
  124 | 137) outcome="over time | " ;;
  2 | 3) outcome="refusal | " ;;
  *) outcome="failure | " ;;
  esac
  echo "| $1 | $(build_system_of "$1") | $plain | $seconds | $outcome |"
}

mkdir -p "$folder"
echo '| package | built with | plain, s | assay, s | outcome | verdicts that agree |'
echo '|---|---|--:|--:|---|--:|'
for package in "$@"; do
  first_run "$package"
done
