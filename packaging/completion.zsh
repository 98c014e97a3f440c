#compdef assay
# Completion of assay's command line in zsh.

local -a before candidates
before=("${(@Q)words[2,CURRENT-1]}")
compset -P 1 '--*=' && before+=("${IPREFIX%=}")
candidates=(${(f)"$(${(Q)~words[1]} complete -- "${before[@]}" "$PREFIX" 2>/dev/null)"})
if (( ${#candidates} )); then
  _describe assay candidates
else
  _files
fi
