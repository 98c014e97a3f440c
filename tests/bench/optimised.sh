#!/usr/bin/env bash
# Times assay with no settings on Debian source packages that are built with GCC at -O2, beside a
# plain build and test, and prints the table of docs/measurements.md.
#
# usage: optimised.sh ASSAY FOLDER [PACKAGE…]
set -euo pipefail

readonly assay=$1 folder=$2
shift 2
# shellcheck source=tests/bench/debian.sh
source "$(dirname "$0")/debian.sh"
# shellcheck source=tests/bench/measure.sh
source "$(dirname "$0")/measure.sh"
export CC=gcc CXX=g++ CFLAGS=-O2 CXXFLAGS=-O2 LC_ALL=C

# copy_to NAME: a copy that nothing has built, which becomes the current folder.
copy_to() {
  rm -rf "${here:?}/$1"
  mkdir "$here/$1"
  cp -a "$here"/source/* "$here/$1"
  cd "$here/$1"
  rm -f assay.toml
}

packages=("$@")
((${#packages[@]})) || packages=(jansson json-c libyaml uchardet)
for package in "${packages[@]}"; do
  echo "== $package" >&2
  here=$folder/$package
  figures=$here/figures
  unpack "$package" >&2
  rm -rf "$figures"
  mkdir "$figures"
  copy_to plain
  measure plain_build sh -c "cmake -B out && cmake --build out --parallel $(nproc)"
  measure plain_suite ctest --test-dir out --no-tests=error
  copy_to assayed
  measure_assay cold "$assay" run
  all_figures | jq --arg package "$package" '. + {$package}'
done | jq -rs -L "$subjects/.." 'include "figures";
  def plain: (.plain_build | cpu) + (.plain_suite | cpu);
  def ratio: (.cold | cpu) / plain;
  table(["package", "mutants", "plain build and test, CPU", "from cold", "its build alone"];
        (.[] | [.package, .cold_result.score.total, (plain | seconds), (ratio | times),
                ((.cold_result.times | .configure.cpu_seconds + .build.cpu_seconds) / (.plain_build | cpu) | times)]),
        ["geometric mean", "", "", (map(ratio | log) | add / length | exp | times), ""])'
