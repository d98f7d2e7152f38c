// What Cup Pong's rules and picture share. On the table x runs across (0..60), y away (0..100) and
// z up.
#pragma once

#include <array>
#include <cmath>
#include <neuralengine/authoring.hpp>
#include <vector>

namespace cup_pong {

using namespace neuralengine;

/// The ball's lengths are in these parts of a table unit, and its speeds in those each tick.
constexpr int unit = 3600;
constexpr int ticks = 60;  // a second
constexpr int full_aim = 300;
constexpr int full_power = 200;
constexpr int most_throws = 30;

struct Spot {
  double x;
  double y;
};

constexpr Spot origin = {30, 6};
constexpr double origin_height = 9;
constexpr double rim_height = 8;
constexpr double gravity = 200;
constexpr double elevation = 0.95;
constexpr std::array<Spot, 6> cup_spots = {
    {{21, 90}, {30, 90}, {39, 90}, {25.5, 82}, {34.5, 82}, {30, 74}}};

inline double heading_of(double aim) { return 0.35 * aim / full_aim; }
inline double speed_of(double power) { return 96 + 66 * power / full_power; }

/// How far a throw has gone, in table units, at the end of the tick in which it falls through the
/// rims.
inline double carry_of(double power) {
  double z = origin_height;
  double flown = 0;
  for (double vz = speed_of(power) * std::sin(elevation); z >= rim_height; z += vz / ticks) {
    vz -= gravity / ticks;
    flown += speed_of(power) * std::cos(elevation) / ticks;
  }
  return flown;
}

enum class Phase { aim, flight, result, over };

struct World {
  explicit World(ReLUBuilder& game);

  StateVec2 at;  // on the table
  State z;
  StateVec2 speed;
  State vz;
  State aim;
  State power;
  State score;
  State throws;
  State phase;
  State timer;
  Flag sunk;  // by the latest throw
  std::vector<Flag> cups;
};

void add_rules(ReLUBuilder& game, const World& world);
void add_task(ReLUBuilder& game, const World& world);
void add_picture(ReLUBuilder& game, const World& world);

}  // namespace cup_pong
