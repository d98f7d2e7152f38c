#!/usr/bin/env bash
# The command line of lucid worlds, with no model. Its argument is the build directory.
set -euo pipefail
bin=$1/bin
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/command/helpers.sh
source "$root/tests/command/helpers.sh"
lucid() { "$bin/lucid" "$@"; }
worlds=$root/lab/lucid/worlds

for world in "$worlds"/*.lucid; do
  (($(wc -c <"$world") < 3400000))
  lucid render "$world" --size 160x90 -o "$(basename "$world").png"
done
[[ $(cksum ./*.lucid.png | cut -d' ' -f1 | sort -u | wc -l) == 4 ]]

echo "box(hut, 0, 2, 0, 4, 4, 4, red)" >hut.scene
lucid lift hut.scene --light NIGHT -o night.lucid
lucid lift hut.scene -o day.LUCID
lucid ask --world day.LUCID "Make it night." --studio-model absent.gguf -o asked.lucid
cmp night.lucid asked.lucid
lucid ask --world day.LUCID --as onward --pose 0,0,0,-1,0 -o onward.ply
lucid convert onward.ply -o onward.lucid
lucid convert day.LUCID onward.ply -o both.html
[[ $(grep -c 'data-world=' both.html) == 2 ]]

# A failure leaves the output as it was.
fails 1 "lucid: " lucid ask --world day.LUCID "a cat" --studio-model absent.gguf -o asked.lucid
fails 1 "absent-python: cannot run" lucid ask "a cat" --models --python absent-python -o asked.lucid
fails 1 'pip install ".[lucid]"' lucid ask "a cat" --models --python false -o asked.lucid
cmp night.lucid asked.lucid

echo "mine" | tee mine.ply mine.lucid mine.html >/dev/null
for file in mine.*; do fails 1 "is not replaced" lucid convert day.LUCID -o "$file"; done
fails 1 "it would replace itself" lucid convert onward.ply -o ./onward.ply
fails 1 "only a page holds several" lucid convert day.LUCID onward.ply -o two.ply
fails 1 "must end in .lucid, .ply or .html" lucid lift hut.scene -o hut.obj
fails 1 "neither a .ply nor a .lucid" lucid render hut.scene -o x.png
head -c 5000 day.LUCID >cut.lucid
fails 1 "cut.lucid: the lucid world is cut short" lucid render cut.lucid -o x.png
fails 1 "pixels on a side" lucid render day.LUCID --size 20000x10 -o x.png
fails 1 "the focal length is in pixels" lucid render day.LUCID --focal 0 -o x.png
fails 2 "is not of the form X,Y,Z" lucid render day.LUCID --eye 1,2 -o x.png
fails 1 "outside the view, which is 1280x720" lucid ask --world day.LUCID "a cat" --at 2000,5 -o x.lucid
fails 1 "not a PNG or a JPEG" lucid lift mine.ply --depth d.npy -o x.lucid
[[ ! -e x.png && ! -e x.lucid ]]
