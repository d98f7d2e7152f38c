# shellcheck shell=bash
# For tests of the window, whose argument is the build directory. Sourcing it starts them again under
# Xvfb, in a directory that is removed later.
set -euo pipefail
if ! command -v xvfb-run >/dev/null || ! command -v xdotool >/dev/null; then
  echo "skipped: it needs Xvfb and xdotool"
  exit 77
fi
[[ ${2:-} == inside ]] || exec xvfb-run -a -s "-screen 0 1280x900x24" bash "$0" "$1" inside

build=$1
root=$(realpath "$(dirname "$0")/../..")
ne=$build/bin/neuralengine
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2; cat "$work/notes" >&2' ERR
cd "$work"
export SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy XDG_DATA_HOME=$work/data build root ne

eventually() {
  for _ in {1..300}; do
    if "$@" 2>/dev/null; then return; fi
    sleep 0.1
  done
  return 1
}
noted() { eventually grep -qF -- "$1" notes; }
traced() { eventually grep -qE -- "$1" trace; }

start() {
  rm -f notes trace
  "$@" >trace 2>notes &
  noted "Press F1"
  window=$(timeout 30 xdotool search --sync --onlyvisible --pid $!)
  xdotool windowfocus --sync "$window" mousemove --window "$window" 20 20
}
stop() {
  xdotool key Escape
  wait $!
}
