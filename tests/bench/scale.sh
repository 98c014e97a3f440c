#!/usr/bin/env bash
# Times assay on generated projects of one size and of ten times that, and prints the table of
# docs/measurements.md.
#
# usage: scale.sh ASSAY FOLDER [SHAPE…]
set -euo pipefail

readonly assay=$1 folder=$2
shift 2
bench=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/bench/measure.sh
source "$bench/measure.sh"
export LC_ALL=C

declare -A smaller=([chain]=50 [switch]=50 [ladder]=50 [cases]=100 [files]=2 [mutants]=1000)

# generate SHAPE SIZE
generate() {
  case $1 in
  cases) awk -v count="$2" -v together="$2" -f "$bench/generate.awk" ;;
  files) awk -v count="$(($2 * 10))" -v together=10 -f "$bench/generate.awk" ;;
  mutants) awk -v count="$2" -v together=250 -f "$bench/generate.awk" ;;
  *) awk -v shape="$1" -v count="$2" -f "$bench/shapes.awk" ;;
  esac
}

shapes=("$@")
((${#shapes[@]})) || shapes=(chain switch ladder cases files mutants)
for shape in "${shapes[@]}"; do
  echo "== $shape" >&2
  size=${smaller[$shape]:?is no shape}
  figures=$folder/scale-$shape
  rm -rf "$figures"
  for name in small large; do
    mkdir -p "$figures/$name"/{src,tests}
    cd "$figures/$name"
    generate "$shape" "$size"
    measure_assay "$name" "$assay" run
    size=$((size * 10))
  done
  all_figures | jq --arg shape "$shape" '. + {$shape}'
done | jq -rs -L "$bench" 'include "figures";
  table(["ten times the", "mutants", "time", "grown by", "its build, grown by", "peak memory", "grown by"];
        .[] | [.shape, .large_result.score.total, (.large.seconds | seconds),
               (.large.seconds / .small.seconds | times),
               (.large_result.times.build.seconds / .small_result.times.build.seconds | times),
               "\(.large_megabytes) MB", (.large_megabytes / .small_megabytes | times)])'
