#include "neuralengine/policy.hpp"

#include <algorithm>

namespace neuralengine {
namespace {

constexpr double chance_to_change = 1.0 / 8;

}  // namespace

void engage_pilots(Worlds& worlds) {
  const Cartridge& game = worlds.cartridge();
  for (std::uint32_t i = 0; i < game.controls().size(); ++i) {
    if (game.manifest().controls[i].role == ControlRole::pilot)
      std::ranges::fill(worlds.control({i}), game.controls()[i].nearest(1));
  }
}

RandomPolicy::RandomPolicy(Worlds& worlds, std::uint64_t seed, std::uint64_t first_world)
    : worlds_(worlds) {
  streams_.reserve(worlds.size());
  for (std::size_t i = 0; i < worlds.size(); ++i)
    streams_.push_back({SplitMix64::scrambled(SplitMix64::scrambled(seed) + first_world + i)});
}

void RandomPolicy::choose() {
  constexpr double chance_to_press = 1.0 / 20;
  const Cartridge& game = worlds_.cartridge();
  for (std::uint32_t i = 0; i < game.controls().size(); ++i) {
    if (game.manifest().controls[i].role != ControlRole::action) continue;
    const Input& control = game.controls()[i];
    const std::span<float> column = worlds_.control({i});
    for (std::size_t world = 0; world < column.size(); ++world) {
      const bool is_up = control.is_button() && column[world] == 0;
      if (uniform(world) >= (is_up ? chance_to_press : chance_to_change)) continue;
      column[world] = control.is_button() ? 1 - column[world] : any_value(control, world);
    }
  }
}

void RandomPolicy::choose(const GameTask& task, std::span<std::int64_t> actions) {
  for (std::size_t world = 0; world < std::min(actions.size(), streams_.size()); ++world) {
    if (task.ticks_per_step > 1 || uniform(world) < chance_to_change)
      actions[world] = static_cast<std::int64_t>(streams_[world].next() % task.actions.size());
  }
}

float RandomPolicy::any_value(const Input& input, std::size_t world) {
  const double low = (input.is_bounded() ? input.min : -1) - input.step / 2;
  const double high = (input.is_bounded() ? input.max : 1) + input.step / 2;
  return input.nearest(low + uniform(world) * (high - low));
}

double RandomPolicy::uniform(std::size_t world) {
  return static_cast<double>(streams_[world].next() >> 11U) * 0x1p-53;
}

}  // namespace neuralengine
