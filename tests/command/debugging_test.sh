#!/usr/bin/env bash
# The command's options for finding out what a game does, and its WAV. Arguments: the build
# directory; the tests' data.
set -euo pipefail
bin=$1/bin
flappy=$1/cartridges/flappy.cart
data=$2
# shellcheck source=tests/command/helpers.sh
source "$(dirname "$0")/helpers.sh"

# --until and --only
ne run "$flappy" --hold autopilot --ticks 300 --record long.replay --save long.save >/dev/null
expected=$(ne run "$flappy" --hold autopilot --ticks 120)
echo "500 autopilot" >long.txt
for play in "--replay long.replay --ticks 9" "--inputs long.txt" "--hold autopilot" "--hold autopilot --ticks 999"; do
  read -ra options <<<"$play"
  [[ $(ne run "$flappy" "${options[@]}" --until 120) == "$expected" ]]
done
says '"tick": 5,' ne run "$flappy" --ticks 5 --until 120
fails 1 'starts at tick 300, after 7' ne run "$flappy" --load long.save --until 7
[[ $(ne run "$flappy" --only 'SCORE*, pipe_*_x' --only alive) == \
  '{"tick": 0, "state": {"alive": 1, "score": 0, "pipe_0_x": 480, "pipe_1_x": 720, "pipe_2_x": 960}, "readouts": {"scored": 0}}' ]]
fails 1 '--only: unknown state or readout "scroe"' ne run "$flappy" --only scroe

# Other rules, and then a renamed game with a renamed state
ne export "$flappy" --to json -o changed
sed -i 's/{"name": "score", "bias": 0,/{"name": "score", "bias": 1,/' changed/rules.json
fails 1 'long.replay: at tick 1 the replay leaves its recording, so the rules have changed: "score" is 1, not 0. --play-on' \
  ne run changed --replay long.replay --trace
[[ $(wc -l <out.txt) == 1 ]]
fails 1 'in one of the ticks' ne run changed --replay "$data/version_1/flappy.replay"
fails 0 'at tick 1 the replay leaves' ne run changed --replay long.replay --play-on
grep -qF '"tick": 300,' out.txt
ne export "$flappy" --to json -o changed
sed -i 's/"phase"/"scroll"/; s/"id": "flappy"/"id": "bird"/' changed/*.json
fails 1 '--by-name takes what fits' ne run changed --load long.save
fails 0 '"scroll" is not in the save' ne run changed --load long.save --by-name --only score
[[ $(cat out.txt) == $(ne run "$flappy" --load long.save --only score) ]]
fails 0 '"phase" is no longer in the game' ne run changed --replay long.replay --play-on
if grep -q 'leaves its recording' error.txt; then false; fi
fails 2 '--load' ne run "$flappy" --by-name

# Sound
ne render "$flappy" --replay long.replay -o all.wav
ne render "$flappy" --hold autopilot --until 100 -o part.WAV
[[ $(wc -c <all.wav) == $((44 + 300 * 3200)) && $(wc -c <part.WAV) == $((44 + 100 * 3200)) ]]
cmp -i 44 -n 320000 all.wav part.WAV
fails 0 'the game has no sounds' ne render "$data/samples/bounce.json" --ticks 3 -o part.WAV
cp long.txt notes.wav
fails 1 'it is not a WAV' ne render "$flappy" -o notes.wav
fails 1 'a WAV holds an hour' ne render "$flappy" --ticks 999999 -o all.wav
says '% of float32' ne info "$flappy"
says 'starts at 0; saved' ne info "$flappy"
