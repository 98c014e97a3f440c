#!/usr/bin/env bash
# Prints the names of small C and C++ source packages of Debian whose tests pass, in an order that
# the seed decides. It leaves out each package that is in FOLDER already.
#
# usage: draw.sh FOLDER SEED
set -euo pipefail

readonly folder=$1 seed=$2
# shellcheck source=tests/bench/debian.sh
source "$(dirname "$0")/debian.sh"
# shellcheck source=tests/bench/plain_package.sh
source "$(dirname "$0")/plain_package.sh"

declare -A wanted=([CMake]=10 [Autotools]=10 [Meson]=5 [Make]=5)
declare -A test_sign=([CMake]='add_test *\(|_discover_tests' [Meson]='^ *test *\('
  [Autotools]='^TESTS\b' [Make]='^(test|check) *:')

# Of up to 1 MB, with few build dependencies, and none that tells of another language or a desktop.
candidates() {
  local -r others='python|perl|ruby|golang|rust|cargo|jdk|ghc|ocaml|r-base|php|node|qt|gtk|kf5|x11|xorg'
  local -r more='lua|octave|fortran|gnat|vala|gir|postgres|tcl|emacs|mono|erlang|gnustep|guile|texlive'
  /usr/lib/apt/apt-helper cat-file "$folder"/apt/lists/*_Sources* |
    grep-dctrl -F Architecture -w any -s Package,Build-Depends,Files |
    awk -v RS= -F '\n' -v others="$others|$more" '{
      size = 0
      for (i = 4; i <= NF; i++) if (split($i, file, " ") == 3) size += file[2]
      if (size < 1000000 && split($2, needs, ",") <= 10 && $1 $2 !~ others)
        print substr($1, 10), ($2 ~ /meson/ ? "Meson" : $2 ~ /cmake/ ? "CMake" : "other")
    }' | sort -u | shuf --random-source=<(openssl enc -aes-128-ctr -pbkdf2 -nosalt -k "$seed" </dev/zero 2>/dev/null)
}

is_wanted() {
  if [[ $1 == other ]]; then ((wanted[Autotools] + wanted[Make] > 0)); else ((wanted[$1] > 0)); fi
}

seems_to_have_tests() {
  local source=$folder/$1/source
  [[ -n $(find "$source" \( -name '*.c' -o -name '*.cc' -o -name '*.cpp' \) -print -quit) ]] &&
    grep -rqiE --include=CMakeLists.txt --include=meson.build --include=Makefile.am \
      --include=Makefile "${test_sign[$2]}" "$source"
}

prepare_apt
while read -r package hint; do
  if [[ -e $folder/$package ]] || ! is_wanted "$hint"; then
    continue
  fi
  if unpack "$package" &>/dev/null && system=$(build_system_of "$package") && is_wanted "$system" &&
    seems_to_have_tests "$package" "$system" && passes_plainly "$package" </dev/null; then
    wanted[$system]=$((wanted[$system] - 1))
    echo "$package"
  else
    rm -rf "${folder:?}/$package"
  fi
done < <(candidates)
