#include "labels.hpp"

namespace learned_parkour {
namespace {

constexpr float hair = 1e-4F;  // more than a position's rounding error

/// The nearest place where the player is clear of every voxel, if there is one close by.
std::optional<Vector> nearest_clear(const Vector& at, const Map& map, const Clearance& clearance) {
  const auto [wall, floor, ceiling] = clearance;
  const Vector half = {half_size[0] + wall, half_size[1] + (ceiling + floor) / 2,
                       half_size[2] + wall};
  const float lift = (ceiling - floor) / 2;
  const auto is_clear = [&](const Vector& place) {
    return !map.overlaps({place[0], place[1] + lift, place[2]}, half);
  };
  if (is_clear(at)) return at;
  std::optional<Vector> nearest;
  float shortest = 0.6F;
  for (int way = 1; way < 27; ++way) {
    Vector moved = at;
    float length = 0;
    for (int axis = 0, digits = way; axis < 3; ++axis, digits /= 3) {
      if (digits % 3 == 0) continue;
      const float sign = digits % 3 == 1 ? 1 : -1;
      const float face = sign * (at[axis] + (axis == 1 ? lift : 0)) - half[axis];
      const float push = std::ceil(face) - face + hair;
      moved[axis] += sign * push;
      // One who has just missed a ledge is put on it, sooner than left to scrape down its side.
      length += axis == 1 && sign > 0 && push < 0.25F ? 0.3F * push : push;
    }
    if (length >= shortest || !is_clear(moved)) continue;
    shortest = length;
    nearest = moved;
  }
  return nearest;
}

}  // namespace

std::optional<Outcome> forgiving_label(const Player& player, const Keys& keys, const Map& map,
                                       const Clearance& clearance) {
  const std::optional<Vector> start =
      map.overlaps(player.at) ? nearest_clear(player.at, map, clearance) : player.at;
  if (!start) return std::nullopt;
  Player next = {*start, player.speed, player.grounded};
  step_teacher(next, keys, map);

  // A floor that is among the 27 voxels at all is within a tenth of a voxel of the feet.
  const float standing = std::floor((*start)[1]) + half_size[1];
  if (next.speed[1] <= 0 && (*start)[1] >= standing - hair &&
      map.overlaps({next.at[0], standing - 0.01F, next.at[2]})) {
    next.at[1] = standing + clearance.floor + hair;
    next.speed[1] = 0;
    next.grounded = true;
  }

  const Vector clear = nearest_clear(next.at, map, clearance).value_or(next.at);
  for (const std::size_t axis : {0, 2}) {
    if (clear[axis] == next.at[axis]) continue;
    // A wall takes speed away as it takes the move, without a leap that a ReLU could not follow.
    float& speed = next.speed[axis];
    speed = std::clamp((clear[axis] - player.at[axis]) / tick, std::min(speed, 0.0F),
                       std::max(speed, 0.0F));
  }
  next.at = clear;
  return outcome_of(player, next);
}

}  // namespace learned_parkour
