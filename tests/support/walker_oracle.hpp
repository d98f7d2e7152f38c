// Box physics in ordinary code: the body goes one lattice step at a time, and stops before it
// would enter a solid. All lengths are whole steps.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

namespace neuralengine::testing {

struct WalkerOracle {
  using Triple = std::array<int, 3>;
  struct Solid {
    Triple min;
    Triple max;
  };

  int gravity = 0;
  int jump_speed = 0;
  int terminal_speed = 0;
  int walk_speed = 0;
  Triple half = {};
  Solid bounds = {};
  std::vector<Solid> solids = {};

  Triple at = {};
  int vy = 0;
  int grounded = 0;
  int climb = 0;

  /// What is within `clearance` of its feet does not count.
  [[nodiscard]] bool inside(const Triple& centre, const Solid& solid, int clearance = 0) const {
    for (std::size_t i = 0; i < 3; ++i) {
      const int low = centre[i] - half[i] + (i == 1 ? clearance : 0);
      if (centre[i] + half[i] <= solid.min[i] || low >= solid.max[i]) return false;
    }
    return true;
  }

  [[nodiscard]] bool blocked(const Triple& start, std::size_t axis, int direction,
                             int clearance) const {
    Triple next = at;
    next[axis] += direction;
    return next[axis] < bounds.min[axis] || next[axis] > bounds.max[axis] ||
           std::ranges::any_of(solids, [&](const Solid& solid) {
             return inside(next, solid, clearance) && !inside(start, solid, clearance);
           });
  }

  /// Returns whether it ends against something, going that way.
  bool slide(std::size_t axis, int distance, int clearance = 0) {
    const Triple start = at;
    const int direction = distance > 0 ? 1 : -1;
    for (int left = std::abs(distance); left > 0 && !blocked(start, axis, direction, clearance);
         --left)
      at[axis] += direction;
    return blocked(start, axis, direction, clearance);
  }

  /// With no room to stand on a stair, it does not walk at all.
  void walk(std::array<int, 2> by) {
    const Triple start = at;
    const int clearance = grounded * climb;
    slide(0, by[0], clearance);
    slide(2, by[1], clearance);
    int top = at[1];
    for (const Solid& solid : solids) {
      if (inside(at, solid) && !inside(at, solid, clearance))
        top = std::max(top, solid.max[1] + half[1]);
    }
    slide(1, top - at[1]);
    if (at[1] != top) at = start;
  }

  /// The world's x and z, for a camera that looks from each corner in turn.
  [[nodiscard]] std::array<int, 2> stride(int right, int forward, int camera) const {
    constexpr std::array<std::array<int, 2>, 4> corners = {{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};
    const auto [x, z] = corners[static_cast<std::size_t>(camera)];
    return {walk_speed * (right * z - forward * x), walk_speed * (-right * x - forward * z)};
  }

  void move(std::array<int, 2> by, bool jump) {
    vy = jump && grounded == 1 ? jump_speed : std::max(vy - gravity, -terminal_speed);
    walk(by);
    const bool stopped = slide(1, vy);
    grounded = stopped && vy <= 0 ? 1 : 0;
    if (stopped) vy = 0;
  }
};

/// A fraction of a line's length. After its value come ever smaller parts: for leaving out the
/// line's ends, and for moving it along y, x and z.
struct Entry {
  std::array<std::int64_t, 5> over;
  std::int64_t under;

  bool operator<(const Entry& other) const {
    for (std::size_t i = 0; i < over.size(); ++i) {
      if (over[i] * other.under != other.over[i] * under)
        return over[i] * other.under < other.over[i] * under;
    }
    return false;
  }
};

/// In 1024ths of the line, rounded down; nothing, if it passes through no solid.
inline std::optional<int> first_hit(const WalkerOracle::Triple& from,
                                    const WalkerOracle::Triple& to,
                                    const std::vector<WalkerOracle::Solid>& solids) {
  std::optional<int> first;
  for (const auto& [min, max] : solids) {
    Entry enters = {{0, 1}, 1};
    Entry leaves = {{1, -1}, 1};
    bool is_beside = false;
    for (std::size_t i = 0; i < 3 && !is_beside; ++i) {
      const int change = to[i] - from[i];
      is_beside = std::max(from[i], to[i]) < min[i] || std::min(from[i], to[i]) >= max[i];
      if (change == 0) continue;
      const auto reaches = [&](int face) {
        Entry entry = {{change > 0 ? face - from[i] : from[i] - face}, std::abs(change)};
        entry.over[i == 1 ? 2 : i == 0 ? 3 : 4] = change > 0 ? -1 : 1;
        return entry;
      };
      enters = std::max(enters, reaches(change > 0 ? min[i] : max[i]));
      leaves = std::min(leaves, reaches(change > 0 ? max[i] : min[i]));
    }
    if (!is_beside && enters < leaves)
      first =
          std::min(first.value_or(1024), static_cast<int>(1024 * enters.over[0] / enters.under));
  }
  return first;
}

/// So many 1024ths of the way, rounded toward the start.
inline WalkerOracle::Triple point_along(WalkerOracle::Triple from, const WalkerOracle::Triple& to,
                                        int share) {
  for (std::size_t i = 0; i < 3; ++i) from[i] += (to[i] - from[i]) * share / 1024;
  return from;
}

/// A camera that two buttons turn, once a press.
struct CameraOracle {
  int turn = 0;
  int left_was_down = 0;
  int right_was_down = 0;

  void step(int left, int right) {
    if (left > left_was_down) turn = (turn + 3) % 4;
    if (right > right_was_down) turn = (turn + 1) % 4;
    left_was_down = left;
    right_was_down = right;
  }
};

}  // namespace neuralengine::testing
