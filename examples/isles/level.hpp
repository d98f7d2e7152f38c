// Neural Isles as plain data. Lengths are in quarter units, times in ticks, and y is up.
#pragma once

#include <array>

namespace isles {

constexpr int quarters = 4;  // to a unit of the scene

/// A pillar that stands on the ground, with a crystal above its middle.
struct Platform {
  int x;
  int z;
  int height;
  int half_side;
};

struct Level {
  int gravity = 2;
  int jump_speed = 26;
  int terminal_speed = 24;
  int walk_speed = 3;

  int reach = 200;  // of the player's centre, along x and z
  int ceiling = 640;
  std::array<int, 3> player_half = {8, 20, 8};
  std::array<int, 3> start = {-100, 20, 140};

  int crystal_height = 48;  // of its centre, above its platform
  int crystal_half = 20;
  /// In the order in which the pilot visits them. The last is too high to reach from the ground.
  std::array<Platform, 4> platforms = {
      {{100, 120, 48, 36}, {130, -60, 96, 36}, {-24, -136, 144, 34}, {-128, -136, 224, 34}}};
};

}  // namespace isles
