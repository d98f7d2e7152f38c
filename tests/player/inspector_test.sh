#!/usr/bin/env bash
# Edits state in the inspector, and opens its other tabs, under Xvfb. Its argument is the build
# directory. It needs only the command and counter.cart.
# shellcheck source=tests/player/helpers.sh
source "$(dirname "$0")/helpers.sh"

has_ticks() { (($(wc -l <trace) >= $1)); }
# Dear ImGui may miss input that lasts under a frame, and a frame is at most 8 ticks.
act() {
  xdotool "$@"
  eventually has_ticks $(($(wc -l <trace) + 24))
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
score_is() { tail -n 2 trace | grep -qE "\"score\": $1[,}]"; }

start "$ne" play "$build/cartridges/counter.cart" --inspect --trace --size 240x320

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
stop
