#!/usr/bin/env bash
# The real model, on a few requests. Its argument is the build directory. `scripts/studio --check` runs it.
set -euo pipefail
tests=$(realpath "$(dirname "$0")")
studio=$1/bin/studio
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
cd "$work"

# The scene that `program` makes from the last one must be the one that `request` does.
gives() { # REQUEST PROGRAM
  { cat now.scene && echo "$2"; } >program.scene
  rm -f wanted.scene
  "$studio" --scene program.scene -o wanted.scene
  "$studio" --scene now.scene --say "$1" -o now.scene
  diff wanted.scene now.scene
}
declines() { # REQUEST WORDS
  local status=0
  "$studio" --scene now.scene --say "$1" -o now.scene 2>error || status=$?
  ((status == 1)) && grep -qF -- "$2" error && diff wanted.scene now.scene
}

touch now.scene
gives "Build a brown table." "box(table.top, 0, 4.5, 0, 8, 1, 5, brown)
  box(table.leg, 3, 2, 2, 1, 4, 1, brown) box(table.leg.2, 3, 2, -2, 1, 4, 1, brown)
  box(table.leg.3, -3, 2, 2, 1, 4, 1, brown) box(table.leg.4, -3, 2, -2, 1, 4, 1, brown)"
gives "Make the table blue." "paint(table, blue)"
gives "Move the table 4 units to the right." "move(table, 4, 0, 0)"
declines "Tell me a joke." "does not ask to build"
declines "Paint the sofa red." 'unknown object or part "sofa"'
gives "Remove the table." "clear()"
gives "Build a zorblatt: a purple core of size 4 by 4 by 4 on the ground. Put a cyan panel (6 x 1 x 2) \
touching the core on the left. Put a gold fin (2 x 6 x 1) touching the core on the above." \
  "$(<"$tests/../../examples/scenes/zorblatt.scene")"
bash "$tests/studio_window_test.sh" "$1"

# The commands in the manual of lucid worlds, but those that need a photograph or a display.
ln -s "$1" build
ln -s "$tests/../../lab" lab
grep '^build/bin/lucid' lab/lucid/README.md | grep -vE 'photo|--models' | bash -e
tr -d '\n' <further.lucid | grep -a '"house.*"well.*"cat' >/dev/null
bash "$tests/lucid_window_test.sh" "$1"
echo "The model passed"
