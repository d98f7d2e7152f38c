#!/usr/bin/env bash
# check, solve and prove, as a person would use them. Arguments: the build directory and tests/data.
set -euo pipefail
bin=$1/bin
games=$1/cartridges
old=$2/version_1/flappy.cart
# shellcheck source=tests/command/helpers.sh
source "$(dirname "$0")/helpers.sh"

says 'Picture: proved: float32 never rounds' ne check "$games/snake.cart"
says 'proved up to its colour head' ne check "$games/isles-sunset.cart"
says '"proved": false' ne info "$games/isles-sunset.cart" --json
ne export "$games/parkour.cart" --to cart --strip -o stripped.cart
fails 1 "the check fails at the rules' nodes[" ne check stripped.cart
[[ $(ne run stripped.cart --hold jump --ticks 9) == "$(ne run "$games/parkour.cart" --hold jump --ticks 9)" ]]
fails 1 'export --certify' ne check "$old"
says '"proved": false' ne info "$old" --json
ne export "$old" --to cart --certify -o certified.cart
ne check certified.cart

says 'shortest: ' ne solve "$games/sokoban.cart" --goal solved --set level=1 --record level.replay
says '"solved": 1' ne run "$games/sokoban.cart" --replay level.replay
cp level.replay kept.replay
fails 1 'not solved: none' ne solve "$games/sokoban.cart" --goal solved --within 5 --record level.replay
cmp level.replay kept.replay
fails 1 'not solved: gave up' ne solve "$games/parkour.cart" --goal scored --shortest --memory 1
fails 1 'unknown name "solvd"' ne solve "$games/sokoban.cart" --goal solvd
fails 2 '--goal' ne solve "$games/sokoban.cart"
fails 2 'stripped.cart' ne solve stripped.cart --goal scored --record stripped.cart

fails 2 'need --reachable or --within' ne prove "$games/counter.cart" --always 'score < 9' --set score=1
fails 1 'no value for X_0' ne prove "$games/counter.cart" --always 'score < 9' --witness /dev/null
if ! ne prove "$games/counter.cart" 2>error.txt; then
  grep -q 'this build cannot do proofs' error.txt
  echo "skipped: prove, since Z3 is not in this build"
  exit
fi
says 'by induction over 1 tick' ne prove "$games/flappy.cart" --reachable --always 'best >= score'
says 'up to 4 ticks' ne prove "$games/counter.cart" --within 4 --set score=5 --always 'score < 8'
fails 1 'counterexample' ne prove "$games/counter.cart" --within 5 --set score=5 --always 'score < 8' --record found.replay
says '"score": 8' ne run "$games/counter.cart" --replay found.replay
fails 1 'counterexample' ne prove "$games/flappy.cart" --always 'best >= score' --record found.replay
says '"tick": 1' ne run "$games/flappy.cart" --replay found.replay
