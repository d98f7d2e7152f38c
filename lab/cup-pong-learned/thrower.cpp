#include "thrower.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "ballistics.hpp"

namespace learned_pong {

std::span<const Shot> shot_table() {
  static const std::vector<Shot> table = [] {
    std::vector<Shot> shots;
    for (int i = 0; i < 41 * 41; ++i) {
      const auto [row, column] = std::div(i, 41);
      const float aim = static_cast<float>(row) / 20 - 1;
      const float power = static_cast<float>(column) / 40;
      shots.push_back({aim, power, landing_of(aim, power)});
    }
    return shots;
  }();
  return table;
}

Shot Thrower::choose(const State& state) {
  if (rng_.chance(0.3 * (1 - skill_))) return rng_.one_of(shot_table());
  int cup = rng_.below(6);
  for (int tries = 0; tries < 6 && !state.cups[cup]; ++tries) cup = (cup + 1) % 6;
  Shot shot = std::ranges::min(shot_table(), {}, [&](const Shot& one) {
    return std::hypot(one.landing[0] - cup_spots[cup][0], one.landing[1] - cup_spots[cup][1]);
  });
  shot.aim = std::clamp(shot.aim + 0.2F * (1 - skill_) * rng_.normal(), -1.0F, 1.0F);
  shot.power = std::clamp(shot.power + 0.1F * (1 - skill_) * rng_.normal(), 0.0F, 1.0F);
  return shot;
}

Action Thrower::act(const State& state) {
  if (state.phase != Phase::aim) goal_.reset();
  if (whim_steps_ == 0 && rng_.chance(0.08 * (1 - skill_))) {
    whim_steps_ = rng_.between(1, rng_.chance(0.2) ? 40 : 6);
    for (bool& button : whim_) button = rng_.chance(0.25);
  }
  if (whim_steps_ > 0) {
    --whim_steps_;
    return whim_;
  }
  if (state.phase != Phase::aim) return {};
  if (!goal_) goal_ = choose(state);
  // A little over half of what a step moves them.
  constexpr float aim_slack = 0.037F;
  constexpr float power_slack = 0.024F;
  const float turn = goal_->aim - state.aim;
  const float charge = goal_->power - state.power;
  Action action = {(turn < -aim_slack), (turn > aim_slack), charge > power_slack,
                   charge < -power_slack};
  action[release] = action == Action();
  return action;
}

}  // namespace learned_pong
