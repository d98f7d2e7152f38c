// Play that a search or a prover has found, run in the engine.
#pragma once

#include <span>
#include <vector>

#include "questions/expression.hpp"

namespace neuralengine::detail {

/// Each tick's value for each control.
using Ticks = std::vector<std::vector<float>>;

/// The given state, once it is checked; or the initial one, if none is given.
Result<std::vector<float>> starting_state(const Cartridge& game, std::span<const float> given);

struct Recording {
  Replay replay;
  Status status;               // The engine may refuse a tick, which is then the replay's last.
  std::vector<float> inputs;   // of the last tick; with no tick, the start and controls at rest
  std::vector<float> outputs;  // of the last tick; with no tick, the start and readouts of 0

  /// As an Expression has them.
  [[nodiscard]] float at(std::size_t place) const {
    if (place < inputs.size()) return inputs[place];
    place -= inputs.size();
    return place < outputs.size() ? outputs[place] : static_cast<float>(replay.ticks());
  }
  [[nodiscard]] bool meets(const Expression& condition) const;
};

/// `start` must be as declared.
Recording record_play(const Cartridge& game, std::span<const float> start, const Ticks& ticks);

}  // namespace neuralengine::detail
