#!/usr/bin/env bash
# Times assay on four Debian source packages beside a plain build and test, and prints the tables of
# docs/measurements.md. If MULL names the prefix of an installed Mull for LLVM 19, it times that too.
#
# usage: bench.sh ASSAY FOLDER [PACKAGE…]
set -euo pipefail

readonly assay=$1 folder=$2 rounds=5
shift 2
# shellcheck source=tests/bench/debian.sh
source "$(dirname "$0")/debian.sh"
# shellcheck source=tests/bench/measure.sh
source "$(dirname "$0")/measure.sh"
# Mull works only with Clang. No build type is chosen, which makes it -O0.
export CC=clang-19 CXX=clang++-19 CFLAGS=-w CXXFLAGS=-w LC_ALL=C

# copy_to NAME: a copy of the subject that nothing has built, which becomes the current folder.
copy_to() {
  rm -rf "${here:?}/$1"
  mkdir "$here/$1"
  cp -a "$here"/source/* "$here/$1"
  cd "$here/$1"
}

build() {
  if [[ $package == libjsoncpp ]]; then
    meson setup --buildtype=plain out && meson compile -C out
  else
    cmake -B out && cmake --build out --parallel "$(nproc)"
  fi
}

# programs BUILD: the folder and the path of each test program.
programs() {
  if [[ $package == libjsoncpp ]]; then
    printf '%s\t%s\n' "$1" "$1/jsoncpp_test"
  else
    ctest --test-dir "$1" --show-only=json-v1 | jq -r '.tests[]
      | [(.properties[] | select(.name == "WORKING_DIRECTORY").value), .command[0]] | @tsv'
  fi
}

# run_programs LIST
run_programs() {
  local round directory program
  for ((round = 0; round < rounds; ++round)); do
    while IFS=$'\t' read -r directory program; do
      cd "$directory" && "$program" </dev/null >/dev/null || return
    done <<<"$1"
  done
}

time_plain() {
  copy_to plain
  measure plain_build build
  measure plain_suites run_programs "$(programs "$PWD/out")"
}

time_assay() {
  copy_to assayed
  measure_assay cold "$assay" run
  measure again "$assay" run
  "$assay" coverage >/dev/null 2>&1 # The build may still hold the last mutant that was built alone.
  measure instrumented_suites run_programs "$(programs "$PWD/.assay/shared/build")"
}

# A comment changes twenty conditions' lines in the first of the compared files.
time_change() {
  local file
  read -r file _ < <(compared_files)
  copy_to changed
  awk 'NR > 60 && /if ?\(.*\)( \{)?\r?$/ && count++ < 20 { sub(/\r?$/, " /* changed */&") } 1' \
    "../source/$file" >"$file"
  diff -u --label "$file" --label "$file" "../source/$file" "$file" >../change.patch || (($? == 1))
  measure change "$assay" run --diff-file ../change.patch
}

# Those that both tools mutate. In all of yaml-cpp, Mull would take hours.
compared_files() {
  case $package in
  cjson) echo cJSON.c cJSON_Utils.c ;;
  libjsoncpp) echo src/lib_json/json_{reader,value,writer}.cpp ;;
  tinyxml2) echo tinyxml2.cpp tinyxml2.h ;;
  yaml-cpp) echo src/emitterutils.cpp src/scan{scalar,tag,token}.cpp src/{exp,simplekey,stream}.cpp ;;
  esac
}

time_assay_on_shared_operators() {
  cd "$here/assayed"
  {
    compared_files | jq -Rr '"sources = \(split(" "))"'
    sed '/^sources/d' ../source/assay.toml
    echo "[mutate]"
    echo "operators = ['relational', 'arithmetic', 'bitwise', 'compound_assignment', 'increment', 'unary']"
    echo "constants = 'none'"
  } >assay.toml
  measure_assay shared "$assay" run --fresh --no-proofs
}

# record_coverage LIST: beforehand, so that no mutant's run has to write a profile.
record_coverage() {
  local directory program profile
  while IFS=$'\t' read -r directory program; do
    profile=$here/mull/reports/${program##*/}
    (cd "$directory" && LLVM_PROFILE_FILE=$profile.%m.raw "$program" </dev/null >/dev/null)
    llvm-profdata-19 merge "$profile".*.raw -o "$profile.profile"
  done <<<"$1"
}

# run_mull LIST
run_mull() {
  local directory program arguments=()
  [[ $package == yaml-cpp ]] && arguments=(--gtest_fail_fast)
  while IFS=$'\t' read -r directory program; do
    cd "$directory" && "$MULL/bin/mull-runner-19" --workers "$(nproc)" --timeout 60000 \
      --no-output --allow-surviving --ld-search-path "$here/mull/out" \
      --coverage-info "$here/mull/reports/${program##*/}.profile" \
      --reporters Elements --report-dir "$here/mull/reports" --report-name "${program##*/}" \
      "$program" -- "${arguments[@]}" </dev/null || return
  done <<<"$1"
}

# With its filter by coverage, which needs Clang's own counters.
time_mull() {
  local flags="-w -g -grecord-command-line -fpass-plugin=$MULL/lib/mull-ir-frontend-19"
  flags+=" -fprofile-instr-generate -fcoverage-mapping"
  copy_to mull
  mkdir reports
  compared_files | jq -R '{quiet: true, includePaths: (split(" ") | map("/\(.)$")),
    mutators: ["cxx_comparison", "cxx_boundary", "cxx_arithmetic", "cxx_bitwise", "cxx_increment",
               "cxx_decrement", "cxx_arithmetic_assignment", "cxx_bitwise_assignment"]}' >mull.yml
  local -x MULL_CONFIG=$PWD/mull.yml LLVM_PROFILE_FILE=/dev/null
  CFLAGS=$flags CXXFLAGS=$flags LDFLAGS=-fprofile-instr-generate measure mull_build build
  measure mull_suites run_programs "$(programs "$here/mull/out")"
  record_coverage "$(programs "$here/mull/out")"
  measure mull_run run_mull "$(programs "$here/mull/out")"
  jq -s '[.[].files | to_entries[] | (.key | sub(".*/"; "")) as $file | .value.mutants[]
          | select(.status != "NoCoverage") | [$file, .mutatorName, .location]] | unique | length' \
    "$here"/mull/reports/*.json >"$figures/mull_mutants.json"
}

packages=("$@")
((${#packages[@]})) || packages=(cjson libjsoncpp tinyxml2 yaml-cpp)
for package in "${packages[@]}"; do
  echo "== $package" >&2
  here=$folder/$package
  figures=$here/figures
  fetch "$package" >&2
  rm -rf "$figures"
  mkdir "$figures"
  time_plain
  time_assay
  time_change
  if [[ -n ${MULL:-} ]]; then
    time_assay_on_shared_operators
    time_mull
  fi
  all_figures | jq --arg package "$package" '. + {$package}'
done | jq -rs -L "$subjects/.." --argjson rounds "$rounds" -f "$subjects/../bench.jq"
