// The two dials of inverse level design.
#pragma once

#include <algorithm>
#include <cmath>

#include "isles/level.hpp"

namespace isles {

/// The platforms and the start, `spread` times as far from the middle and `rise` times as high.
inline Level stretched_level(double spread, double rise) {
  const auto scaled = [](int length, double by) {
    return static_cast<int>(std::lround(length * by));
  };
  Level level;
  level.reach = std::max(level.reach, quarters * scaled(level.reach / quarters, 0.88 * spread));
  for (const int axis : {0, 2}) level.start[axis] = scaled(level.start[axis], spread);
  for (Platform& platform : level.platforms) {
    platform = {scaled(platform.x, spread), scaled(platform.z, spread),
                scaled(platform.height, rise), platform.half_side};
  }
  // The last is reached only from the one before, so that leap stays as it was.
  const Level plain;
  const Platform& third = level.platforms[2];
  Platform& last = level.platforms[3];
  last.x = third.x + plain.platforms[3].x - plain.platforms[2].x;
  last.height = third.height + plain.platforms[3].height - plain.platforms[2].height;
  return level;
}

}  // namespace isles
