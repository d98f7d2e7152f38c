// Cup Pong in ordinary code, written from its rules.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace neuralengine::testing {

/// To the nearest whole number; halves go up.
inline int nearest(double value) { return static_cast<int>(std::floor(value + 0.5)); }

inline constexpr std::array<std::array<double, 2>, 6> spots = {
    {{21, 90}, {30, 90}, {39, 90}, {25.5, 82}, {34.5, 82}, {30, 74}}};

/// The published rules: the ball's path in floating point, until it is below the rims.
inline std::vector<std::array<double, 3>> ballistic_path(double aim, double power) {
  const double speed = 96 + 66 * power;
  const double level = speed * std::cos(0.95) / 60;
  std::vector<std::array<double, 3>> path = {{30, 6, 9}};
  for (double vz = speed * std::sin(0.95); path.back()[2] >= 8;) {
    vz -= 200.0 / 60;
    const auto [x, y, z] = path.back();
    path.push_back(
        {x + level * std::sin(0.35 * aim), y + level * std::cos(0.35 * aim), z + vz / 60});
  }
  return path;
}

struct CupPongOracle {
  std::array<int, 3> at = {108'000, 21'600, 32'400};
  std::array<int, 3> v = {};
  int aim = 0;
  int power = 100;
  int score = 0;
  int throws = 0;
  int phase = 0;
  int timer = 0;
  int sunk = 0;
  std::array<int, 6> cups = {1, 1, 1, 1, 1, 1};

  std::vector<int*> state() {
    std::vector<int*> values;
    for (std::array<int, 3>* triple : {&at, &v}) {
      for (int& value : *triple) values.push_back(&value);
    }
    values.insert(values.end(), {&aim, &power, &score, &throws, &phase, &timer, &sunk});
    for (int& cup : cups) values.push_back(&cup);
    return values;
  }

  void step(std::span<const float> controls) {
    const std::vector<int> held(controls.begin(), controls.end());
    if (held[5] == 1) {
      *this = {};
    } else if (phase == 0 && held[6] == 1) {
      const auto [best_aim, best_power] = pilots_shot();
      prepare(std::clamp(best_aim - aim, -7, 7), std::clamp(best_power - power, -3, 3),
              aim == best_aim && power == best_power);
    } else if (phase == 0) {
      prepare(7 * (held[1] - held[0]), 3 * (held[2] - held[3]), held[4] == 1);
    } else if (phase == 1) {
      fly();
    } else if (phase == 2 && --timer <= 0) {
      timer = 0;
      phase = score == 6 || throws == 30 ? 3 : 0;
      at = CupPongOracle().at;
      v = {};
    }
  }

  [[nodiscard]] std::array<int, 2> pilots_shot() const {
    static const auto shots = [] {
      std::array<std::array<int, 2>, 7> found = {};
      for (std::size_t i = 0; i < 6; ++i) {
        const auto [x, y] = spots[i];
        const auto miss = [&](int p) {
          return std::abs(ballistic_path(0, p / 200.0).back()[1] - 6 - std::hypot(x - 30, y - 6));
        };
        found[i] = {nearest(std::atan2(x - 30, y - 6) / 0.35 * 300), 0};
        for (int p = 0; p <= 200; ++p) found[i][1] = miss(p) < miss(found[i][1]) ? p : found[i][1];
      }
      found[6] = {0, 100};
      return found;
    }();
    return shots[static_cast<std::size_t>(std::ranges::find(cups, 1) - cups.begin())];
  }

  void prepare(int turn, int charge, bool release) {
    aim = std::clamp(aim + turn, -300, 300);
    power = std::clamp(power + charge, 0, 200);
    if (!release) return;
    const double speed = (96 + 0.33 * power) * 60;
    const double heading = 0.35 * std::abs(aim) / 300;
    const int level = nearest(speed * std::cos(0.95));
    v = {(aim < 0 ? -1 : 1) * nearest(level * nearest(2048 * std::sin(heading)) / 2048.0),
         level - nearest(level * nearest(2048 - 2048 * std::cos(heading)) / 2048.0),
         nearest(speed * std::sin(0.95))};
    throws = std::min(throws + 1, 30);
    phase = 1;
  }

  void fly() {
    v[2] = std::max(v[2] - 200, -9000);
    const std::array<int, 3> old = at;
    at = {std::clamp(at[0] + v[0], 0, 216'000), std::clamp(at[1] + v[1], 0, 360'000),
          std::clamp(at[2] + v[2], 5760, 216'000)};
    const bool on_table = at[0] == old[0] + v[0] && at[1] == old[1] + v[1];
    sunk = 0;
    if (on_table && old[2] >= 28'800 && at[2] < 28'800) meet_cups();
    if (sunk == 0 && on_table && at[2] > 5760) return;
    phase = 2;
    timer = 26;
  }

  void meet_cups() {
    const auto offset = [&](std::size_t cup, std::size_t axis) {
      return nearest(at[axis] / 225.0) - nearest(16 * spots[cup][axis]);
    };
    const auto squared = [&](std::size_t cup) {
      return cups[cup] == 0 ? INT32_MAX
                            : offset(cup, 0) * offset(cup, 0) + offset(cup, 1) * offset(cup, 1);
    };
    std::size_t cup = 0;
    for (std::size_t i = 1; i < 6; ++i) cup = squared(i) < squared(cup) ? i : cup;
    if (std::sqrt(squared(cup)) > 5.6 * 16) return;
    if (std::sqrt(squared(cup)) <= 3.3 * 16) {
      sunk = 1;
      cups[cup] = 0;
      score = std::min(score + 1, 6);
      return;
    }
    const int inverse = nearest(16'384 / std::sqrt(squared(cup) - squared(cup) % 32 + 16));
    std::array<int, 2> n = {};
    for (std::size_t i = 0; i < 2; ++i)
      n[i] = std::clamp(nearest(offset(cup, i) * inverse / 64.0), -255, 255);
    const int inward = std::clamp(-nearest((v[0] * n[0] + v[1] * n[1]) / 256.0), 0, 9000);
    for (std::size_t i = 0; i < 2; ++i) {
      const int reflected = v[i] + nearest(1.5 * nearest(inward * n[i] / 256.0));
      v[i] = std::clamp(nearest(reflected * 11 / 20.0) + nearest(900 * n[i] / 256.0), -6000, 6000);
      at[i] = nearest(3600 * spots[cup][i]) + 80 * n[i];
    }
    at[2] = 29'520;
    v[2] = std::abs(v[2]) / 2 + 540;
  }
};

}  // namespace neuralengine::testing
