// The seam at which machine code can stand in for the loops that run a game's rules.
#pragma once

#include <cstddef>
#include <memory>

#include "neuralengine/model/network.hpp"

namespace neuralengine {
namespace detail {

template <class Function>
struct MachineCode {
  Function* run = nullptr;
  std::size_t scratch_bytes = 0;
};

/// One tick, from inputs that are as declared, which it first copies to the start of its scratch.
/// Unless the next state is sure to be as declared too, it stores nothing and returns false.
using TickCode =
    MachineCode<bool(float* state, const float* controls, float* readouts, float* scratch)>;

/// One tick of a block of worlds, as Kernel's sweep. It stops before any vector of them with a
/// value that may not be as declared, and returns how many it did. The scratch is on a cache line.
using SweepCode = MachineCode<std::size_t(float* columns, std::size_t stride_bytes, void* scratch)>;

}  // namespace detail

/// Turns rules into machine code that gives the same results as the loops, only sooner. Get one
/// from jit_compiler(), in <neuralengine/jit.hpp>. The default one compiles nothing.
struct RulesCompiler {
  const char* name = "none";  ///< For people, such as "AVX-512".
  /// Internal: null, or a function that gives null where the loop has to serve.
  std::shared_ptr<const detail::TickCode> (*tick)(const Network& rules) = nullptr;
  /// Internal: likewise.
  std::shared_ptr<const detail::SweepCode> (*sweep)(const Network& rules) = nullptr;
};

}  // namespace neuralengine
