// A whole flight, learned from its release. No error builds up, since no step follows from another.
#pragma once

#include "dynamics.hpp"

namespace learned_pong {

struct Arc {
  explicit Arc(Rng rng);

  /// The aim, the power and the cups.
  static std::array<float, 8> release_features(const State& released);
  /// The same, and the time: the step of the release is 1.
  static std::array<float, 9> path_features(const State& released, int step);
  static constexpr int longest = 100;   ///< steps, whatever a poor model says
  static constexpr int miss_class = 6;  ///< The other classes are the cups.

  /// Puts the ball where it is so many steps after the release, or lands it.
  void fly(State& state, int step) const;
  /// The step at which the arc comes nearest to a ball in flight.
  [[nodiscard]] int step_of(const State& state) const;
  [[nodiscard]] Tensors state() const;

  neuralengine::learning::Mlp path;     ///< to the position and the velocity
  neuralengine::learning::Mlp length;   ///< to the number of steps in the air
  neuralengine::learning::Mlp outcome;  ///< to a logit for each class
};

}  // namespace learned_pong
