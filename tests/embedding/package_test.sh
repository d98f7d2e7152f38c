#!/usr/bin/env bash
# Builds examples/embed as a project of its own. Arguments: the route; the source directory; the
# build directory; and Flappy's cartridge, if that build has none. The routes are:
#
#   installed     find_package
#   bundled       the same, of a build that fetched its libraries, so that it must bring them along
#   subdirectory  add_subdirectory, the one route with third-party packages in reach
#   fetched       FetchContent
set -euo pipefail
source_dir=$2
flappy=${4:-$3/cartridges/flappy.cart}
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-2}
without_libraries=(--no-warn-unused-cli
  -DCMAKE_DISABLE_FIND_PACKAGE_{hwy,imgui,nlohmann_json,PkgConfig,SDL2}"=ON")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$source_dir/examples/embed" "$work/game"

case $1 in
  installed | bundled)
    cmake --install "$3" --prefix "$work/first" >/dev/null
    mv "$work/first" "$work/moved"
    route=("-DCMAKE_PREFIX_PATH=$work/moved")
    ;;
  subdirectory)
    route=("-DNEURALENGINE_SOURCE=$source_dir")
    ;;
  fetched)
    mkdir "$work/repository"
    cp -r "$source_dir"/{CMakeLists.txt,authoring,cmake,examples,include,learning,src,web} "$work/repository"
    git -C "$work/repository" init --quiet --initial-branch main
    git -C "$work/repository" add .
    git -C "$work/repository" -c user.name=test -c user.email=test@example.invalid commit --quiet --message copy
    route=("-DNEURALENGINE_GIT=file://$work/repository")
    ;;
esac

options=("${route[@]}")
[[ $1 == subdirectory ]] || options+=("${without_libraries[@]}")
cmake -S "$work/game" -B "$work/build" "${options[@]}"
cmake --build "$work/build"
"$work/build/embed" | tee "$work/output"
grep -q 'score 11 after 960 ticks' "$work/output"
# This build was not optimised, and the main one is.
cmp "$work/build/cartridges/flappy.cart" "$flappy"
# It links only core and authoring, so nothing else may have been compiled or downloaded.
if find "$work/build" -name '*.o' -o -name '*-src' |
  grep -vE '/(embed|flappy_compiler|neuralengine_authoring)\.dir/|/neuralengine-src$'; then false; fi

if [[ $1 == installed || $1 == bundled ]]; then
  # Each compiled part that was built must be found.
  options=("-DPARTS=$(cd "$3" && for part in learning player; do
    if [[ -f neuralengine-$part.cmake ]]; then printf '%s;' $part; fi
  done)")
  [[ $1 == installed ]] || options+=("${without_libraries[@]}")
  cmake -S "$source_dir/tests/embedding/full_package" -B "$work/full" "${route[@]}" "${options[@]}"
  cmake --build "$work/full"
  "$work/full/full" "$flappy" "$work/frame.png"
  [[ -s $work/frame.png ]]
  # A build directory is a package too.
  cmake -S "$source_dir/tests/embedding/full_package" -B "$work/uninstalled" \
    "-DCMAKE_PREFIX_PATH=$3" "${options[@]}"
fi
echo "The route \"$1\" works"
