// What a model is taught in its own rollouts: the teacher's step, made to forgive small errors.
#pragma once

#include <optional>

#include "features.hpp"

namespace learned_parkour {

/// How far a model is taught to keep from voxels, so that its errors stay outside them.
struct Clearance {
  float wall;
  float floor;
  float ceiling;
};

/// The teacher would hold a player who has strayed into a voxel there for ever; this leads it out.
/// The teacher would drop one who is a hundredth of a voxel too high; this lands it at once.
/// Nothing, if the player is too deep in.
std::optional<Outcome> forgiving_label(const Player& player, const Keys& keys, const Map& map,
                                       const Clearance& clearance);

}  // namespace learned_parkour
