#include "practice.hpp"

#include "recording.hpp"

namespace learned_parkour {
namespace {

using namespace neuralengine::learning;

Map practice_map(Rng& rng) {
  const std::uint32_t seed = first_practice_map + rng.below(practice_maps);
  if (rng.chance(0.15)) return Map::numbered(seed);
  // These two have the most edges, and are learnt last.
  constexpr std::array hardest = {Shape::single, Shape::steps};
  const Shape shape = rng.chance(0.35) ? rng.one_of(hardest) : rng.one_of(all_shapes);
  return Map::published(seed, {.shape = shape});
}

/// Below every voxel, or flung away by a model that is still poor.
bool is_lost(const Player& player) {
  return player.at[1] < -1 || std::abs(player.speed[0]) + std::abs(player.speed[2]) > 8 ||
         std::abs(player.speed[1]) > 25;
}

/// What went wrong is rare, and counts for most. Walls, landings and ledges come next.
int copies_of(const Player& player, const Map& map, Rng& rng) {
  const auto [x, y, z] = player.at;
  if (map.overlaps({x, y + (player.grounded ? 0.02F : 0), z})) return 5;
  const bool is_by_wall = map.overlaps({x, y + 0.02F, z}, {0.4F, half_size[1], 0.4F});
  const bool is_at_edge = player.grounded
                              ? map.at({floor_of(x), floor_of(y) - 1, floor_of(z)}) == Voxel::empty
                              : map.overlaps({x, y - 0.1F, z});
  return is_by_wall || is_at_edge ? 1 : rng.below(2);
}

}  // namespace

Practice::Practice(const Dataset& recorded, int size, const Clearance& clearance, Rng& rng)
    : clearance_(clearance),
      samples_{Matrix(size, recorded.inputs().columns()),
               Matrix(size, recorded.targets().columns())} {
  for (int row = 0; row < size; ++row) {
    const int drawn = rng.below(recorded.size());
    Features features;
    Outcome outcome;
    std::ranges::copy(recorded.inputs().row(drawn), features.begin());
    std::ranges::copy(recorded.targets().row(drawn), outcome.begin());
    put(row, features, outcome, rng);
  }
}

void Practice::put(int row, const Features& features, const Outcome& outcome, Rng& rng) {
  // The smallest input is the hardest to tell from none, so it comes twice as often.
  constexpr std::array<float, 4> types = {0.25F, 0.25F, 0.5F, 0.75F};
  const std::span<float> inputs = samples_.inputs.row(row);
  std::ranges::copy(features, inputs.begin());
  // Types drawn one by one would seldom give a whole floor of goal voxels.
  const bool is_uniform = rng.chance(0.5);
  const float common = rng.one_of(types);
  for (float& voxel : inputs.first(first_offset)) {
    if (voxel != 0) voxel = is_uniform ? common : rng.one_of(types);
  }
  std::ranges::copy(outcome, samples_.targets.row(row).begin());
}

int Practice::play_episode(const Physics& physics, const Map& map, Rng& rng) {
  const int patience = rng.chance(0.25) ? human_patience : 1;
  RandomKeys random(rng.next(), patience);
  Player player;
  int samples = 0;
  for (int step = 0; step < rollout_steps && !is_lost(player); ++step) {
    const Keys keys = random.next();
    if (const int copies = copies_of(player, map, rng); copies > 0) {
      const std::optional<Outcome> label = forgiving_label(player, keys, map, clearance_);
      if (!label) break;
      const Features features = pack(observe(player, keys, map));
      for (int i = 0; i < copies; ++i)
        put(rng.below(samples_.inputs.rows()), features, *label, rng);
      samples += copies;
    }
    physics(player, keys, map, 0);
  }
  return samples;
}

void Practice::play(const Physics& physics, int samples, Rng& rng) {
  while (samples > 0) {
    const Map map = practice_map(rng);
    // The teacher goes where a poor model would not.
    samples -= play_episode(rng.chance(0.125) ? teacher_physics() : physics, map, rng);
  }
}

Practice::Batch Practice::batch(int count, Rng& rng) const {
  // Samples were put at random, so a run of them is a fair draw, and is quick to read.
  const int first = rng.below(samples_.inputs.rows() - count + 1);
  const auto run_of = [&](const Matrix& all) {
    return Matrix::of(count, all.columns(),
                      all.values().subspan(first * all.columns(), count * all.columns()));
  };
  return {run_of(samples_.inputs), run_of(samples_.targets)};
}

}  // namespace learned_parkour
