./t "$(cat "$OUTSIDE/strict")"
