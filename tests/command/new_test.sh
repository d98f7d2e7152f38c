#!/usr/bin/env bash
# Starts a game as a newcomer would. Arguments: checkout or installed; the build directory.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

prefix=$2
if [[ $1 == installed ]]; then
  prefix="$work/some where"
  cmake --install "$2" --prefix "$prefix" >/dev/null
fi
"$prefix/bin/neuralengine" new "My \"game\"!/"
mv "My \"game\"!" game # Make cannot build in such a directory.
echo "// Mine." >>game/game.cpp
if "$prefix/bin/neuralengine" new game; then false; fi
grep -q "// Mine." game/game.cpp

cmake -S game -B game/build
grep -qF "neuralengine_DIR:PATH=$prefix" game/build/CMakeCache.txt
cmake --build game/build --parallel 2 --target all web
ctest --test-dir game/build --output-on-failure --no-tests=error
grep -q "<title>My-game</title>" game/build/My-game.html
