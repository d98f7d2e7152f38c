#!/usr/bin/env bash
# Edits state in the inspector, and opens its other tabs, under Xvfb. Its argument is the build
# directory. It needs only the command and counter.cart.
set -euo pipefail
if ! command -v xvfb-run >/dev/null || ! command -v xdotool >/dev/null; then
  echo "skipped: it needs Xvfb and xdotool"
  exit 77
fi
[[ ${2:-} == inside ]] || exec xvfb-run -a -s "-screen 0 1280x900x24" bash "$0" "$1" inside

work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2; cat "$work/notes" >&2' ERR
SDL_VIDEODRIVER=x11 "$1/bin/neuralengine" play "$1/cartridges/counter.cart" --inspect --trace \
  --size 240x320 >"$work/trace" 2>"$work/notes" &
player=$!

eventually() {
  for _ in {1..600}; do
    if "$@"; then return; fi
    kill -0 $player || return
    sleep 0.05
  done
  return 1
}
has_ticks() { (($(wc -l <"$work/trace") >= $1)); }
# Dear ImGui may miss input that lasts under a frame, and a frame is at most 8 ticks.
act() {
  xdotool "$@"
  eventually has_ticks $(($(wc -l <"$work/trace") + 24))
}
click() {
  act mousemove --window "$window" "$1" "$2"
  act mousedown 1
  act mouseup 1
}
press() {
  act keydown "$1"
  act keyup "$1"
}
type_score() {
  click 560 82
  act type "$1"
}
score_is() { tail -n 2 "$work/trace" | grep -qE "\"score\": $1[,}]"; }

eventually has_ticks 24
window=$(xdotool search --sync --onlyvisible --pid $player)
act windowfocus --sync "$window"

echo "A value counts once it is entered, and is brought into range"
type_score 42
score_is 0
press Return
score_is 42
type_score 1e3
press Return
score_is 99
type_score 7x
press Return
score_is 99

echo "The tabs of neurons"
for tab in 315 365; do
  click $tab 34
  type_score 5 # There is no field there now.
  press Return
  score_is 99
done
xdotool key Escape
wait $player
