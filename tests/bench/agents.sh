#!/usr/bin/env bash
# Leaves out each run of an agent in turn, learns from the other passes of its task if there are at
# least two, and prints the table of docs/measurements.md.
#
# usage: agents.sh ASSAY FILE EFFECTS
# FILE has a run on each line, as in tau-bench: task_id, trial, reward (1 is a pass) and traj.
set -euo pipefail

readonly assay=$1 data=$2 effects=$3
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

while IFS=$'\t' read -r name messages; do
  printf '%s\n' "$messages" >"$folder/$name.json"
done < <(jq -r '"\(.task_id)-\(.trial)-\(if .reward == 1 then "pass" else "fail" end)\t\(.traj | tojson)"' "$data")

# row LABEL [ARGS OF LEARN]
row() {
  local run other others status
  local -A right=([pass]=0 [fail]=0) all=([pass]=0 [fail]=0) expected=([pass]=0 [fail]=1)
  for run in "$folder"/*-*.json; do
    local name=${run##*/} kind=${run: -9:4}
    others=()
    for other in "$folder/${name%%-*}"-*-pass.json; do
      [[ $other == "$run" || ! -e $other ]] || others+=("$other")
    done
    ((${#others[@]} >= 2)) || continue
    "$assay" trace learn "${@:2}" -o "$folder/model.json" "${others[@]}" &>/dev/null
    status=0
    "$assay" trace check --model "$folder/model.json" "$run" &>/dev/null || status=$?
    ((status <= 1))
    all[$kind]=$((all[$kind] + 1))
    right[$kind]=$((right[$kind] + (status == expected[$kind])))
  done
  echo "| $1 | ${right[pass]} of ${all[pass]} | ${right[fail]} of ${all[fail]} |"
}

echo '| model | passes accepted | failures rejected |'
echo '|---|--:|--:|'
row "tool names alone"
row "with \`--effects\`" --effects "$effects"
