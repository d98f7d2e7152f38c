// What the parts of voxel parkour share. y is up, and forward is -z.
#pragma once

#include <array>
#include <neuralengine/authoring.hpp>

namespace parkour {

using namespace neuralengine;

constexpr int grid_size = 16;
/// The player's lengths are in these parts of a voxel. With ticks of 1/60 s, every constant is
/// whole.
constexpr int voxel = 14'400;
constexpr int half_width = voxel * 3 / 10;
constexpr int half_height = voxel * 9 / 10;

/// In voxels.
struct Map {
  std::array<Box, 9> platforms;
  Box goal;  // the middle voxel of the last platform
};

Map map_of(const Signal& seed);

struct World {
  explicit World(ReLUBuilder& game);

  State x, y, z;     // the player's centre
  State vx, vy, vz;  // each tick
  Flag grounded;
  State seed;
  State score;

  [[nodiscard]] Point3 centre() const { return {x, y, z}; }
};

void add_rules(ReLUBuilder& game, const World& world);
void add_task(ReLUBuilder& game, const World& world);
void add_picture(ReLUBuilder& game, const World& world);

}  // namespace parkour
