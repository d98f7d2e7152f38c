# shellcheck shell=bash
# What the scripts share. Sourcing this moves to the root of the project.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
build_packages=(g++ cmake ninja-build pkgconf libhwy-dev nlohmann-json3-dev libstb-dev libcli11-dev libgif-dev
  libdeflate-dev libeigen3-dev libxbyak-dev libxtensor-dev)
window_packages=(libsdl2-dev libimgui-dev libgl-dev libgl1-mesa-dri)
test_packages=("${build_packages[@]}" "${window_packages[@]}" libegl-dev libgles-dev
  libonnx-dev libprotobuf-dev libz3-dev libcpp-httplib-dev git doctest-dev libbenchmark-dev xvfb xauth xdotool jq)
# shellcheck disable=SC2034 # The scripts use it.
clang_packages=("${test_packages[@]}" clang-19 libclang-rt-19-dev)

display=${DISPLAY:-}${WAYLAND_DISPLAY:-}
# shellcheck disable=SC2034 # Likewise.
if [[ $OSTYPE == darwin* ]]; then display=always; fi

say() { printf '\n== %s\n' "$*" >&2; }

# Installs whichever of these Debian packages are missing. Elsewhere, CMake fetches the libraries.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local missing=() as_root=() package
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# use_venv DIRECTORY REQUIREMENTS [file that it includes...]: puts that Python first on the path.
use_venv() {
  install_packages python3-venv python3-dev
  if ! cat "${@:2}" | cmp -s - "$1/requirements.txt"; then
    say "Installing $2 into $1"
    python3 -m venv "$1" && "$1/bin/pip" install --quiet --disable-pip-version-check -r "$2" || return
    cat "${@:2}" >"$1/requirements.txt"
  fi
  PATH=$PWD/$1/bin:$PATH
}

# The Python of the checks and the comparison. `use_python full` gives one that also has PyTorch, Ray
# and other heavy libraries.
# shellcheck disable=SC2120 # The argument is optional.
use_python() {
  use_venv "build/venv${1:+-$1}" "tests/python/requirements${1:+-$1}.txt" tests/python/requirements.txt
}

# Lays out the Python package in build/python, with the libraries that build/ has already.
build_python_package() {
  configure build -DNEURALENGINE_PYTHON=ON "-DPython_EXECUTABLE=$PWD/build/venv/bin/python"
  build build neuralengine_python
}

# configure DIRECTORY [cmake option...]
configure() {
  local options=(--log-level=WARNING)
  if [[ ! -f $1/CMakeCache.txt ]] && command -v ninja >/dev/null; then options+=(-G Ninja); fi
  # Where there is apt, each script has installed what it needs, and wants nothing else fetched.
  if command -v apt-get >/dev/null; then options+=(-DNEURALENGINE_FETCH_OPTIONAL=OFF); fi
  cmake -S . "${options[@]}" -B "$@" >/dev/null
}

# build DIRECTORY [target...]
build() {
  local targets=("${@:2}")
  cmake --build "$1" --parallel "$jobs" --target "${targets[@]:-all}"
}
