#!/usr/bin/env bash
# The studio's window, by real keys and clicks. It asks the model too, if there is one.
# shellcheck source=tests/player/helpers.sh
source "$(dirname "$0")/../player/helpers.sh"

click() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.2 mousedown 1 sleep 0.2 mouseup 1 sleep 0.2; }
write() { xdotool type --delay 40 "$1" && xdotool sleep 0.2; }
press() { xdotool keydown "$1" sleep 0.2 keyup "$1" sleep 0.2; }

start "$build/bin/studio" --model absent.gguf
noted "Only the program can be edited"
click 1000 450
write "box(mine, 0, 1, 0, 2, 2, 2, red)"
click 860 644
noted "Applied the program"
press v
click 1020 695
noted "Wrote world.scene"
click 1095 695
noted "Wrote world.cart"
"$ne" run world.cart | grep -q heading
press u
noted "Undone"
click 1000 450
write "half a thought("
press Escape
stop
grep -qF "box(mine" world.scene
grep -qF "half a thought(" unsaved-*.scene

if [[ ! -f $build/studio/studio.gguf ]]; then
  echo "skipped: a request in the window, since there is no model"
  exit
fi
start "$build/bin/studio" --scene world.scene
noted "The model is ready"
write "make it blue"
press Return
noted "Done: make it blue"
stop
grep -qF 'paint("mine", "blue")' unsaved-*.scene
