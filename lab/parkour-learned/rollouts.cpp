#include "rollouts.hpp"

#include "common/nearest.hpp"

#include "recording.hpp"

namespace learned_parkour {
namespace {

constexpr double parts = 14'400;  // of a voxel, in the cartridge

/// Whether it still overlaps, wherever it is moved by a twentieth of a voxel.
bool is_embedded(const Vector& at, const Map& map) {
  if (!map.overlaps(at)) return false;
  for (int i = 0; i < 27; ++i) {
    const auto nudge = [](int digit) { return 0.05F * static_cast<float>(digit % 3 - 1); };
    if (!map.overlaps({at[0] + nudge(i), at[1] + nudge(i / 3), at[2] + nudge(i / 9)})) return false;
  }
  return true;
}

}  // namespace

Maps Maps::published(const Style& style) {
  return {first_bench_map, [style](std::uint32_t seed) { return Map::published(seed, style); }};
}

Maps Maps::cartridge() { return {first_bench_map / 2, Map::of_cartridge}; }

Physics teacher_physics() {
  return [](Player& player, const Keys& keys, const Map& map, std::uint32_t) {
    step_teacher(player, keys, map);
  };
}

Physics trained_physics(const neuralengine::learning::Predictor& model) {
  return [&model](Player& player, const Keys& keys, const Map& map, std::uint32_t) {
    step_trained(player, keys, map, model);
  };
}

Drift measure_rollouts(const Physics& physics, const Maps& maps, int episodes, int patience) {
  Drift drift = {.by_step = std::vector<double>(rollout_steps)};
  std::vector<int> counts(rollout_steps);
  double steps = 0;
  for (int episode = 0; episode < episodes; ++episode) {
    const std::uint32_t seed = maps.first_seed + episode;
    const Map map = maps.make(seed);
    RandomKeys random(seed, patience);
    Player teacher;
    Player other;
    for (int step = 0; step < rollout_steps; ++step) {
      const Keys keys = random.next();
      step_teacher(teacher, keys, map);
      physics(other, keys, map, seed);
      if (teacher.at[1] < lowest || other.at[1] < lowest) break;
      const double error = std::hypot(teacher.at[0] - other.at[0], teacher.at[1] - other.at[1],
                                      teacher.at[2] - other.at[2]);
      ++steps;
      ++counts[step];
      drift.agreement += teacher.grounded == other.grounded ? 100 : 0;
      drift.tunnelling += !other.grounded && map.overlaps(other.at) ? 100 : 0;
      drift.embedded += is_embedded(other.at, map) && !map.overlaps(teacher.at) ? 100 : 0;
      drift.position_error += error;
      drift.by_step[step] += error;
    }
  }
  for (double* total :
       {&drift.agreement, &drift.tunnelling, &drift.embedded, &drift.position_error})
    *total /= std::max(steps, 1.0);
  for (int step = 0; step < rollout_steps; ++step) drift.by_step[step] /= std::max(counts[step], 1);
  return drift;
}

double measure_creep(const Physics& physics, const Maps& maps) {
  constexpr int count = 50;
  double total = 0;
  for (std::uint32_t seed = maps.first_seed; seed < maps.first_seed + count; ++seed) {
    const Map map = maps.make(seed);
    Player player;
    const auto hold = [&](const Keys& keys, int steps) {
      for (int step = 0; step < steps; ++step) physics(player, keys, map, seed);
      return player.at;
    };
    hold(RandomKeys(seed).next(), 15);
    const Vector stopped = hold({}, 120);
    const Vector later = hold({}, 3600);
    total += std::hypot(later[0] - stopped[0], later[2] - stopped[2]);
  }
  return total / count;
}

PlayerValues values_of(const Player& player) {
  PlayerValues values = {};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    values[axis] = player.at[axis] * parts;
    values[3 + axis] = player.speed[axis] * parts * tick;
  }
  values[6] = player.grounded ? 1 : 0;
  return values;
}

Player player_of(const PlayerValues& values) {
  Player player = {.grounded = values[6] == 1};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    player.at[axis] = static_cast<float>(values[axis] / parts);
    player.speed[axis] = static_cast<float>(values[3 + axis] / parts / tick);
  }
  return player;
}

ExactPhysics::Ending ExactPhysics::step(Player& player, const Keys& keys, std::uint32_t seed) {
  lab::set_nearest(engine_, values_of(player));
  engine_.set_state("seed", static_cast<float>(seed));
  std::array<float, 6> controls = {};
  std::ranges::copy(keys, controls.begin());
  engine_.step(controls);
  PlayerValues after;
  std::copy_n(engine_.state().begin(), after.size(), after.begin());
  player = player_of(after);
  return *engine_.readout("fell") == 1     ? Ending::fell
         : *engine_.readout("scored") == 1 ? Ending::arrived
                                           : Ending::none;
}

}  // namespace learned_parkour
