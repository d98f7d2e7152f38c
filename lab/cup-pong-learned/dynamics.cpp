#include "dynamics.hpp"

#include <algorithm>
#include <cmath>

namespace learned_pong {
namespace {

using namespace neuralengine::learning;

// The units of the continuous head.
constexpr float move_unit = 5;
constexpr float speed_unit = 60;
constexpr float aim_unit = 0.07F;
constexpr float power_unit = 0.045F;
constexpr float timer_unit = 8;

std::array<float, 26> features_of(const State& state, const Action& action) {
  constexpr Values middles = {30,   50,   20,   0, 30, 0, 0, 0.5F, 0.5F, 0.5F, 0.5F,
                              0.5F, 0.5F, 0.5F, 3, 15, 0, 0, 0,    0,    0};
  constexpr Values spreads = {10, 25, 10, 20, 40, 50, 0.4F, 0.2F, 1, 1, 1,
                              1,  1,  1,  2,  8,  1,  1,    1,    1, 8};
  const Values values = values_of(state);
  std::array<float, 26> features;
  for (std::size_t i = 0; i < values.size(); ++i)
    features[i] = (values[i] - middles[i]) / spreads[i];
  std::ranges::copy(action, &features[values.size()]);
  return features;
}

/// A NaN becomes the least.
float within(float value, float low, float high) {
  return value >= low ? std::min(value, high) : low;
}

/// The likeliest phase that may follow.
Phase next_phase(const State& before, std::span<const float> logits) {
  Phase best = before.phase;
  for (const Phase phase : {Phase::aim, Phase::flight, Phase::result, Phase::over}) {
    const bool is_open = before.phase == Phase::result
                             ? (phase == Phase::over) == before.is_decided()
                             : static_cast<int>(phase) == static_cast<int>(before.phase) + 1;
    if (is_open && logits[static_cast<int>(phase)] > logits[static_cast<int>(best)]) best = phase;
  }
  return best;
}

}  // namespace

std::array<float, 11> continuous_of(const State& before, const State& after) {
  std::array<float, 11> values = {};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    values[axis] = (after.ball[axis] - before.ball[axis]) / move_unit;
    values[3 + axis] = after.speed[axis] / speed_unit;
  }
  values[6] = (after.aim - before.aim) / aim_unit;
  values[7] = (after.power - before.power) / power_unit;
  values[8] = static_cast<float>(after.score - before.score);
  values[9] = static_cast<float>(after.throws - before.throws);
  values[10] = static_cast<float>(after.timer - before.timer) / timer_unit;
  return values;
}

std::array<float, 2> dials_of(const State& before, const Prediction& predicted, int row) {
  return {within(before.aim + aim_unit * predicted.continuous.value()(row, 6), -1, 1),
          within(before.power + power_unit * predicted.continuous.value()(row, 7), 0, 1)};
}

State snap(const State& before, const Prediction& predicted, int row) {
  const std::span<const float> values = predicted.continuous.value().row(row);
  State state = before;
  const Phase phase = next_phase(before, predicted.phase.value().row(row));
  if (before.phase == Phase::flight && phase == Phase::result) {
    int sunk = -1;
    float least = 0;  // A cup goes if its logit is below this.
    for (int cup = 0; cup < 6; ++cup) {
      if (!before.cups[cup] || !(predicted.cups.value()(row, cup) < least)) continue;
      sunk = cup;
      least = predicted.cups.value()(row, cup);
    }
    state.land(sunk);
  }
  state.phase = phase;
  constexpr Vector far_corner = {60, 100, 60};
  for (std::size_t axis = 0; axis < 3 && phase == Phase::flight; ++axis) {
    state.ball[axis] = within(before.ball[axis] + move_unit * values[axis], 0, far_corner[axis]);
    state.speed[axis] = within(speed_unit * values[3 + axis], -200, 200);
  }
  const auto [aim, power] = dials_of(before, predicted, row);
  if (std::abs(values[6]) > 0.1F) state.aim = aim;
  if (std::abs(values[7]) > 0.1F) state.power = power;
  const bool is_thrown = phase == Phase::flight && before.phase != Phase::flight;
  state.throws += is_thrown ? 1 : 0;
  const float timer =
      within(static_cast<float>(before.timer) + timer_unit * values[10], 0, result_ticks);
  state.timer = phase == Phase::result ? static_cast<int>(std::lround(timer)) : 0;
  return state;
}

Dynamics::Dynamics(Rng rng)
    : input(26, units, rng, 2), gru(units, units, rng), heads(units, 11 + 6 + 4 + 7, rng) {}

Prediction Dynamics::operator()(std::span<const State> states, std::span<const Action> actions,
                                Tensor& hidden) const {
  Matrix features;
  for (std::size_t i = 0; i < states.size(); ++i)
    features.add_row(features_of(states[i], actions[i]));
  hidden = gru(silu(input(features)), hidden);
  const Tensor all = heads(hidden);
  // A GRU's values stay within 1, from which sure logits would be slow to grow.
  constexpr float logit_gain = 4;
  return {slice_columns(all, 0, 11), logit_gain * slice_columns(all, 11, 6),
          logit_gain * slice_columns(all, 17, 4), logit_gain * slice_columns(all, 21, 7)};
}

}  // namespace learned_pong
