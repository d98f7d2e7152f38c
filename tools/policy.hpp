// Plays a batch of worlds, at random or by the game's pilot. A world's play follows from the seed
// and its own number alone, so it is the same however the worlds are grouped.
#pragma once

#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::tools {

class Policy {
 public:
  Policy(Worlds& worlds, bool is_pilot, std::uint64_t seed, std::uint64_t first_world)
      : worlds_(worlds), is_pilot_(is_pilot) {
    streams_.reserve(worlds.size());
    for (std::size_t i = 0; i < worlds.size(); ++i)
      streams_.push_back(scrambled(scrambled(seed) + first_world + i));
  }

  /// Any of a state's values, anew for each world.
  GivenState draw(StateHandle state, std::size_t world) {
    return {state, any_value(worlds_.cartridge().states()[state.index], world)};
  }

  /// Sets the controls of the next tick. Random play leaves the reset and the pilot alone.
  void choose() {
    const std::span<const Input> controls = worlds_.cartridge().controls();
    for (std::uint32_t i = 0; i < controls.size(); ++i) {
      const Input& control = controls[i];
      const std::span<float> column = worlds_.control(ControlHandle{i});
      if (is_pilot_ && control.name == "autopilot") std::ranges::fill(column, control.nearest(1));
      if (is_pilot_ || control.name == "autopilot" || control.name == "reset") continue;
      for (std::size_t world = 0; world < column.size(); ++world) {
        if (uniform(world) >=
            (control.is_button() && column[world] == 0 ? chance_to_press : chance_to_change))
          continue;
        column[world] = control.is_button() ? 1 - column[world] : any_value(control, world);
      }
    }
  }

 private:
  static constexpr double chance_to_press = 1.0 / 20;
  static constexpr double chance_to_change = 1.0 / 8;

  /// SplitMix64: the standard's generators are too large to have one for each world.
  static std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EBU;
    return bits ^ (bits >> 31U);
  }

  double uniform(std::size_t world) {
    return static_cast<double>(scrambled(streams_[world] += 0x9E37'79B9'7F4A'7C15U) >> 11U) *
           0x1p-53;
  }

  /// From -1 to 1, if it is unbounded.
  float any_value(const Input& input, std::size_t world) {
    const double low = (input.is_bounded() ? input.min : -1) - input.step / 2;
    const double high = (input.is_bounded() ? input.max : 1) + input.step / 2;
    return input.nearest(low + uniform(world) * (high - low));
  }

  Worlds& worlds_;
  bool is_pilot_;
  std::vector<std::uint64_t> streams_;
};

}  // namespace neuralengine::tools
