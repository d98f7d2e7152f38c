// Neurons that an export gains, so that another runtime plays the same game or fails loudly. Where
// the runtime is exact and the inputs are as declared, they change no output.
#pragma once

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail {

/// Rules that take a state of all zeros, if their declarations rule it out, for the initial state.
/// Rules that already start from zeros and a reset are returned as they are.
Result<Network> with_start_from_zeros(const Network& rules, std::string_view reset_control);

/// Carries a number through the stages that only float32 holds, or only double. If it comes out
/// changed, every output overflows.
Result<Network> with_canary(const Network& network, bool needs_double);

}  // namespace neuralengine::detail
