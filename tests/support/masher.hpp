// Seeded random play.
#pragma once

#include "neuralengine/neuralengine.hpp"
#include "support/dice.hpp"

namespace neuralengine::testing {

inline float random_value(const Input& input, Dice& dice) {
  const int steps = static_cast<int>((input.max - input.min) / input.step);
  const int step = dice.one_in(8) ? dice.between(0, 1) * steps : dice.between(0, steps);
  return static_cast<float>(input.min + step * input.step);
}

/// Holds each control for a while; reset is rare, so that games get somewhere.
class Masher {
 public:
  Masher(const Cartridge& game, std::uint64_t seed)
      : declared_(game.controls()), dice_(seed), held_(declared_.size()) {}

  std::span<const float> next() {
    if (dice_.one_in(400)) calm_ = !calm_;
    for (std::size_t i = 0; i < held_.size(); ++i) {
      const std::string& name = declared_[i].name;
      if (name == "reset") {
        held_[i] = dice_.one_in(1500) ? 1 : 0;
      } else if (calm_) {
        held_[i] = name == "autopilot" ? 1 : 0;
      } else if (dice_.one_in(held_[i] == 0 ? 20 : 8)) {
        held_[i] = held_[i] == 0 ? random_value(declared_[i], dice_) : 0;
      }
    }
    return held_;
  }

 private:
  std::span<const Input> declared_;
  Dice dice_;
  std::vector<float> held_;
  bool calm_ = false;
};

}  // namespace neuralengine::testing
