# shellcheck shell=bash
# Completion of assay's command line in bash.

_assay() {
  local word words=()
  # bash splits --format=html into three words.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == = ]] || words+=("$word")
  done
  mapfile -t COMPREPLY < <("${COMP_WORDS[0]/#\~/$HOME}" complete -- "${words[@]}" \
    "${COMP_WORDS[COMP_CWORD]#=}" 2>/dev/null | cut -d : -f 1)
}

complete -o default -F _assay assay
