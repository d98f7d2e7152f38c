#!/usr/bin/env bash
# The window of lucid worlds, by real keys and a real mouse. It asks the studio's model too, if there is one.
# shellcheck source=tests/player/helpers.sh
source "$(dirname "$0")/../player/helpers.sh"

point() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.3; }
hold() { point "$1" "$2" && xdotool mousedown 1 sleep "$3" mouseup 1 sleep 0.5; }
press() { xdotool keydown "$1" sleep 0.3 keyup "$1" sleep 0.3; }
ask() { xdotool type --delay 60 "$1" && xdotool sleep 0.3 && press Return && noted "Done: $1"; }
# Prints the checksum of a screenshot.
seen() {
  rm -f ./*.png
  press F12
  eventually compgen -G '*.png' >/dev/null
  cksum <./*.png
}

start "$build/bin/lucid" view "$root/lab/lucid/worlds/village.lucid"
home=$(seen)
press d
[[ $(seen) != "$home" ]]
press Home
[[ $(seen) == "$home" ]]
point 400 300
xdotool mousedown 1 sleep 0.1 mousemove_relative 100 0 sleep 0.4 mousemove_relative 40 0 sleep 0.4 mouseup 1 sleep 0.3
dragged=$(seen)
[[ $dragged != "$home" ]]

press Return
ask "make it night"
night=$(seen)
[[ $night != "$dragged" ]]
press w
press b
noted "Went back"
[[ $(seen) == "$dragged" ]]

if [[ -f $build/studio/studio.gguf ]]; then
  hold 440 470 1.5
  ask "a black cat"
else
  echo "skipped: a local edit in the window, since there is no model"
  press Return
  ask "make it dusk"
fi
stop
"$build/bin/lucid" render unsaved-1.lucid --size 64x36 -o kept.png
