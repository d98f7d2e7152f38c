// Every way of running a game's rules that this build and this CPU have.
#pragma once

#include <vector>

#include "neuralengine/kernels.hpp"

#ifdef NEURALENGINE_HAS_JIT
#include "neuralengine/jit.hpp"
#endif

namespace neuralengine::testing {

/// The fastest first.
inline std::vector<WorldsOptions> back_ends() {
  std::vector<WorldsOptions> all;
#ifdef NEURALENGINE_HAS_JIT
  for (const RulesCompiler& compiler : available_compilers())
    all.push_back({.kernel = best_kernel(), .compiler = compiler});
#endif
  for (const Kernel& kernel : available_kernels()) all.push_back({.kernel = kernel});
  return all;
}

}  // namespace neuralengine::testing
