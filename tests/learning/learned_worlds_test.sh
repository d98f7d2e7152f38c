#!/usr/bin/env bash
# Record, train and play, for each learned world. Arguments: the build directory and examples/trained.
set -euo pipefail
bin=$1/bin
trained=$2
# shellcheck source=tests/command/helpers.sh
source "$(dirname "$0")/../command/helpers.sh"
full=${NEURALENGINE_FULL_CHECKS:-}

echo "Parkour"
"$bin/parkour-learned" record --rows 20000 -o rows.vpck
"$bin/parkour-learned" train --check "$trained" --data rows.vpck
for mode in teacher trained exact; do
  says '"vx": -5' "$bin/parkour-learned" play --mode $mode --hold left --ticks 20 -o frame.png
done
fails 1 "rows.vpck: not a model" "$bin/parkour-learned" play --model rows.vpck -o frame.png
fails 1 "frame.png: not a recording" "$bin/parkour-learned" train --data frame.png
fails 1 "end the name in .png" "$bin/parkour-learned" play -o rows.vpck

echo "Cup Pong"
"$bin/cup-pong-learned" record --games 5 -o games.npy
"$bin/cup-pong-learned" train --check "$trained" --data games.npy --percent "$([[ $full ]] && echo 100 || echo 3)"
for mode in engine hybrid arc exact; do
  says '"score": 6, "throws": 6, "phase": 3' "$bin/cup-pong-learned" play --mode $mode --hold autopilot --ticks 1100 -o frame.png
done
says '"aim": 0, "power": 100, "score": 0, "throws": 0' "$bin/cup-pong-learned" play --mode learned --ticks 3600 -o frame.png
says '"throws": 1' "$bin/cup-pong-learned" play --mode learned --hold throw --ticks 30 -o frame.png
fails 1 "cup-pong-dynamics.checkpoint: cannot read" "$bin/cup-pong-learned" play --weights . -o frame.png

echo "MeMLP"
"$bin/memlp" train --check "$trained"
"$bin/memlp" export --author tests -o bundle.json
"$bin/memlp" record --rows 100 -o samples.json
fails 2 "both read and written" "$bin/memlp" export --bundle bundle.json -o ./bundle.json
says '"author": "tests"' "$bin/memlp" export --bundle bundle.json -o /dev/stdout
says "biomes right" "$bin/memlp" train --bundle bundle.json --data samples.json --percent 1 -o mine
"$bin/memlp" demo --plant pebble -o garden.png >census.txt
read -r before after < <(sed -E 's/.* ([0-9]+) pebbles/\1/' census.txt | xargs)
((after > 2 * before))
for _ in 1 2; do "$bin/memlp" play --checkpoint kept.json --hold stick --ticks 10 -o frame.png; done
grep -qF '"player_preferences": [0, 0, 2, 0]' kept.json
fails 1 "another model would replace it" "$bin/memlp" play --checkpoint kept.json --bundle bundle.json -o frame.png
fails 1 "samples.json: it is not a MeMLP checkpoint" "$bin/memlp" play --checkpoint samples.json -o frame.png
fails 1 "kept.json: it is not a dataset" "$bin/memlp" record -o kept.json
fails 1 "kept.json: it is not a .npy file" "$bin/cup-pong-learned" record -o kept.json
fails 1 "kept.json: it is not a recording" "$bin/parkour-learned" record -o kept.json

if [[ $full ]]; then
  echo "A little training of each, and its benchmark"
  "$bin/parkour-learned" train --data rows.vpck --hidden 24 --percent 2 -o mine
  says "times the teacher's" "$bin/parkour-learned" bench {mine,"$trained"}/model_q8_h24_p3.bin -o drift.png
  "$bin/cup-pong-learned" train --data games.npy --percent 1 -o mine
  says "frames a second" "$bin/cup-pong-learned" bench --weights mine -o drift.png
  says "of a core" "$bin/memlp" bench --model mine/memlp.json
  for experiment in glacier fitted unfrozen weather words lighting distillation membrane motion design texture; do
    "$bin/lab" $experiment --percent 1 -o mine
  done
fi
