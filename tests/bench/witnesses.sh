#!/usr/bin/env bash
# Runs `assay witness` on two Debian source packages, and counts how the searches ended. Then it
# checks the tests without assay, in an optimised build: all on the original, and some on their
# mutants.
#
# usage: witnesses.sh ASSAY FOLDER [PACKAGE…]
set -euo pipefail

readonly assay=$1 folder=$2 sample=20
shift 2

count_outcomes() {
  jq -r '[(.witnesses[] | "a witness"),
          (.without_witness[] | if .search == "not_found" then .reason | sub("^[^:]*: "; "") else .search end)]
         | group_by(.) | sort_by(-length)[] | "\(length)\t\(.[0])"' "$1"
}

# compile FILE: in the current folder
compile() {
  local compiler=g++
  [[ $1 == *.c ]] && compiler=gcc
  "$compiler" -O2 -w -I. -Iinclude -c "$1" -o "$(basename "$1").o"
}

# passes [FILTER]
passes() {
  g++ -o witnesses ./*.o -lgtest -lgtest_main || exit
  timeout 20 ./witnesses "--gtest_filter=${1:-*}" >/dev/null 2>&1
}

# check_by_hand HERE SOURCES…
check_by_hand() {
  local here=$1 id test file failing=0 tried=0
  shift
  rm -rf "$here/by-hand"
  mkdir "$here/by-hand"
  cp -r "$here"/source/* "$here/witnesses.cpp" "$here/by-hand"
  cd "$here/by-hand"
  for file in witnesses.cpp "$@"; do compile "$file"; done
  passes || { echo "The tests fail on the original." && exit 1; }
  mkdir original
  cp ./*.o original
  while read -r id test; do
    "$assay" -C "$here/source" show "$id" --patch >mutant.patch
    patch -s -p1 <mutant.patch
    for file in "$@"; do
      if grep -qE "^\+\+\+ .*($file|\.h|\.inl)\b" mutant.patch; then compile "$file"; fi
    done
    if grep -qE '^\+\+\+ .*\.h\b' mutant.patch; then compile witnesses.cpp; fi
    if passes "$test"; then echo "$test passes on $id."; else failing=$((failing + 1)); fi
    tried=$((tried + 1))
    patch -s -R -p1 <mutant.patch
    cp original/*.o .
  done < <(jq -r --argjson sample "$sample" '.witnesses | sort_by(.mutant)[:$sample][]
             | "\(.mutant) \(.test | capture("TEST\\((?<a>\\w+), (?<b>\\w+)") | "\(.a).\(.b)")"' "$here/witness.json")
  echo "By hand: all tests pass on the original, and $failing of $tried fail on their mutants."
}

packages=("$@")
((${#packages[@]})) || packages=(cjson libjsoncpp)
for package in "${packages[@]}"; do
  echo "== $package"
  here=$folder/$package
  rm -f "$here/source/.assay/witnesses.jsonl"
  time "$assay" -C "$here/source" witness -o "$here/witnesses.cpp" --json "$here/witness.json" | tail -n 8
  count_outcomes "$here/witness.json"
  case $package in
  cjson) check_by_hand "$here" cJSON.c ;;
  libjsoncpp) check_by_hand "$here" src/lib_json/json_{reader,value,writer}.cpp ;;
  esac
done
