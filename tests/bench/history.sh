# shellcheck shell=bash
# shellcheck disable=SC2154 # The scripts that source this set assay, folder, name and tree.
# For the measurements on a project's history.

readonly test_path='(^|/)([^/]*[Tt]est[^/]*)(/|$)' code_path='\.(c|cc|cpp|h|hpp|inl)$'

run_assay() {
  timeout 300 "$assay" -C "$tree" "$@" --jobs "${JOBS:-$(nproc)}"
}

# check_out COMMIT [PATH…]: with those paths as they were before it.
check_out() {
  local commit=$1 path
  shift
  git -C "$tree" reset -q --hard "$commit"
  for path in "$@"; do
    git -C "$tree" checkout -q "$commit^" -- "$path" 2>/dev/null || git -C "$tree" rm -qf -- "$path"
  done
  [[ ! -f $folder/$name.toml ]] || cp "$folder/$name.toml" "$tree/assay.toml"
}

# Sets code to the files of code under test that the commit changes, and others to the rest.
split_files_of() {
  mapfile -t code < <(git -C "$tree" diff --name-only "$1^" "$1" | grep -Ev "$test_path" | grep -E "$code_path")
  # shellcheck disable=SC2034
  mapfile -t others < <(git -C "$tree" diff --name-only "$1^" "$1" | grep -Fvx "${code[@]/#/-e}")
}
