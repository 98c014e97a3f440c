# shellcheck shell=bash
# Builds and tests a source package in $folder as Debian does, without assay.

: "${folder:?}"
readonly most_plain_seconds=60

build_system_of() {
  local source=$folder/$1/source
  if [[ -f $source/meson.build ]] && grep -q meson "$source/debian/control"; then
    echo Meson
  elif grep -qw cmake "$source/debian/control"; then
    echo CMake
  elif compgen -G "$source/configure*" >/dev/null; then
    echo Autotools
  else
    echo Make
  fi
}

install_build_dependencies() {
  local sudo=()
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=300 \
    --no-install-recommends --no-remove --arch-only build-dep "$folder/$1/source" >/dev/null
}

# Debian's rules call `make check` whether or not there is anything to check. A plain Makefile has no
# usual summary, so any sign of a program or a result will do.
has_run_tests() {
  local log=$folder/$1/plain.log
  grep -qE '^100% tests passed|^Ok: +[1-9]|^# PASS: +[1-9]|^(All [0-9]+ tests|1 test) passed' "$log" ||
    { [[ $(build_system_of "$1") == Make ]] && sed -En '/^\s*(\S*\/)?make .*\b(test|check)\b/,/^ +(dh_|create-stamp)/p' "$log" |
      grep -qiE '\./|\.sh\b|\.py\b|\bok\b|pass'; }
}

# Leaves the time in plain.seconds, if the package builds and its tests run and pass.
passes_plainly() {
  local here=$folder/$1 start
  if [[ ! -f $here/plain.log ]]; then
    install_build_dependencies "$1" || return
    cp -a "$here/source" "$here/plain"
    start=$SECONDS
    if (cd "$here/plain" && DEB_BUILD_OPTIONS="parallel=$(nproc) nodoc" \
      timeout "$most_plain_seconds" debian/rules build-arch) >"$here/plain.log" 2>&1 </dev/null &&
      has_run_tests "$1"; then
      echo $((SECONDS - start)) >"$here/plain.seconds"
    fi
    rm -rf "$here/plain"
  fi
  [[ -f $here/plain.seconds ]]
}
