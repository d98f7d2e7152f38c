#!/usr/bin/env bash
# No program loses a file, mixes two outputs or leaves one behind. Arguments: the build directory and
# tests/data.
set -euo pipefail
bin=$1/bin
flappy=$1/cartridges/flappy.cart
pong=$1/cartridges/pong.cart
pictureless=$2/samples/bounce.json
# shellcheck source=tests/command/helpers.sh
source "$(dirname "$0")/helpers.sh"

nothing_hidden() { [[ -z $(find . -name '.?*') ]]; }
has_part() { ! { ne "$@" 2>&1 || true; } | grep -qF 'this build cannot'; }
until_there() { timeout 60 bash -c "until compgen -G '$1' >/dev/null; do sleep 0.01; done"; }
# A job that is started with & would ignore Ctrl-C.
interruptible() { exec env --default-signal=INT "$bin/neuralengine" "$@"; }
forever=(--ticks 1000000000)

echo "A file of another kind stays, and the path is checked before the work"
for name in mine mine.png mine.gif mine-0001.png; do echo 'my work' >"$name"; done
for format in cart html c glsl; do fails 1 'mine: it is not a' ne export "$flappy" --to $format -o mine; done
for option in --save --record; do fails 1 'mine: it is not a' ne run "$flappy" "${forever[@]}" $option mine; done
for name in mine.png mine.gif; do fails 1 "$name: it is not a" ne render "$flappy" "${forever[@]}" -o $name; done
fails 1 'mine-0001.png: it is not a PNG' ne render "$flappy" "${forever[@]}" --every 1 -o mine.png
fails 1 'it is a directory' ne render "$flappy" "${forever[@]}" --every 1 -o ./
fails 1 'q-0001.png: two outputs' ne render "$flappy" "${forever[@]}" --every 1 -o q.png --save q-0001.png
fails 1 'nowhere/x.gif: cannot write' ne render "$flappy" "${forever[@]}" -o nowhere/x.gif
fails 1 'mine: it is not a cartridge' "$bin/counter_compiler" mine
echo 'box(a, 0, 1, 0, 2, 2, 2, red)' >small.scene
fails 1 'mine: it is not a cartridge' ne scene small.scene -o mine
[[ $(cat mine*) == $(yes 'my work' | head -n 4) ]]
: >empty
ne run "$flappy" --ticks 5 --save empty
says '"tick": 10' ne run "$flappy" --load empty --ticks 5 --save empty
fails 1 'empty: it is not a replay' ne run "$flappy" --record empty

echo "An input stays"
ne export "$flappy" --to json -o json
cp -r json before
for target in json json/picture.json json/rules.json; do fails 2 'cannot be both' ne export $target --to json -o json; done
diff -r json before

echo "Nothing of an earlier output stays"
ne export "$pictureless" --to json -o json
[[ $(cd json && echo *) == 'cartridge.json rules.json' ]]
cp before/picture.json json
ne export "$pictureless" --to json -o json
cmp before/picture.json json/picture.json # It was not that output's.
if has_part export "$flappy" --to onnx -o onnx; then
  ne export "$pictureless" --to onnx -o onnx
  [[ $(cd onnx && echo *) == rules.onnx ]]
fi
mkdir frames
ne render "$flappy" --ticks 5 --every 1 --size 8x8 -o frames/f.png
cp frames/f-0000.png frames/f-2024.png
ne render "$pong" --ticks 1 --every 1 --size 8x8 -o frames/f.png
[[ $(cd frames && echo *) == 'f-0000.png f-0001.png f-2024.png' ]]
cp frames/f-0000.png frames/f-2025.png
fails 1 'f-2024.png: it and the files after it' ne render "$pong" --ticks 1 --every 1 -o frames/f.png
ne export "$flappy" --to json -o renamed
mv renamed/{cartridge,game}.json
fails 2 'both a part of the target and a part of the output' ne export renamed/game.json --to json -o renamed
ln -s later.replay link.save
fails 2 'both the replay and the save' ne run "$flappy" --save link.save --record later.replay
ne gallery "$flappy" "$pong" -o site
echo 'my work' >site/about.html
ne gallery "$pong" -o site
[[ $(cd site && echo *) == 'about.html index.html pong.html pong.png' ]]
cp frames/f-0000.png site/flappy.png
fails 1 'flappy.png: it is not part of a gallery' ne gallery "$flappy" -o site
cp site/about.html site/index.html
fails 1 'index.html: it is not the index of a gallery' ne gallery "$pong" -o site

echo "Links and streams"
ln -s frames/new.save link
ne run "$flappy" --save link
[[ -L link && -s frames/new.save ]]
ne export "$flappy" --to glsl -o shader
echo first >log
{ ne export "$flappy" --to glsl -o /dev/stdout; } >>log
ne export "$flappy" --to glsl -o /dev/fd/3 3>>log
cmp log <(echo first && cat shader shader)
{ echo first && ne export "$flappy" --to glsl -o /dev/stdout && echo last; } >log
cmp log <(echo first && cat shader && echo last)

echo "A second writer is refused, and Ctrl-C leaves the earlier sequence whole"
rm frames/new.save
cp -r frames frames-before
interruptible render "$flappy" "${forever[@]}" --every 100000 --size 8x8 -o frames/f.png &
until_there 'frames/.*.lock'
fails 1 'another program is writing the frames of f.png' ne render "$pong" --every 1 -o frames/f.png
kill -INT $!
wait $! || [[ $? == 130 ]]
diff -r frames frames-before
if has_part rollout "$pong" --ticks 1 -o trial; then
  interruptible rollout "$flappy" --worlds 1 "${forever[@]}" --shard-mib 256 -o data &
  until_there 'data/.*.lock'
  fails 1 'another program is writing a rollout' ne rollout "$pong" -o data
  kill -INT $!
  wait $! || [[ $? == 130 ]]
fi
nothing_hidden

echo "A signal in mid-write leaves no temporary file"
(ulimit -c 0 -f 1 && ne render "$flappy" -o cut.png) || true
[[ ! -e cut.png ]]
nothing_hidden

if (ulimit -v 300000 && ne --version) >/dev/null 2>&1; then
  echo "Little memory"
  with_little_memory() (ulimit -v 300000 && ne "$@")
  fails 1 'memory' with_little_memory render "$flappy" --size 16384x16384 -o huge.png
  { printf '{"notes": [' && head -n 6000000 < <(yes '[],'); } >noted.json
  { printf '[]],' && tail -c +2 "$pictureless"; } >>noted.json
  says '"tick": 1' with_little_memory run noted.json --ticks 1
else
  echo "skipped: a sanitized build cannot start under a memory limit"
fi
