// Box physics in ordinary code: the body goes one lattice step at a time, and stops before it
// would enter a solid. All lengths are whole steps.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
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

  [[nodiscard]] bool inside(const Triple& centre, const Solid& solid) const {
    for (std::size_t i = 0; i < 3; ++i) {
      if (centre[i] + half[i] <= solid.min[i] || centre[i] - half[i] >= solid.max[i]) return false;
    }
    return true;
  }

  [[nodiscard]] bool blocked(const Triple& start, std::size_t axis, int direction) const {
    Triple next = at;
    next[axis] += direction;
    return next[axis] < bounds.min[axis] || next[axis] > bounds.max[axis] ||
           std::ranges::any_of(solids, [&](const Solid& solid) {
             return inside(next, solid) && !inside(start, solid);
           });
  }

  /// Returns whether it ends against something, going that way.
  bool slide(std::size_t axis, int distance) {
    const Triple start = at;
    const int direction = distance > 0 ? 1 : -1;
    for (int left = std::abs(distance); left > 0 && !blocked(start, axis, direction); --left)
      at[axis] += direction;
    return blocked(start, axis, direction);
  }

  /// The world's x and z, for a camera that looks from each corner in turn.
  [[nodiscard]] std::array<int, 2> stride(int right, int forward, int camera) const {
    constexpr std::array<std::array<int, 2>, 4> corners = {{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};
    const auto [x, z] = corners[static_cast<std::size_t>(camera)];
    return {walk_speed * (right * z - forward * x), walk_speed * (-right * x - forward * z)};
  }

  void move(std::array<int, 2> by, bool jump) {
    vy = jump && grounded == 1 ? jump_speed : std::max(vy - gravity, -terminal_speed);
    slide(0, by[0]);
    slide(2, by[1]);
    const bool stopped = slide(1, vy);
    grounded = stopped && vy <= 0 ? 1 : 0;
    if (stopped) vy = 0;
  }
};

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
