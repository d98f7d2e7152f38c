#!/usr/bin/env bash
# Holds the direction of includes, as docs/architecture.md draws it. Run it from the project's root;
# its argument is a C++ compiler.
set -euo pipefail
compiler=$1
status=0

complain() { # PROBLEM, and the lines that have it
  [[ -n $2 ]] || return 0
  printf '%s:\n%s\n' "$1" "$2" >&2
  status=1
}

lines_with() { # PATTERN PLACE...
  grep -rnP --include='*.[ch]pp' --include='*.[ch]' -- "$@" || [[ $? == 1 ]]
}

may_include() { # 'HEADER|...' PLACE...: of ours, these places include nothing else.
  complain "${*:2} may include only neuralengine/($1)" "$(lines_with "#include .neuralengine/(?!$1)" "${@:2}")"
}

ours=include/neuralengine
core='model/|check/|eval/|render/|engine/|neuralengine.hpp'
may_include 'model/' $ours/model
may_include 'model/|check/' $ours/check
may_include 'model/|check/|eval/' $ours/eval
may_include 'model/|check/|eval/|render/' $ours/render
may_include 'model/|check/|eval/|render/|engine/' $ours/engine $ours/neuralengine.hpp
may_include "$core|task/" $ours/task $ours/task.hpp $ours/tile_screen.hpp
may_include "$core|task/|tile_screen.hpp|authoring|program.hpp" authoring
may_include "$core|authoring|assets.hpp" assets
may_include "$core|learning|memlp|progress.hpp|stopwatch.hpp" learning
may_include "$core|neuralengine.h\b|kernels.hpp" src/c_api
for part in gif gl_renderer jit onnx player prove; do
  complain "A part below $part.hpp, or beside it, includes it" "$(lines_with "#include .neuralengine/$part.hpp" include src |
    grep -vE "^($ours/host|src/host|src/${part%_renderer})/" || true)"
done
complain "The runtime includes authoring or learning" \
  "$(lines_with '#include .neuralengine/(assets|authoring|learning|memlp)' include src web)"
complain "Something below the host includes it" \
  "$(lines_with '#include .(neuralengine/)?host[/.]' include src web | grep -vE "^($ours|src)/host[/.]" || true)"
complain "A public header includes a third party's, or a private one" \
  "$(lines_with '#include (?!"neuralengine/|<[a-z_]+>|<std(def|int)\.h>)' include authoring/include assets/include learning/include)"

complain "A program uses the library's internals" "$(lines_with '\bdetail\b' tools examples lab | grep -vP '//.*detail' || true)"
complain "A program includes a private header" \
  "$(lines_with '#include "(\.\./|(c_api|export|host|io|jit|kernels|onnx|player|prove|questions|solve|vnnlib)/)' tools examples lab)"
complain "An example includes something from outside its own directory" "$(lines_with '#include "(?!neuralengine/).*/' examples)"

bare=$("$compiler" -std=c++20 -I include -DNEURALENGINE_NO_{FILES,THREADS} -M -x c++ $ours/neuralengine.hpp)
complain "With no files and no threads, the core still includes" \
  "$(grep -oP '\S+/(filesystem|fstream|thread|condition_variable)(?!\S)' <<<"$bare" || true)"
exit $status
