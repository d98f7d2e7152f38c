// Compiles a game's rules to x86-64 machine code, as it is loaded. Link neuralengine::jit.
//
// The code is made once for a cartridge, from its weights alone. Its pages are written, and only
// then made executable. If the system refuses that, or the network is too large to gain, the loops
// serve as if no compiler had been given.
#pragma once

#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// Every compiler whose code this CPU can run, the fastest first. It needs AVX2 at least.
std::vector<RulesCompiler> available_compilers();

/// For EngineOptions::compiler and WorldsOptions::compiler: the fastest, or the default if there is
/// none.
RulesCompiler jit_compiler();

}  // namespace neuralengine
