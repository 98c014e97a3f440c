#!/usr/bin/env bash
# usage: bundle.sh BUILD FOLDER
#
# Installs that build into a new folder, with the libraries and headers that it needs, so that the
# folder runs on any Linux with glibc 2.34. It takes them from Debian 12's packages.
#
#   bin/assay                 a link to lib/assay/assay
#   lib/assay/lib/            the program's libraries
#   lib/assay/include/        Clang's own headers
#   lib/assay/helper          with helper-lib/, what assay copies into .assay/tools/
#
# The programs find their libraries by a run path, so nothing changes for the user's builds and tests.
set -euo pipefail
export LC_ALL=C

readonly build=${1:?Give the build folder.} prefix=${2:?Give a folder to make.}
readonly bundle=$prefix/lib/assay oldest_glibc=GLIBC_2.34 shim=libassay_arc4random.so

# libgcc_s stays the system's too: glibc loads it by itself, and Debian's needs glibc 2.35.
libraries_of() {
  ldd "$1" | awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|gcc_s)\.so/ { print $3 }'
}

# copy_bytes FILE FROM TO: four of them.
copy_bytes() {
  dd if="$1" of="$1" bs=1 count=4 skip="$2" seek="$3" conv=notrunc status=none
}

# needed_version FILE VERSION: the offset of the entry that asks for it. Each has 16 bytes, and
# begins with the version's hash.
needed_version() {
  local hash size start
  hash=$(objdump -p "$1" | awk -v name="$2" '$4 == name { print substr($1, 3) }' | sort -u)
  read -r size start < <(objdump -h "$1" | awk '$2 == ".gnu.version_r" { print $3, $6 }')
  od -v -A d -t x4 -w16 -j "0x$start" -N "0x$size" "$1" |
    awk -v hash="x$hash" '"x" $2 == hash && !found++ { print $1 + 0 }'
}

# The loader refuses a library that names a version which libc lacks, even if another library has
# the function. So the entry gets the hash (at 0) and the name (at 8) of an older one.
take_arc4random_from_shim() {
  local new old
  if [[ $(nm -D -u "$1" | grep -o '[^ ]*@GLIBC_2.36') == arc4random@GLIBC_2.36 ]]; then
    new=$(needed_version "$1" GLIBC_2.36)
    old=$(needed_version "$1" $oldest_glibc)
    copy_bytes "$1" "${old:?}" "${new:?}"
    copy_bytes "$1" $((old + 8)) $((new + 8))
    patchelf --clear-symbol-version arc4random "$1"
  fi
}

# add_program FILE NAME LIBRARY_FOLDER
add_program() {
  local library copy
  mkdir -p "$bundle/$3"
  cc -shared -fPIC -O2 -s -Wall -Wextra -o "$bundle/$3/$shim" "$(dirname "$0")/arc4random.c"
  for library in $(libraries_of "$1"); do
    copy=$bundle/$3/${library##*/}
    cp "$library" "$copy"
    take_arc4random_from_shim "$copy"
    # One of its own would hide the program's.
    if readelf --dynamic "$copy" | grep -E '\((RUNPATH|RPATH)\)' >/dev/null; then
      patchelf --remove-rpath "$copy"
    fi
  done
  strip -o "$bundle/$2" "$1"
  patchelf --add-needed $shim "$bundle/$2"
  # Unlike a RUNPATH, an RPATH holds for the libraries' libraries, and comes before LD_LIBRARY_PATH.
  patchelf --force-rpath --set-rpath "\$ORIGIN/$3" "$bundle/$2"
}

clang_headers() {
  local llvm_config
  llvm_config=$(sed -n 's/^LLVM_CONFIG:[A-Z]*=//p' "$build/CMakeCache.txt")
  echo "$("$llvm_config" --libdir)/clang/$("$llvm_config" --version | cut -d . -f 1)/include"
}

# add_notices FILE…: the licence of each one's package, and where its source is.
add_notices() {
  local folder=$prefix/share/doc/assay/licences file package patterns=()
  mkdir -p "$folder"
  for file in "$@"; do
    file=$(realpath "$file")
    patterns+=("*${file#/usr}") # dpkg knows some files under /lib, and some under /usr/lib.
  done
  dpkg-query --search "${patterns[@]}" | cut -d : -f 1 | sort -u >"$folder/packages"
  cp "$(dirname "$0")/licences.txt" "$folder/README.txt"
  while read -r package; do
    cp "/usr/share/doc/$package/copyright" "$folder/$package.txt"
    dpkg-query --show --showformat '${Package}: ${source:Package}=${source:Version}\n' "$package"
  done <"$folder/packages" >>"$folder/README.txt"
  rm "$folder/packages"
  cp -rL /usr/share/common-licenses "$folder"
}

check_glibc() {
  local file newest
  for file in "$@"; do
    newest=$({ echo $oldest_glibc && objdump -p "$file"; } |
      grep -o 'GLIBC_[0-9A-Z][0-9A-Z_.]*' | sort -V | tail -n 1)
    if [[ $newest != "$oldest_glibc" ]]; then
      echo "$file needs $newest, and the archive is for $oldest_glibc. Make it on Debian 12," \
        "or with packaging/Containerfile." >&2
      return 1
    fi
  done
}

mkdir "$prefix"
cmake --install "$build" --prefix "$prefix" >/dev/null
add_program "$prefix/bin/assay" assay lib
add_program "$build/tools/assay_helper" helper helper-lib
mapfile -t libraries < <(libraries_of "$prefix/bin/assay" && libraries_of "$build/tools/assay_helper")
ln -sf ../lib/assay/assay "$prefix/bin/assay"
headers=$(clang_headers)
cp -rL "$headers" "$bundle/include"
# The last three are compiled into the program.
add_notices "${libraries[@]}" "$headers/stddef.h" /usr/include/{CLI/CLI.hpp,nlohmann/json.hpp,xxhash.h}
check_glibc "$bundle"/{assay,helper,lib/*,helper-lib/*} "$build/tools/libassay_intercept.so"
