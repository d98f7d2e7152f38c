// The dungeon in ordinary code. Bodies are in 1024ths of a cell, and aim is in sixteenths.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "dungeon/plan.hpp"
#include "support/walker_oracle.hpp"

namespace neuralengine::testing {

class DungeonOracle {
 public:
  using Triple = WalkerOracle::Triple;
  using Solid = WalkerOracle::Solid;

  struct Walker {
    Triple at;
    int vy = 0;
    int grounded = 0;
  };
  struct Foe {
    Walker body;
    int health = 5, attack = 0, flinch = 0, sees = 0, awake = 0;
  };

  Walker hero = standing_at(dungeon::start);
  int heading = 0, pitch = 0;  // in 4096ths of a turn
  int eye = 640, health = 100, score = 0, reload = 0, hurt = 0, clock = 0, pace = 0, waypoint = 0;
  int won = 0, shows_map = 0, map_was_down = 0;
  std::array<int, dungeon::items.size()> taken = {};
  std::array<int, dungeon::doors.size()> raised = {};
  Triple fireball = {}, fireball_speed = {};  // in 512ths
  int fireball_life = 0;
  Triple spark = {};
  std::vector<Foe> foes;

  DungeonOracle() {
    for (const dungeon::Lair& lair : dungeon::lairs) foes.push_back({standing_at(lair.at)});
  }

  std::vector<int*> state() {
    std::vector<int*> values;
    const auto add_all = [&](auto& numbers) {
      for (int& number : numbers) values.push_back(&number);
    };
    const auto add_body = [&](Walker& body) {
      add_all(body.at);
      values.insert(values.end(), {&body.vy, &body.grounded});
    };
    add_body(hero);
    values.insert(values.end(), {&heading, &pitch, &eye, &health, &score, &reload, &hurt, &clock,
                                 &pace, &waypoint, &won, &shows_map});
    add_all(taken);
    add_all(raised);
    add_all(fireball);
    add_all(fireball_speed);
    values.push_back(&fireball_life);
    add_all(spark);
    for (Foe& foe : foes) {
      add_body(foe.body);
      values.insert(values.end(), {&foe.health, &foe.attack, &foe.flinch, &foe.sees, &foe.awake});
    }
    values.push_back(&map_was_down);
    return values;
  }

  void step(std::span<const float> controls) {
    enum : std::uint8_t {
      up,
      down,
      left,
      right,
      turn,
      tilt,
      look_x,
      look_y,
      fire,
      map,
      autopilot,
      reset
    };
    const auto held = [&](std::size_t control) { return static_cast<int>(controls[control]); };
    if (held(reset) == 1) {
      *this = DungeonOracle();
    } else {
      const Orders asked = {held(right) - held(left), held(up) - held(down),
                            4 * held(turn) + 2 * held(look_x), -4 * held(tilt) - 2 * held(look_y),
                            held(fire) == 1};
      if (held(map) > map_was_down) shows_map = 1 - shows_map;
      play(asked, held(autopilot) == 1);
    }
    map_was_down = held(map);
  }

 private:
  static constexpr int cell = 1024;
  static constexpr int range = 12 * 16;
  static constexpr Triple half = {256, 384, 256};

  struct Orders {
    int right = 0, forward = 0, turn = 0, tilt = 0;
    bool fires = false;
  };
  /// `ahead` and `aside` are in 4096ths of a cell.
  struct Bearing {
    Triple at;
    int x, y, z, distance, ahead, aside;
  };

  static int nearest(double value) { return static_cast<int>(std::floor(value + 0.5)); }
  static int fine(double cells) { return nearest(cells * cell); }

  static int sine(int angle, int scale) {
    const double exact = scale * std::sin(angle * std::numbers::pi / 512);
    return exact < 0 ? -nearest(-exact) : nearest(exact);
  }

  static const dungeon::Heights& heights_at(int column, int row) {
    const char wanted =
        dungeon::plan.at(static_cast<std::size_t>(row)).at(static_cast<std::size_t>(column));
    return *std::ranges::find_if(dungeon::heights, [wanted](const dungeon::Heights& kind) {
      return kind.characters.find(wanted) != std::string_view::npos;
    });
  }

  static Walker standing_at(dungeon::Spot spot) {
    const double floor = heights_at(static_cast<int>(spot.x), static_cast<int>(spot.z)).floor;
    return {{fine(spot.x), fine(floor) + half[1], fine(spot.z)}};
  }

  static Triple rough(const Triple& at) {
    return {nearest(at[0] / 64.0), nearest(at[1] / 64.0), nearest(at[2] / 64.0)};
  }
  static Triple scaled(const Triple& at, int by) { return {at[0] * by, at[1] * by, at[2] * by}; }
  static Triple in_level(const Triple& at, int parts) {
    return {std::clamp(at[0], 0, 32 * parts), std::clamp(at[1], -parts, 4 * parts),
            std::clamp(at[2], 0, 32 * parts)};
  }

  /// The doors, and the cells in and around the rectangle between two points.
  [[nodiscard]] std::vector<Solid> solids_about(const Triple& a, const Triple& b) const {
    std::vector<Solid> solids;
    const auto first = [&](std::size_t i) {
      return std::max(std::min(a[i], b[i]) - 400, 0) / cell;
    };
    const auto last = [&](std::size_t i) {
      return std::min((std::max(a[i], b[i]) + 400) / cell, 31);
    };
    for (int z = first(2); z <= last(2); ++z) {
      for (int x = first(0); x <= last(0); ++x) {
        const auto& [characters, floor, ceiling] = heights_at(x, z);
        const auto column = [&](double low, double high) {
          solids.push_back(
              {{x * cell, fine(low), z * cell}, {(x + 1) * cell, fine(high), (z + 1) * cell}});
        };
        column(-1.75, floor);
        if (ceiling != dungeon::open_sky) column(ceiling, 4);
      }
    }
    for (std::size_t i = 0; i < raised.size(); ++i) {
      const auto& [at, along_x, key] = dungeon::doors[i];
      const double wide = along_x ? 1 : 0.125;
      const double deep = along_x ? 0.125 : 1;
      solids.push_back({{fine(at.x - wide), 64 * raised[i], fine(at.z - deep)},
                        {fine(at.x + wide), 64 * raised[i] + 1280, fine(at.z + deep)}});
    }
    return solids;
  }

  [[nodiscard]] std::optional<int> hit_between(const Triple& from, const Triple& to) const {
    return first_hit(scaled(from, 64), scaled(to, 64),
                     solids_about(scaled(from, 64), scaled(to, 64)));
  }

  /// It meets the first so many foes, if they are alive.
  void move(Walker& body, std::array<int, 2> by, std::size_t foes_met) const {
    WalkerOracle walker = {8,
                           0,
                           128,
                           0,
                           half,
                           {{1280, -384, 1280}, {31'488, 1408, 31'488}},
                           solids_about(body.at, body.at),
                           body.at,
                           body.vy,
                           body.grounded,
                           256};
    for (const Foe& foe : std::span(foes).first(foes_met)) {
      const auto [x, y, z] = foe.body.at;
      if (foe.health > 0)
        walker.solids.push_back({{x - 256, y - 384, z - 256}, {x + 256, y + 384, z + 256}});
    }
    std::erase_if(walker.solids, [&](const Solid& solid) {
      return solid.min[0] > body.at[0] + 400 || solid.max[0] < body.at[0] - 400 ||
             solid.min[2] > body.at[2] + 400 || solid.max[2] < body.at[2] - 400;
    });
    walker.move(by, false);
    body = {walker.at, walker.vy, walker.grounded};
  }

  [[nodiscard]] bool is_near(dungeon::Spot spot, double reach) const {
    return std::abs(hero.at[0] - fine(spot.x)) < fine(reach) &&
           std::abs(hero.at[2] - fine(spot.z)) < fine(reach);
  }

  [[nodiscard]] std::array<int, 2> facing(int scale) const {
    return {sine(heading / 4, scale), -sine(heading / 4 + 256, scale)};
  }

  [[nodiscard]] Bearing bearing_of(const Triple& at) const {
    const Triple from = rough(hero.at);
    const int x = at[0] - from[0];
    const int z = at[2] - from[2];
    const auto [east, south] = facing(256);
    return {at,
            x,
            at[1] - from[1],
            z,
            std::max(std::abs(x), std::abs(z)),
            x * east + z * south,
            z * east - x * south};
  }

  [[nodiscard]] Orders pilot(const std::vector<Bearing>& bearings) const {
    const dungeon::Spot next = dungeon::route.at(static_cast<std::size_t>(waypoint));
    std::optional<Bearing> foe;
    for (std::size_t i = 0; i < foes.size(); ++i) {
      if (foes[i].sees == 1 && bearings[i].distance < (foe ? foe->distance : 4 * 16))
        foe = bearings[i];
    }
    const Bearing aim = foe.value_or(bearing_of({nearest(16 * next.x), 0, nearest(16 * next.z)}));
    const int swing = aim.ahead > 0   ? std::clamp(nearest(aim.aside / 128.0), -24, 24)
                      : aim.aside < 0 ? -24
                                      : 24;
    return {0, !foe && 2 * std::abs(aim.aside) < aim.ahead ? 1 : 0, swing,
            std::clamp(-pitch, -8, 8), foe && std::abs(aim.aside) < 1024};
  }

  void play(const Orders& asked, bool is_piloted) {
    const bool playing = health > 0 && won == 0;
    std::vector<Bearing> bearings;
    bearings.reserve(foes.size());
    for (const Foe& foe : foes) bearings.push_back(bearing_of(rough(foe.body.at)));
    const Orders orders = !playing ? Orders() : is_piloted ? pilot(bearings) : asked;
    clock = (clock + 1) % 64;
    for (std::size_t i = 0; i < raised.size(); ++i) {
      const auto& [at, along_x, key] = dungeon::doors[i];
      const bool has_key = key < 0 || taken.at(static_cast<std::size_t>(key)) == 1;
      if (raised[i] > 0 || (has_key && is_near(at, 1.75))) raised[i] = std::min(raised[i] + 1, 20);
    }
    const auto whose = static_cast<std::size_t>(clock % 8);
    foes[whose].sees =
        bearings[whose].distance < range && !hit_between(rough(hero.at), bearings[whose].at);
    shoot(orders.fires && reload == 0, bearings);
    int damage = fly_fireball();
    for (std::size_t i = 0; i < foes.size(); ++i) damage += hunt(i, bearings[i], playing);
    walk(orders);
    if (playing) gather();
    if (hero.at[1] - half[1] <= -768 && clock % 16 == 0) damage += 4;
    hurt = playing && damage > 0 ? 12 : std::max(hurt - 1, 0);
    if (playing) health = std::max(health - damage, 0);
    score = std::min(score, 9999);
  }

  void shoot(bool fires, const std::vector<Bearing>& bearings) {
    reload = fires ? 20 : std::max(reload - 1, 0);
    for (Foe& foe : foes) foe.flinch = std::max(foe.flinch - 1, 0);
    if (!fires) return;
    Triple from = rough(hero.at);
    from[1] += 4;
    const auto [east, south] = facing(256);
    Triple to = {from[0] + nearest(0.75 * east),
                 from[1] + static_cast<int>(std::floor(pitch / 4.0)),
                 from[2] + nearest(0.75 * south)};
    Foe* victim = nullptr;
    int distance = range;
    for (std::size_t i = 0; i < foes.size(); ++i) {
      const Bearing& bearing = bearings[i];
      if (foes[i].health == 0 || bearing.ahead <= 0 || std::abs(bearing.aside) >= 1536 ||
          bearing.distance >= distance)
        continue;
      std::tie(victim, to, distance) = std::tuple(&foes[i], bearing.at, bearing.distance);
    }
    const std::optional<int> wall = hit_between(from, to);
    const Triple end = point_along(scaled(from, 64), scaled(to, 64), wall.value_or(1024));
    spark = in_level(rough({end[0] - east, end[1], end[2] - south}), 16);
    if (wall || victim == nullptr) return;
    victim->flinch = 8;
    victim->awake = 1;
    if (--victim->health == 0) score += 100;
  }

  int fly_fireball() {
    if (fireball_life == 0) return 0;
    bool hits = true;
    for (std::size_t i = 0; i < 3; ++i) {
      fireball[i] += fireball_speed[i];
      hits = hits && std::abs(2 * fireball[i] - hero.at[i]) < half[i] + 128;
    }
    fireball = in_level(fireball, 512);
    fireball_life = hits ? 0 : fireball_life - 1;
    return hits ? 12 : 0;
  }

  int hunt(std::size_t which, const Bearing& bearing, bool playing) {
    Foe& foe = foes[which];
    const bool throws = dungeon::lairs.at(which).is_warlock;
    const int wind_up = throws ? 24 : 20;
    if (foe.health == 0) foe.sees = 0;
    foe.awake |= foe.sees;
    const bool hunts = foe.health > 0 && playing;
    const bool in_reach = foe.sees == 1 && bearing.distance <= (throws ? 112 : 16);
    foe.attack = hunts && (in_reach || foe.attack > 0) ? (foe.attack + 1) % (throws ? 96 : 48) : 0;
    const bool strikes = in_reach && foe.attack == wind_up;
    if (strikes && throws && fireball_life == 0) {
      fireball = scaled(bearing.at, 32);
      fireball_speed = {-bearing.x, -bearing.y, -bearing.z};
      fireball_life = 32;
    }
    const bool chases = hunts && foe.awake == 1 && (foe.attack == 0 || foe.attack > wind_up) &&
                        bearing.distance > (throws ? 48 : 12);
    const int speed = !chases ? 0 : throws ? 4 : 8;
    move(foe.body, {speed * std::clamp(-bearing.x, -4, 4), speed * std::clamp(-bearing.z, -4, 4)},
         which);
    return strikes && !throws ? 8 : 0;
  }

  void walk(const Orders& orders) {
    heading = (heading + orders.turn + 4096) % 4096;
    pitch = std::clamp(pitch + orders.tilt, -384, 384);
    const auto [east, south] = facing(1024);
    move(hero,
         {nearest((orders.forward * east - orders.right * south) / 16.0),
          nearest((orders.forward * south + orders.right * east) / 16.0)},
         foes.size());
    if (orders.forward != 0 || orders.right != 0) pace = (pace + 1) % 32;
    eye += std::clamp(hero.at[1] + (health > 0 ? 256 : -256) - eye, -32, 32);
    const auto reached = static_cast<std::size_t>(waypoint);
    if (reached + 1 < dungeon::route.size() && is_near(dungeon::route.at(reached), 0.5)) ++waypoint;
  }

  void gather() {
    for (std::size_t i = 0; i < taken.size(); ++i) {
      const auto& [item, at] = dungeon::items[i];
      const bool heals = item == dungeon::Item::potion;
      if (taken[i] == 1 || !is_near(at, 0.625) || (heals && health == 100)) continue;
      taken[i] = 1;
      heals ? health = std::min(health + 25, 100) : score += 50;
    }
    if (hero.at[2] >= fine(dungeon::exit_z)) return;
    won = 1;
    score += 1000;
  }
};

}  // namespace neuralengine::testing
