// Voxel parkour in ordinary code, on a real grid of voxels. With int it is the fixed-point teacher,
// and with double the published floating-point rules. Lengths are in 1/14,400 of a voxel.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

namespace neuralengine::testing {

struct VoxelMap {
  std::array<std::array<std::array<bool, 16>, 16>, 16> cells = {};
  std::array<int, 3> goal = {};

  explicit VoxelMap(int seed) {
    const auto draw = [&](int count, int base) {
      seed = (75 * seed + 74) % 65'537;
      std::vector<int> values;
      for (int rest = seed; std::ssize(values) < count; rest /= base)
        values.insert(values.begin(), rest % base);
      return values;
    };
    draw(1, 2);
    draw(1, 2);
    const std::vector<int> sizes = draw(8, 3);
    const std::vector<int> rises = draw(8, 3);
    const std::vector<int> choices = draw(7, 4);
    std::array<int, 3> at = {2, 2, 2};
    lay(at, 4);
    int last_rise = 0;
    for (std::size_t i = 0; i < 8; ++i) {
      const bool first_leg = i < 4;
      const std::size_t main_axis = first_leg == (choices[6] < 2) ? 0 : 2;
      at[main_axis] +=
          i == 0 || i == 7 || choices[first_leg ? 0 : 1] == static_cast<int>(i % 4) ? 3 : 2;
      at[2 - main_axis] += (first_leg == (i % 2 == 0) ? 1 : -1) * (2 + choices[2 + i / 2] / 2);
      const int rise = rises[i] - 1;
      last_rise = i == 3 || i == 4 || rise == last_rise || at[1] + rise < 1 ? 0 : rise;
      at[1] += last_rise;
      lay(at, 3 + sizes[i]);
    }
    goal = at;
  }

  void lay(const std::array<int, 3>& middle, int size) {
    for (int i = 0; i < size * size; ++i) {
      cells.at(middle[0] - size / 2 + i / size).at(middle[1]).at(middle[2] - size / 2 + i % size) =
          true;
    }
  }

  [[nodiscard]] bool solid(int x, int y, int z) const {
    if (x < 0 || x > 15 || z < 0 || z > 15) return true;
    return y >= 0 && y < 16 && cells[x][y][z];
  }
};

template <class Number>
struct ParkourTeacher {
  using Triple = std::array<Number, 3>;
  static constexpr Triple start = {36'000, 56'160, 36'000};

  Triple at = start;
  Triple speed = {};
  int grounded = 0;
  int seed = 0;
  int score = 0;

  std::vector<int*> state() {
    std::vector<int*> values;
    for (Triple* triple : {&at, &speed}) {
      for (int& value : *triple) values.push_back(&value);
    }
    values.insert(values.end(), {&grounded, &seed, &score});
    return values;
  }

  template <class Test>
  [[nodiscard]] bool touches(const Test& test) const {
    const auto first = [&](std::size_t i) {
      return static_cast<int>(std::floor((at[i] - (i == 1 ? 12'960 : 4320)) / 14'400.0));
    };
    const auto last = [&](std::size_t i) {
      return std::ceil((at[i] + (i == 1 ? 12'960 : 4320)) / 14'400.0);
    };
    for (int x = first(0); x < last(0); ++x) {
      for (int y = first(1); y < last(1); ++y) {
        for (int z = first(2); z < last(2); ++z) {
          if (test(x, y, z)) return true;
        }
      }
    }
    return false;
  }

  [[nodiscard]] bool is_inside(const VoxelMap& map) const {
    return touches([&](int x, int y, int z) { return map.solid(x, y, z); });
  }

  void step(std::span<const float> keys) { step(keys, VoxelMap(seed)); }

  void step(std::span<const float> keys, const VoxelMap& map) {
    for (const std::size_t axis : {0, 2}) {
      const auto push = static_cast<Number>(axis == 0 ? keys[3] - keys[2] : keys[1] - keys[0]);
      speed[axis] = std::clamp<Number>((speed[axis] + 140 * push) * 4 / 5, -1440, 1440);
    }
    speed[1] = std::max<Number>((keys[4] == 1 && grounded == 1 ? 2400 : speed[1]) - 120, -8640);
    grounded = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Number old = std::exchange(at[axis], at[axis] + speed[axis]);
      if (!is_inside(map)) continue;
      if (axis == 1 && speed[1] < 0) grounded = 1;
      at[axis] = old;
      speed[axis] = 0;
    }
    at[1] = std::min<Number>(at[1], 16 * 14'400);
    const bool arrived = grounded == 1 && touches([&](int x, int y, int z) {
                           return std::array{x, y - 1, z} == map.goal;
                         });
    if (arrived) *this = {.seed = (seed + 1) % 65'536, .score = std::min(score + 1, 999)};
    if (at[1] < -4 * 14'400) *this = {.seed = seed, .score = score};
    if (keys[5] == 1) *this = {};
  }
};

}  // namespace neuralengine::testing
