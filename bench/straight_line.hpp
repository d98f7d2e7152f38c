// The baselines for ticks: the rules as straight-line C in float32, compiled at -O2 and loaded.
#pragma once

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::bench {

/// `state` holds the state and then the readouts.
using StraightLine = void (*)(float* state, const float* controls);

/// Over the columns of a Worlds, in this CPU's widest vectors, and with no checks.
using StraightLineSimd = void (*)(float* columns, std::size_t stride, std::size_t worlds);

StraightLine compile_straight_line(const Cartridge& game);
StraightLineSimd compile_straight_line_simd(const Cartridge& game);

}  // namespace neuralengine::bench
