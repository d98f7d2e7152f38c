// The learned dynamics: a GRU that takes a state and an action, and predicts the next state.
#pragma once

#include <neuralengine/learning.hpp>

#include "table.hpp"

namespace learned_pong {

using neuralengine::learning::Matrix;
using neuralengine::learning::Rng;
using neuralengine::learning::Tensor;
using neuralengine::learning::Tensors;

/// A row for each game.
struct Prediction {
  Tensor continuous;  ///< See continuous_of.
  Tensor cups;        ///< The rest are logits.
  Tensor phase;
  Tensor events;
};

/// What the continuous head should say, each near 1 in size: the change of position; the velocity
/// itself; and the changes of aim, power, score, throws and timer.
std::array<float, 11> continuous_of(const State& before, const State& after);

/// The aim and the power as predicted, within their stops.
std::array<float, 2> dials_of(const State& before, const Prediction& predicted, int row);

/// The legal state that is nearest to a prediction. The score and the throws follow from the cups
/// and the phases. A dial stays put for a change of under a tenth
/// of its step, or it would creep while the player waits.
State snap(const State& before, const Prediction& predicted, int row);

struct Dynamics {
  static constexpr int units = 256;

  explicit Dynamics(Rng rng);

  /// Moves `hidden` on by a step. It starts as gru.start().
  Prediction operator()(std::span<const State> states, std::span<const Action> actions,
                        Tensor& hidden) const;
  [[nodiscard]] Tensors parameters() const { return parameters_of(input, gru, heads); }

  neuralengine::learning::Dense input;
  neuralengine::learning::Gru gru;
  neuralengine::learning::Dense heads;  ///< The four, side by side.
};

}  // namespace learned_pong
