// Puts values that are finer than a cartridge's into an engine.
#pragma once

#include <neuralengine/neuralengine.hpp>

namespace lab {

/// Gives each of the engine's first states the nearest value that it allows.
inline void set_nearest(neuralengine::Engine& engine, std::span<const double> values) {
  for (std::uint32_t i = 0; i < values.size(); ++i)
    engine.set_state(neuralengine::StateHandle{i},
                     engine.cartridge().states()[i].nearest(values[i]));
}

}  // namespace lab
