#!/usr/bin/env bash
# Drives the player under Xvfb with real key events. Its argument is the build directory.
# shellcheck source=tests/player/helpers.sh
source "$(dirname "$0")/helpers.sh"
trained=$root/lab/trained

# Saves with F5, and sets `now` to the state in the save.
saves=0
look() {
  xdotool key F5
  saves=$((saves + 1))
  noted "Wrote $1-$saves.save"
  now=$("$ne" run game.cart --load "$1-$saves.save")
}
value() { sed -E "s/.*\"$1\": (-?[0-9]+).*/\1/" <<<"$now"; }

echo "Play, pause and step"
cp "$build/cartridges/flappy.cart" game.cart
start "$ne" play game.cart --trace --watch --size 480x640
xdotool key F6 key --delay 0 space # A tap far shorter than a tick.
traced '"flapped": 1'
xdotool key a equal equal
traced '"score": 2'
xdotool key p F6
noted "Wrote flappy-1.replay"
look flappy
paused=$now
sleep 0.3
look flappy
[[ $now == "$paused" ]]
paused_tick=$(value tick)
xdotool key period
look flappy
(($(value tick) == paused_tick + 1))

echo "The recording and the screenshot are the command's"
[[ $("$ne" run game.cart --replay flappy-1.replay) == "${paused%%\"readouts\"*}"* ]]
xdotool key F3 F12
noted "Wrote flappy-1.png"
"$ne" render game.cart --load "flappy-$saves.save" --set debug=1 --set paused=1 -o expected.png
cmp flappy-1.png expected.png

echo "Rewind, load and replay"
xdotool key minus minus keydown BackSpace sleep 0.5 keyup BackSpace
look flappy
(($(value tick) < paused_tick))
grep -qF "${now%%\"readouts\"*}" trace
rewound=$now
xdotool key period F9
noted "Opened flappy-$saves.save"
look flappy
[[ $now == "$rewound" ]]
xdotool key equal equal F7
eventually bash -c "(( \$(grep -c '\"tick\": $paused_tick,' trace) >= 2 ))"
look flappy
[[ ${now%%\"readouts\"*} == "${paused%%\"readouts\"*}" ]]

echo "Reload: half a file, then a game in which the score no longer fits"
head -c 500 "$build/cartridges/flappy.cart" >game.cart
noted "cut short"
"$ne" export "$build/cartridges/flappy.cart" --to json -o changed
sed -i 's/\("name": "score", "min": 0, "max":\) 9999/\1 1/' changed/rules.json
"$ne" export changed --to cart -o game.cart
noted 'Reloaded. "score" cannot be'
look flappy
(($(value tick) == paused_tick && $(value score) == 0 && $(value best) >= 2))

echo "Resize, with the inspector and the help open"
xdotool key F1 F2 F1 F2
look flappy # The inspector resizes the window too, and must have done so.
xdotool windowsize --sync "$window" 700 300 sleep 1 key F12
noted "Wrote flappy-2.png"
"$ne" render game.cart --load "flappy-$saves.save" --set debug=1 --set paused=1 --size 700x300 -o expected.png
cmp flappy-2.png expected.png
stop

echo "The mouse, reset, and files written on leaving"
cp "$build/cartridges/counter.cart" game.cart
start "$ne" play game.cart --trace --set score=5 --record all.replay --save last.save
xdotool click 1
traced '"score": 6'
xdotool key r
traced '"score": 0'
kill -HUP $!
wait $!
if "$ne" play game.cart --save missing/last.save 2>notes; then false; fi
noted "missing/last.save: cannot write"
[[ $("$ne" run game.cart --replay all.replay) == $("$ne" run game.cart --load last.save) ]]

echo "A host's hooks, and a gamepad"
start "$build/bin/hooked_player" game.cart
traced "key pad up"
xdotool key space Return type --delay 5 "make it snoww"
xdotool key BackSpace Return
wait $!
grep -qF "key space" trace
grep -qF "typed make it snow at score 1" trace

echo "Each player has a gamepad"
"$build/bin/four_pads" "$root/tests/data/inputs"

echo "Another look keeps the game"
cp "$build/cartridges/isles.cart" game.cart
start "$build/bin/isles-sunset" --play --hold autopilot --ticks 100 --size 240x320
saves=0
xdotool key p
look isles
paused=$now
xdotool key F4
noted "Neural Isles: glacier"
xdotool key F12
look isles
[[ $now == "$paused" ]]
"$build/bin/isles-glacier" --load isles-2.save --set paused=1 --size 240x320 -o expected.png
cmp isles-1.png expected.png
stop
if "$ne" play game.cart --look "$build/cartridges/pong.cart" 2>notes; then false; fi
noted "is not a look of this game"

echo "F3 turns off the outlines that --set turned on"
start "$ne" play "$build/cartridges/flappy.cart" --set debug=1 --size 240x320 --dir outlines
xdotool key p F3 F5 F12
noted "Wrote outlines/flappy-1.png"
"$ne" render "$build/cartridges/flappy.cart" --load outlines/flappy-1.save --set paused=1 --size 240x320 -o expected.png
cmp outlines/flappy-1.png expected.png
stop

if [[ -x $build/bin/isles-text ]]; then
  echo "Prompts, typed while playing"
  start "$build/bin/isles-text" --play --trace --size 240x320
  xdotool key Return type --delay 5 "Snow at night!"
  xdotool key Return
  traced '"snow": 1, "rain": 0, "fog": 0, "palette": 1'
  xdotool key Return type --delay 5 "build a castle"
  xdotool key Return
  noted "Nothing changed"
  stop

  echo "Learned parkour: each physics walks, and a broken model is not taken"
  cp "$trained/model_q8_h24_p3.bin" model.bin
  start "$build/bin/parkour-learned" play --model model.bin --trace
  for _ in trained exact teacher; do
    xdotool key r sleep 0.2
    : >trace
    xdotool keydown a
    traced '"vx": -5[0-9][0-9]'
    xdotool keyup a key Tab
  done
  xdotool key n
  noted "Reloaded the model"
  head -c 99 "$trained/model_q8_h24_p3.bin" >model.bin
  xdotool key n
  noted "Kept the old model"
  xdotool key F6 keydown d sleep 0.2 key Tab sleep 0.2 keyup d key p F6 F5
  noted "Wrote parkour-1.save"
  stop
  [[ $("$build/bin/parkour-learned" play --replay parkour-1.replay -o expected.png) == \
    $("$build/bin/parkour-learned" play --load parkour-1.save -o expected.png) ]]

  echo "Learned Cup Pong: the window shows the decoder's frame"
  start "$build/bin/cup-pong-learned" play --trace --size 256x240
  xdotool key space
  traced '"phase": 2'
  xdotool key p F5 F12
  noted "Wrote cup-pong-1.png"
  stop
  "$build/bin/cup-pong-learned" play --load cup-pong-1.save --size 256x240 -o expected.png >/dev/null
  cmp cup-pong-1.png expected.png

  echo "MeMLP: what the player plants is kept"
  start "$build/bin/memlp" play --checkpoint garden.json --trace
  xdotool key 2
  traced '"fern_here": 1'
  stop
  grep -qF '"player_preferences": [0, 1, 0, 0]' garden.json
fi

echo "No display"
if env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER "$ne" play game.cart 2>notes; then false; fi
grep -qE "no display.*render" notes
