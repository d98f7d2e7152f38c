#!/usr/bin/env bash
# Uses the command as a person would. Arguments: the build directory and tests/data.
set -euo pipefail
bin=$1/bin
flappy=$1/cartridges/flappy.cart
samples=$2/samples
# shellcheck source=tests/command/helpers.sh
source "$(dirname "$0")/helpers.sh"

# info, run and bench
says 'flight/pipes' ne info "$flappy"
says '"proved": true' ne info "$flappy" --json
says 'not shown to be closed' ne info "$samples/bounce.json"
says '{"tick": 0, "state": {"bird_y": 4800, "velocity": 0, "alive": 1' ne run "$flappy"
says '"bird_y": 3896, "velocity": -104' ne run "$flappy" --set bird_y=4000 --hold flap --ticks 1
[[ $(ne run "$flappy" --ticks 010 --trace | wc -l) == 10 ]]
says '"tick_ns"' ne bench "$samples/bounce.json" --json
says '"frame_ms"' ne bench "$samples/town.json" --json --size 48x64 --set card=1

# Saves, recordings and both export formats give the same game.
printf '1 flap\r\n18\r\n381 Autopilot\r\n' >play.txt
ne run "$flappy" --inputs play.txt --save a.save --record a.replay >played.txt
ne run "$flappy" --load a.save | cmp - played.txt
ne run "$flappy" --replay a.replay | cmp - played.txt
ne export "$flappy" --to json -o json
ne run json/cartridge.json --inputs play.txt | cmp - played.txt
ne run json/rules.json --inputs play.txt | cmp - played.txt
ne export json/cartridge.json --to cart -o again.cart
cmp again.cart "$flappy"

# Kept state starts a game as a reset would, but only changes a loaded one.
sokoban=$1/cartridges/sokoban.cart
state_of() { ne run "$sokoban" "$@" | grep -o '"state": [^}]*'; }
ne run "$sokoban" --save first.save
[[ $(state_of --set level=1) == $(state_of --load first.save --set level=1 --hold reset --ticks 1) ]]
[[ $(state_of --set level=1) != $(state_of --load first.save --set level=1) ]]
says '"level": 1, "score": 0, "player": 9, "moves": 5' ne run "$sokoban" --set player=9 --set level=1 --set moves=5

# Frames
ne render "$flappy" --load a.save --size 321x123 -o one.png
ne render "$flappy" --inputs play.txt --size 321x123 --threads 3 --every 200 -o many.png
cmp one.png many-0002.png
[[ -f many-0000.png && ! -f many-0003.png ]]
"$bin/flappy" --replay a.replay --size 321x123 -o own.png
cmp one.png own.png
"$bin/flappy"
ne render json/picture.json --set debug=1 -o bare.png
ne render "$flappy" --set debug=1 -o debug.png
cmp bare.png debug.png
[[ $(cksum <flappy.png) != $(cksum <debug.png) ]]

# GIFs, pages, headers and shaders
ne export "$flappy" --to HTML -o page.html
ne export "$flappy" --to c -o my-bird.h
grep -qF 'void my_bird_step(float *state, const float *controls)' my-bird.h
ne export "$flappy" --to glsl -o picture.frag
[[ $(head -n 1 picture.frag) == '#version 300 es' ]]
fails 1 'bounce.json: it has no picture' ne export "$samples/bounce.json" --to glsl -o x.frag
fails 2 'both the target and the output' ne export again.cart --to html -o again.cart
fails 2 'a part of the target' ne export json --to c -o json/picture.json
ne gallery "$flappy" again.cart -o site
[[ -s site/flappy.html && -s site/again.html ]]
fails 2 'it needs --to onnx' ne export "$flappy" --to c --chain -o x.h
says '"world_tick_ns"' ne bench "$samples/bounce.json" --json --worlds 100
if ne render "$flappy" --hold autopilot --ticks 30 --size 48x64 -o play.GIF 2>error.txt; then
  [[ $(head -c 6 play.GIF) == GIF89a ]]
else
  grep -F 'this build cannot do a GIF' error.txt
fi

# Scenes
printf 'Box("A", 0, 1, 0, 2, 2, 2, "Red")\r\n' >small.scene
ne scene small.scene --view first -o small.cart
says '"heading": 6,' ne run small.cart --hold turn=6 --ticks 1
ne scene small.scene -o small.cart
says '"player_grounded": 1' ne run small.cart --ticks 5
cp small.cart kept.cart
echo 'move("b", 1, 0, 0)' >>small.scene
fails 1 'small.scene: line 2, column 6: unknown box or group "b"; known: "a"' ne scene small.scene -o small.cart
cmp small.cart kept.cart

# The console
printf 'SYNC go\r\ngo: in\r\n st 0 ; the score\r\n' >echo.asm
"$bin/console" echo.asm
says '"score": 4' ne run echo.cart --hold left --ticks 2
echo 'jump go' >>echo.asm
fails 1 'echo.asm: line 4: unknown instruction "JUMP"' "$bin/console" echo.asm
fails 2 'usage' "$bin/console" echo.asm -o echo.asm

# Wrong usage
fails 2 'both the target and the save' ne run small.cart --save ./small.cart
fails 2 'both the target and the output' ne scene small.scene -o small.scene
fails 2 'both the replay and the save' ne run "$flappy" --save x --record x
fails 2 'the name is empty' ne run "$flappy" --save ''
fails 2 'subcommand' ne
fails 2 'required' ne render "$flappy"
fails 2 'not a whole number' ne run "$flappy" --ticks -1
fails 2 'not WxH' ne render "$flappy" --size 12 -o x.png
fails 2 'only PNG' ne render "$flappy" -o x.jpg

# Bad input
fails 1 'nothing.cart: cannot read' ne info nothing.cart
head -c 1000 "$flappy" >cut.cart
fails 1 'cut.cart: the cartridge is cut short' ne info cut.cart
fails 1 'known: "flap", "reset", "autopilot"' ne run "$flappy" --hold jump
fails 1 '"score" cannot be 0.5' ne run "$flappy" --set score=0.5
fails 1 'a.save: it is from the game "flappy", not "bounce"' ne run "$samples/bounce.json" --load a.save
fails 1 'a.save: it is a save, not a replay' ne run "$flappy" --replay a.save
fails 1 'bounce.json: it has no picture' ne render "$samples/bounce.json" -o x.png
fails 1 'not 16385x1' ne render "$flappy" --size 16385x1 -o x.png
cat >leaky.json <<'JSON'
{"format": "sparse-relu-rnn-v1", "inputs": [{"name": "n", "min": 0, "max": 9, "step": 1}],
 "nodes": [], "outputs": [{"name": "n", "bias": 1, "weights": [[0, 1]]}]}
JSON
fails 1 'leaky.json: at tick 10 the rules make "n" 10' ne run leaky.json --ticks 99 --save leaky.save
[[ ! -e leaky.save && ! -e x.png ]]

# A disk that fills up leaves the old files whole.
with_little_room() (
  trap '' XFSZ
  ulimit -f 1
  ne "$@"
)
fails 1 'own.png: cannot write' with_little_room render "$flappy" -o own.png
fails 1 'missing/a.save: cannot write' ne render "$flappy" -o own.png --save missing/a.save
cmp one.png own.png
fails 1 'rules.json: cannot write' with_little_room export "$samples/bounce.json" --to json -o json
ne run json/cartridge.json --inputs play.txt | cmp - played.txt
fails 1 'standard output: cannot write' with_little_room run "$flappy" --ticks 100 --trace
[[ -z $(find . -name '*.tmp') ]]
