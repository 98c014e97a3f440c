# shellcheck shell=bash
# Gets the subjects from Debian's source packages, into $folder.

subjects=$(cd "$(dirname "${BASH_SOURCE[0]}")/subjects" && pwd)
readonly subjects
: "${folder:?}"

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

unpack() {
  [[ -d $folder/$1/source ]] && return
  prepare_apt
  mkdir -p "$folder/$1"
  (cd "$folder/$1" && private_apt source --download-only "$1" &&
    dpkg-source --no-check -x ./*.dsc source)
}

fetch() {
  unpack "$1"
  cp "$subjects/$1.toml" "$folder/$1/source/assay.toml"
}
