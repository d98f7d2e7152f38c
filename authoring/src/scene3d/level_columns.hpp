// A level as boxes: for drawing, for lines of sight, and for a body that moves.
#pragma once

#include <vector>

#include "neuralengine/authoring/level.hpp"

namespace neuralengine::detail {

struct LevelColumn {
  Box box;
  const LevelCell* cell;
};

/// Neighbouring cells with one character share their boxes.
std::vector<LevelColumn> columns_of(const Level& level);
/// The same space in fewer boxes, since what it looks like does not matter.
std::vector<Box> solids_of(const Level& level);
/// The solids of the cells that a box could reach by going so far along x and z, and whether each
/// is there. They are looked up as the game runs.
std::vector<std::pair<Box, Bit>> columns_near(const Level& level, const Box& box, double reach_x,
                                              double reach_z);

}  // namespace neuralengine::detail
