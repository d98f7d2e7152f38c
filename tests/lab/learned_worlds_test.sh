#!/usr/bin/env bash
# Record, train and play, for each learned world. Arguments: the build directory and lab/trained.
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
fails 2 "end the name in .png" "$bin/parkour-learned" play -o rows.vpck

echo "Cup Pong"
"$bin/cup-pong-learned" record --games 5 -o games.npy
"$bin/cup-pong-learned" train --check "$trained" --data games.npy --percent "$([[ $full ]] && echo 100 || echo 3)"
for mode in engine hybrid arc exact; do
  says '"score": 6, "throws": 6, "phase": 3' "$bin/cup-pong-learned" play --mode $mode --hold autopilot --ticks 1100 -o frame.png
done
says '"aim": 0, "power": 100, "score": 0, "throws": 0' "$bin/cup-pong-learned" play --mode learned --ticks 3600 -o frame.png
says '"throws": 1' "$bin/cup-pong-learned" play --mode learned --hold throw --ticks 30 -o frame.png
fails 1 "cup-pong-dynamics.checkpoint: cannot read" "$bin/cup-pong-learned" play --weights . -o frame.png

echo "Learned worlds record, save and film what they play, through a change of mode"
printf '%s\n' "50 left" next_mode "20 right jump" next_mode "30 back" >parkour.txt
printf '%s\n' "100 autopilot" next_mode 9 next_mode 9 next_mode "150 autopilot" >cup-pong.txt
for game in parkour cup-pong; do
  play=("$bin/$game-learned" play --size 64x48)
  "${play[@]}" --inputs $game.txt --record $game.replay --save $game.save -o played.png >played.json
  "${play[@]}" --replay $game.replay -o replayed.png | cmp - played.json
  cmp played.png replayed.png
  # A save holds all that the rules remember, so carrying on from one is the same as not stopping.
  "${play[@]}" --inputs $game.txt --ticks 40 --save whole.save -o frame.png >/dev/null
  "${play[@]}" --load $game.save --ticks 40 --save resumed.save -o frame.png >/dev/null
  cmp whole.save resumed.save
  # The compiled game's saves open too, and those are what these programs first wrote.
  ne run "$1/cartridges/$game.cart" --ticks 9 --set score=3 --save compiled.save >/dev/null
  says '"score": 3' "${play[@]}" --load compiled.save -o frame.png
  [[ $(ne run "$1/cartridges/$game.cart" --load $game.save | jq -c .state) == $(jq -c .state played.json) ]]
  if ne render "$1/cartridges/$game.cart" -o probe.gif; then
    "${play[@]}" --replay $game.replay --every 20 -o film.gif >/dev/null
    (($(wc -c <film.gif) > 1000))
  else
    echo "skipped: GIFs are not built"
  fi
done

echo "A save keeps its mode, unless another is asked for"
"$bin/cup-pong-learned" play --mode engine --save engine.save -o engine.png >/dev/null
"$bin/cup-pong-learned" play --load engine.save -o frame.png >/dev/null
cmp frame.png engine.png
"$bin/cup-pong-learned" play --load engine.save --mode arc -o frame.png >/dev/null
[[ $(od -An -tu1 -j19 -N1 frame.png) -eq 128 ]] # the decoder's width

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
