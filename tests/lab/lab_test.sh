#!/usr/bin/env bash
# The training commands, as a person uses them. Arguments: the build directory and lab/trained.
set -euo pipefail
bin=$1/bin
trained=$2
# shellcheck source=tests/command/helpers.sh
source "$(dirname "$0")/../command/helpers.sh"

for experiment in sunset glacier fitted unfrozen weather words lighting distillation membrane motion design texture; do
  echo "== $experiment"
  "$bin/lab" $experiment --check "$trained"
done

ne run "$trained/motion.json" --hold push_x=1 --ticks 1 | grep -E '"x": 0\.(29|30).*"y": 4\.(49|50)'

echo "A student that paints one frame, wherever the player is, fails its check"
mkdir frozen
# Inputs 2 to 4 are the player's place. Their weights go into the biases, at the place of the start.
jq --argjson start '[-100, 20, 140]' 'def of_place: .[0] >= 2 and .[0] <= 4;
  .nodes[] |= (.bias += ([.weights[] | select(of_place) | .[1] * $start[.[0] - 2]] | add // 0)
    | .weights |= map(select(of_place | not)))' "$trained/distillation.json" >frozen/distillation.json
fails 1 "targets missed" "$bin/lab" distillation --check frozen
grep -E '^  around the player .*MISSED' out.txt

echo "A short run writes weights and a sheet, the same for the same seed"
for run in first:1 again:1 other:2; do "$bin/lab" sunset --percent 2 -o "${run%:*}" --seed "${run#*:}"; done >/dev/null
cmp first/sunset.json again/sunset.json
cmp first/sunset.png again/sunset.png
if cmp -s first/sunset.json other/sunset.json; then false; fi
mkdir good
cp "$trained/sunset.json" good
fails 1 "since this run missed a target. The new files are in good/sunset-1" "$bin/lab" sunset --percent 1 -o good
cmp "$trained/sunset.json" good/sunset.json
[[ -s good/sunset-1/sunset.json && ! -e good/sunset.png ]]
cp first/sunset.json first/glacier.json
fails 1 "targets missed: 1" "$bin/lab" glacier --check first
fails 1 "texture.json: cannot read" "$bin/lab" texture --check first
fails 1 "first/sunset.png" "$bin/lab" words -o first/sunset.png

echo "Prompts"
says '{"accepted": true, "snow": 1, "rain": null, "fog": null, "palette": "night"}' "$bin/isles-text" --parse "snow at night"
says '{"accepted": false, "snow": null, "rain": null, "fog": null, "palette": null' "$bin/isles-text" --parse "build a castle"
[[ ! -e isles-text.png ]]
says '"rain": 1' "$bin/isles-text" --parse "rain" -o parsed.png
[[ -s parsed.png ]]
fails 1 'the word "castle"' "$bin/isles-text" --say "build a castle"
"$bin/isles-text" --say "snow at night" --say "rain" --hold reset --ticks 1 --save said.save --record said.replay -o said.png
for source in "--load said.save" "--replay said.replay"; do
  # shellcheck disable=SC2086 # An option and its value.
  says '"snow": 1, "rain": 1, "fog": 0, "palette": 1' ne run "$1/cartridges/isles-text.cart" $source
done
ne render "$1/cartridges/isles-text.cart" --load said.save -o expected.png
cmp said.png expected.png
