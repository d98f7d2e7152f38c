#!/usr/bin/env bash
# The studio's command line, with no model. Its argument is the build directory.
set -euo pipefail
studio=$1/bin/studio
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
cd "$work"

refused() { # WORDS argument...
  local status=0
  "$studio" "${@:2}" 2>error || status=$?
  ((status == 1)) && grep -qE -- "$1" error
}

printf 'box(a, 0, 1, 0, 2, 2, 2, red)\r\nmove(a, 1, 0, 0)' >in.scene
for output in out.scene out.CART out.html; do "$studio" --scene in.scene --view first -o $output; done
[[ $(<out.scene) == 'box("a", 1, 1, 0, 2, 2, 2, "#e5484d")' ]]
"$1/bin/neuralengine" run out.CART | grep -q heading
grep -q '<canvas' out.html

# Neither another scene nor a hand-written one is lost by being replaced.
cp in.scene mine.scene
"$studio" --scene mine.scene -o mine.scene
"$studio" --scene mine.scene -o mine.scene
echo 'box(b, 0, 1, 0, 2, 2, 2, red)' >other.scene
"$studio" --scene other.scene -o mine.scene
cmp in.scene mine-1.scene
cmp out.scene mine-2.scene
[[ ! -e mine-3.scene ]]
refused "nothing to write" -o mine.scene
refused "open its .scene" --scene out.CART -o mine.scene

echo "Dear diary" >notes.scene
refused "notes.scene.*scene program" --scene in.scene -o notes.scene
refused "notes.scene: line 1" --scene notes.scene -o out.scene
refused "must end in .scene" --say "a table" -o out.txt
refused "scripts/run studio" --model absent.gguf --say "a table" -o out.scene
refused "llama.cpp" --model notes.scene --say "a table" -o out.scene
[[ $(<notes.scene) == "Dear diary" && $(<out.scene) == box* ]]
