// The baseline for ticks: the rules as straight-line C in float32, compiled at -O2 and loaded.
#pragma once

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::bench {

/// `state` holds the state and then the readouts.
using StraightLine = void (*)(float* state, const float* controls);

StraightLine compile_straight_line(const Cartridge& game);

}  // namespace neuralengine::bench
