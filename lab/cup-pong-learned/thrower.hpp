// A seeded, scripted player. It looks up a cup in a 41 x 41 table of where throws land.
#pragma once

#include <neuralengine/learning/rng.hpp>
#include <optional>

#include "table.hpp"

namespace learned_pong {

struct Shot {
  float aim;
  float power;
  std::array<float, 2> landing;
};

std::span<const Shot> shot_table();

class Thrower {
 public:
  /// At a skill of 1 it steers to the table's best shot, and throws. With less it aims off, waits,
  /// and presses what it should not.
  Thrower(std::uint64_t seed, float skill) : rng_(seed), skill_(skill) {}

  Action act(const State& state);

 private:
  Shot choose(const State& state);

  neuralengine::learning::Rng rng_;
  float skill_;
  std::optional<Shot> goal_;
  Action whim_ = {};
  int whim_steps_ = 0;
};

}  // namespace learned_pong
