#!/usr/bin/env bash
# Installs the package, copies each example out of it under another name, and builds it alone. Each
# game must give the cartridge and the frame of the main build, whose directory is the argument.
# Unless NEURALENGINE_FULL_CHECKS is set, one example of each kind stands for the rest.
set -euo pipefail
main=$1
bin=$main/bin
# shellcheck source=tests/command/helpers.sh
source "$(dirname "$0")/../command/helpers.sh"

cmake --install "$main" --prefix first >/dev/null
mv first installed
if find installed | grep -E '/(lab|trained)(/|$)|\.checkpoint$'; then false; fi

games=0
for example in installed/share/neuralengine/examples/*/; do
  name=$(basename "$example")
  [[ $name != embed ]] || continue # package_test.sh builds it, by each route.
  [[ -n ${NEURALENGINE_FULL_CHECKS:-} || $name =~ ^(embed-c|flappy|platformer|scenes|snake)$ ]] || continue
  echo "== $name"
  cp -r "$example" "my $name"
  cmake -S "my $name" -B "my $name/build" "-DCMAKE_PREFIX_PATH=$PWD/installed" >/dev/null
  cmake --build "my $name/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-2}" >/dev/null
  [[ $name != embed-c ]] || continue
  for cartridge in "my $name"/build/cartridges/*.cart; do
    game=$(basename "$cartridge" .cart)
    cmp "$cartridge" "$main/cartridges/$game.cart"
    "my $name/build/$game" --size 120x160 -o own.png
    "$bin/$game" --size 120x160 -o expected.png
    cmp own.png expected.png
    games=$((games + 1))
  done
done
if [[ -n ${NEURALENGINE_FULL_CHECKS:-} ]]; then ((games == 24)); else ((games == 7)); fi

# Saving a sheet builds the game again, though only the JSON that names it is listed.
cp installed/share/neuralengine/examples/tutorial/8_sheet.png "my platformer/actors.png"
if cmake --build "my platformer/build" >built.txt 2>&1; then false; fi
grep -qF "actors.json: frame 0: it lies outside the image" built.txt

says "replayed 960 ticks" "my embed-c/build/embed-c" "$main/cartridges/flappy.cart"
[[ $(grep -c scored out.txt) == 11 && $(wc -c <frame.ppm) == $((15 + 3 * 240 * 320)) ]]
fails 1 "not a cartridge" "my embed-c/build/embed-c" frame.ppm
