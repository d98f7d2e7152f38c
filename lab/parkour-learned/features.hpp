// What a model is given, and what it gives.
#pragma once

#include <span>

#include "world.hpp"

namespace learned_parkour {

/// 27 voxel types / 4, with x outermost; the offset in the cell; the speed over 6, 10 and 6;
/// grounded; and the keys.
using Features = std::array<float, 39>;
/// The move, the next speed, and the next grounded.
using Outcome = std::array<float, 7>;

enum Feature : std::uint8_t {
  first_offset = 27,
  first_speed = 30,
  is_grounded = 33,
  first_key = 34
};
constexpr Vector speed_scale = {6, 10, 6};

/// The 3 x 3 x 3 voxels about the player, and the rest of what a step depends on.
struct Observation {
  std::array<Voxel, 27> voxels;
  Vector offset;
  Vector speed;
  bool grounded;
  Keys keys;
};

inline Observation observe(const Player& player, const Keys& keys, const Map& map) {
  Observation seen;
  Cell cell;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    cell[axis] = floor_of(player.at[axis]);
    seen.offset[axis] = player.at[axis] - static_cast<float>(cell[axis]);
  }
  const Voxel* const middle = map.around(cell);
  for (int i = 0; i < 9; ++i)
    std::copy_n(middle + (i / 3 - 1) * Map::x_stride + (i % 3 - 1) * Map::y_stride, 3,
                &seen.voxels[3 * i]);
  seen.speed = player.speed;
  seen.grounded = player.grounded;
  seen.keys = keys;
  return seen;
}

/// The one packing of features, for recorded rows and for play.
inline Features pack(const Observation& seen) {
  Features features;
  for (std::size_t i = 0; i < seen.voxels.size(); ++i)
    features[i] = static_cast<float>(seen.voxels[i]) / 4;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    features[first_offset + axis] = seen.offset[axis];
    features[first_speed + axis] = seen.speed[axis] / speed_scale[axis];
  }
  features[is_grounded] = seen.grounded ? 1 : 0;
  for (std::size_t i = 0; i < seen.keys.size(); ++i) features[first_key + i] = seen.keys[i] ? 1 : 0;
  return features;
}

inline Outcome outcome_of(const Player& before, const Player& after) {
  return {after.at[0] - before.at[0],
          after.at[1] - before.at[1],
          after.at[2] - before.at[2],
          after.speed[0],
          after.speed[1],
          after.speed[2],
          after.grounded ? 1.0F : 0.0F};
}

}  // namespace learned_parkour
