#!/usr/bin/env bash
# Whole games in the window: their sound, their saved state, pixel art, and the rest of the keys.
# shellcheck source=tests/player/helpers.sh
source "$(dirname "$0")/helpers.sh"

# The samples that are not 0, one to a line.
sounding() { od -An -v -td2 -w2 "$@" | grep -v '^ *0$' || true; }
best_at_start() {
  start "$@" --trace --only best --until 1
  traced best
  stop
  sed -E 's/.*"best": ([0-9]+).*/\1/' trace
}

echo "The speaker gets the samples of the WAV, and none while muted"
export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw
start "$build/bin/chimes" --play --trace
xdotool key space
traced '"(rang|missed)": 1'
sleep 1
stop
(($(sounding heard.raw | wc -l) > 5000))
printf '1 flap\n90\n' >flap.txt
"$ne" render "$build/cartridges/flappy.cart" --inputs flap.txt --until 20 --record flap.replay -o flap.wav
for mute in "" m; do
  start "$build/bin/flappy" --play --trace --only flapped --until 1
  traced flapped
  xdotool key $mute space period sleep 1
  stop
  if [[ $mute ]]; then [[ -z $(sounding heard.raw) ]]; else cmp <(sounding heard.raw) <(sounding -j44 flap.wav); fi
done
export SDL_AUDIODRIVER=dummy

echo "Rocks is played by keys, and its best outlives a kill"
start "$build/bin/rocks" --play --trace --only 'best,angle,burning,shoot'
xdotool key equal equal keydown space keydown Left keydown Up
traced '"angle": 40, "burning": 1'
traced '"shoot": 1'
traced '"best": [1-9]'
eventually test -e data/neuralengine/rocks.saved
kill -KILL $!
wait $! || true
xdotool keyup space keyup Left keyup Up
best=$(best_at_start "$build/bin/rocks" --play)
((best > 0))
"$ne" run "$build/cartridges/rocks.cart" --load data/neuralengine/rocks.saved --by-name 2>notes | grep -F "\"best\": $best,"

echo "A file that was cut short gives way to the copy, and a later version of the game takes it"
truncate -s 20 data/neuralengine/rocks.saved
"$ne" export "$build/cartridges/rocks.cart" --to json -o later
sed -i 's/"revision": 1/"revision": 2/' later/cartridge.json
sed -i 's/"wave"/"round"/' later/*.json
(($(best_at_start "$ne" play later) == best))
noted "an older copy takes its place"
(($(best_at_start "$build/bin/rocks" --play --set best=0) == 0))
(($(best_at_start "$build/bin/rocks" --play --set wave=2) == best))

echo "An edited game sets no record"
(($(best_at_start "$build/bin/rocks" --play --set score=90000) == 90000))
(($(best_at_start "$build/bin/rocks" --play) == best))

echo "The platformer is played by keys, and enlarged by a whole number"
start "$build/bin/platformer" --play --trace --only 'best,jumped' --size 1000x700 --saved-state own.saved
xdotool key space sleep 0.2 keydown Right
eventually bash -c 'xdotool key space; grep -q "\"best\": [1-9]" trace'
xdotool keyup Right key p F5 F12
noted "Wrote platformer-1.png"
stop
"$build/bin/platformer" --load platformer-1.save --size 640x480 -o expected.png
cmp platformer-1.png expected.png
(($(best_at_start "$build/bin/platformer" --play --saved-state own.saved) > 0))

echo "The other keys, the right button, the wheel and the mouse's motion"
start "$ne" play "$root/tests/data/inputs" --trace --size 500x300
xdotool key Shift_L F3 sleep 0.2
traced '"f_is": 1'
if grep -q '"shift_is": 1' trace; then false; fi
xdotool key 62 84 Caps_Lock Caps_Lock click 4 # The right Shift, and the keypad's 5.
for name in shift keypad caps zoom; do traced "\"${name}_is\": 1"; done
xdotool click 3 sleep 0.3
traced '"aim_is": 1'
noted "Escape lets go"
before=$(tail -n 2 trace | sed -nE '1s/.*"turned": (-?[0-9]+).*/\1/p')
for _ in {1..20}; do xdotool mousemove_relative 40 0 sleep 0.04; done # Further than the window is wide.
traced "\"turned\": $((before + 800))[,}]"
xdotool key Escape
stop
