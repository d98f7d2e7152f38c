#include "arc.hpp"

#include <algorithm>
#include <cmath>

namespace learned_pong {

Arc::Arc(Rng rng)
    : path({9, 64, 64, 64, 6}, rng), length({8, 64, 64, 1}, rng), outcome({8, 96, 96, 7}, rng) {}

std::array<float, 8> Arc::release_features(const State& released) {
  std::array<float, 8> features = {released.aim, released.power};
  std::ranges::copy(released.cups, &features[2]);
  return features;
}

std::array<float, 9> Arc::path_features(const State& released, int step) {
  std::array<float, 9> features = {static_cast<float>(step)};
  std::ranges::copy(release_features(released), &features[1]);
  return features;
}

void Arc::fly(State& state, int step) const {
  const Tensor released = Matrix::of(1, 8, release_features(state));
  if (step > 1 &&
      !(static_cast<float>(step) - 0.5F < std::min(length(released).number(), float{longest}))) {
    const int best = outcome(released).value().best_in_row(0);
    return state.land(best == miss_class ? -1 : best);
  }
  const Matrix motion = path(Matrix::of(1, 9, path_features(state, step))).value();
  for (int axis = 0; axis < 3; ++axis) {
    state.ball[axis] = std::clamp(motion(0, axis), 0.0F, axis == 1 ? 100.0F : 60.0F);
    state.speed[axis] = std::clamp(motion(0, 3 + axis), -200.0F, 200.0F);
  }
}

int Arc::step_of(const State& state) const {
  Matrix nearness(1, longest, -HUGE_VALF);
  for (int step = 1; step < longest; ++step) {
    State there = state;
    fly(there, step);
    if (there.phase != Phase::flight) break;
    nearness(0, step) = -std::hypot(there.ball[0] - state.ball[0], there.ball[1] - state.ball[1],
                                    there.ball[2] - state.ball[2]);
  }
  return nearness.best_in_row(0);
}

Tensors Arc::state() const {
  Tensors all;
  for (const auto* part : {&path, &length, &outcome})
    std::ranges::copy(part->state(), std::back_inserter(all));
  return all;
}

}  // namespace learned_pong
