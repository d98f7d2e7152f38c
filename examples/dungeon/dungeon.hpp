// What the dungeon's rules, task and picture share.
#pragma once

#include <neuralengine/authoring.hpp>
#include <vector>

#include "plan.hpp"

namespace dungeon {
using namespace neuralengine;

inline constexpr int turn = 1024;
inline constexpr int full_health = 100;
inline constexpr int reload_ticks = 20;
inline constexpr double door_height = 1.25;

/// How one kind of enemy fights.
struct Kind {
  double pace;   // times a quarter of a cell, each tick
  double keeps;  // It comes no nearer.
  double reach;  // It attacks from so far.
  int wind_up;   // the ticks from the start of an attack to its blow
  int period;    // and to the next attack
};

inline constexpr Kind ghoul = {1.0 / 8, 0.75, 1, 20, 48};
inline constexpr Kind warlock = {1.0 / 16, 3, 7, 24, 96};

struct Enemy {
  const Kind& kind;
  Body body;
  State health;
  State attack;  // ticks into its attack, or 0
  State flinch;
  Flag sees;
  Flag awake;

  [[nodiscard]] Bit winds_up() const { return attack > 0 && attack <= kind.wind_up; }
};

struct World {
  Body hero;
  State heading, pitch, eye_height;
  State health, score, reload, hurt, clock, pace, waypoint;
  Flag won, shows_map;
  StateArray taken;   // for each item
  StateArray raised;  // for each door
  StateVec3 fireball, fireball_speed;
  State fireball_life;
  StateVec3 spark;
  std::vector<Enemy> enemies = {};

  [[nodiscard]] Bit is_playing() const { return health > 0 && !won; }
  [[nodiscard]] Point3 eye() const { return {hero.x, eye_height, hero.z}; }
  [[nodiscard]] Bit is_near(const Spot& spot, double reach) const {
    return abs(hero.x - spot.x) < reach && abs(hero.z - spot.z) < reach;
  }
  [[nodiscard]] Bit can_open(const Door& door) const {
    return door.key < 0 ? Bit(true) : taken[door.key] == 1;
  }
  [[nodiscard]] Box door_box(std::size_t i) const {
    const Door& door = doors[i];
    return Box::around({door.at.x, raised[i] + door_height / 2, door.at.z},
                       {door.along_x ? 1 : 0.125, door_height / 2, door.along_x ? 0.125 : 1});
  }
};

/// The middle of a thing that stands at a spot, so far above the floor.
inline Point3 standing_at(const Level& level, const Spot& spot, double above = 0) {
  return {spot.x, level.cell(static_cast<int>(spot.x), static_cast<int>(spot.z)).floor + above,
          spot.z};
}

Level make_level();
World add_rules(ReLUBuilder& game, const Level& level);
void add_task(ReLUBuilder& game, const World& world);
void add_picture(ReLUBuilder& game, const Level& level, const World& world);

}  // namespace dungeon
