# shellcheck shell=bash
# Times commands. Each figure is a JSON file in $figures, and a command's output goes beside it.

# measure NAME COMMAND…
measure() {
  local name=${figures:?}/$1 TIMEFORMAT='{"seconds": %3R, "user": %3U, "system": %3S}'
  shift
  if ! { time "$@" >"$name.log" 2>&1; } 2>"$name.json"; then
    tail -n 20 "$name.log" >&2
    return 1
  fi
}

# The peak of this process alone: getrusage would give that of the compilers which it starts.
note_peak_memory() {
  local process=$1 key value peak=0
  while [[ -e /proc/$process/exe ]]; do
    while read -r key value _; do
      if [[ $key == VmHWM: ]]; then peak=$value; fi
    done <<<"$(<"/proc/$process/status")"
    sleep 0.05
  done 2>/dev/null
  echo "$((peak / 1024))"
}

with_peak_memory() {
  local file=$1
  shift
  "$@" &
  note_peak_memory $! >"$file"
  wait $!
}

# measure_assay NAME COMMAND…: also gives NAME_result and NAME_megabytes.
measure_assay() {
  local name=$1
  shift
  measure "$name" with_peak_memory "$figures/${name}_megabytes.json" "$@" --json "$figures/${name}_result.json"
}

# One object, with a field for each figure.
all_figures() {
  jq -n 'reduce inputs as $figure ({}; .[input_filename | sub(".*/"; "") | rtrimstr(".json")] = $figure)' "$figures"/*.json
}
