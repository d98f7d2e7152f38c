// The platformer in ordinary code, which reads the maps by itself. Lengths are in quarters of a
// pixel.
#pragma once

#include <array>
#include <fstream>
#include <nlohmann/json.hpp>
#include <span>

#include "games/tile_world.hpp"

namespace neuralengine::testing {

struct PlatformerLevels {
  TileWorld world = {112, 16, {}, {0, 1, 2, 3, 13, 14, 15}, {4}};
  std::vector<std::array<int, 2>> coins, beetles;

  PlatformerLevels() {
    for (const std::string name : {"meadow", "ruins", "summit"}) {
      if (name != "meadow") world.cells.resize(world.cells.size() + 6 * 112UL, -1);
      const auto map = nlohmann::json::parse(
          std::ifstream(NEURALENGINE_EXAMPLES "/platformer/" + name + ".tmj"));
      for (const std::uint32_t id : map["layers"][0]["data"]) {
        const auto [row, column] = std::div(static_cast<int>(world.cells.size()), 112);
        const int tile = world.cells.emplace_back(static_cast<int>(id & 0xFFFFU) - 1);
        if (tile == 6 || tile == 7)
          (tile == 6 ? coins : beetles).push_back({64 * column, 64 * row});
      }
    }
  }
};

struct PlatformerOracle {
  enum Mode { title, playing, hurt, over, won };
  struct Beetle {
    int alive = 0;
    WorldBody body = {56, 40, 2, 24};
  };

  const PlatformerLevels* levels;
  int best = 0, mode = title, level = 0, lives = 5, score = 0, clock = 0, grace = 0,
      facing_left = 0;
  WorldBody hero = {40, 56, 8, 24, 4 * 35, 4 * 178};
  std::vector<int> coins = std::vector<int>(levels->coins.size(), 1);
  std::array<Beetle, 7> beetles = {};
  int jump_was_down = 0, fanfare_clock = 0, theme_clock = 0;

  std::vector<int*> state() {
    std::vector values = {&mode, &level, &lives, &score, &best, &clock, &grace, &facing_left};
    for (int* value : hero.state()) values.push_back(value);
    for (int& coin : coins) values.push_back(&coin);
    for (Beetle& beetle : beetles) {
      values.push_back(&beetle.alive);
      for (int* value : beetle.body.state()) values.push_back(value);
    }
    values.insert(values.end(), {&jump_was_down, &fanfare_clock, &theme_clock});
    return values;
  }

  static bool meets(const WorldBody& body, int x, int y, int width, int height) {
    return body.x < x + width && x < body.x + body.width && body.y < y + height &&
           y < body.y + body.height;
  }
  [[nodiscard]] int top() const { return 4 * 336 * level; }
  void earn(int points) { score = std::min(score + points, 9999); }

  [[nodiscard]] bool pilot_jumps() const {
    const TileWorld& world = levels->world;
    const auto is_ahead = [&](const Beetle& it) {
      return it.alive != 0 && meets(it.body, hero.x + 40, hero.y, 112, 56);
    };
    const auto is_below = [&](const std::vector<int>& tiles) {
      return world.touches(hero.x + 36, hero.y + 56, 8, 256, tiles);
    };
    return world.touches(hero.x + 40, hero.y, 56, 56, world.solid) ||
           world.touches(hero.x + 40, hero.y, 56, 56, {5}) ||
           !(is_below(world.solid) || is_below(world.ledges)) ||
           std::ranges::any_of(beetles, is_ahead);
  }

  /// Returns whether the hero is hurt, as does the next.
  bool move_hero(int run, bool holds_jump, bool jumps) {
    if (run != 0) facing_left = run < 0 ? 1 : 0;
    hero.speed_x += std::clamp(8 * run - hero.speed_x, -1, 1);
    hero.speed_y += hero.speed_y < 0 && !holds_jump ? 3 : 1;
    grace = hero.grounded != 0 ? 6 : std::max(grace - 1, 0);
    if (grace > 0 && jumps) {
      hero.speed_y = -22;
      grace = 0;
    }
    levels->world.move(hero);
    for (std::size_t i = 0; i < coins.size(); ++i) {
      if (meets(hero, levels->coins[i][0], levels->coins[i][1], 64, 64))
        earn(10 * std::exchange(coins[i], 0));
    }
    return hero.y > top() + 960 || levels->world.touches(hero.x + 12, hero.y, 16, 24, {5});
  }

  bool move_beetles() {
    for (auto& [alive, body] : beetles) {
      if (alive != 0 && std::abs(body.x - hero.x) < 1280) {
        const int way = body.speed_x;
        ++body.speed_y;
        if (levels->world.move(body) % 4 != 0) body.speed_x = -way;
      }
      if (body.y > top() + 960) alive = 0;
    }
    for (auto& [alive, body] : beetles) {
      if (alive == 0 || !meets(body, hero.x, hero.y, 40, 56)) continue;
      if (hero.speed_y <= 0) return true;
      alive = 0;
      hero.speed_y = -16;
      earn(50);
      break;
    }
    return false;
  }

  void enter_level() {
    mode = playing;
    hero = {40, 56, 8, 24, 4 * 35, top() + 4 * 178};
    for (Beetle& beetle : beetles) beetle.alive = 0;
    std::size_t slot = 0;
    for (const auto [x, y] : levels->beetles) {
      if (y >= top() && y < top() + 960) beetles.at(slot++) = {1, {56, 40, 2, 24, x, y + 24, -2}};
    }
  }

  void play(int run, bool jump, bool pressed, bool autopilot) {
    clock = (clock + 1) % 48;
    bool entering = mode == title && (pressed || autopilot);
    if (mode == hurt && clock == 0) {
      lives = std::max(lives - 1, 0);
      entering = lives > 0;
      if (!entering) mode = over;
    }
    fanfare_clock = mode == won ? std::min(fanfare_clock + 1, 72) : 0;
    theme_clock = mode == playing ? (theme_clock + 1) % 192 : 0;
    if (mode == playing) {
      const bool fell =
          move_hero(autopilot ? 1 : run, jump || autopilot, autopilot ? pilot_jumps() : pressed);
      if (move_beetles() || fell) {
        mode = hurt;
        clock = 0;
      } else if (levels->world.touches(hero.x, hero.y, 40, 56, {8, 9})) {
        earn(100 * lives);
        entering = level < 2;
        if (entering) ++level;
        if (!entering) mode = won;
      }
    }
    if (entering) enter_level();
    best = std::max(best, score);
  }

  void step(std::span<const float> controls) {
    const bool pressed = controls[2] != 0 && jump_was_down == 0;
    const bool restarts = mode >= over && pressed;
    if (controls[4] == 0)
      play(static_cast<int>(controls[1] - controls[0]), controls[2] != 0, pressed,
           controls[3] != 0);
    if (controls[4] != 0 || restarts) *this = {levels, best};
    jump_was_down = static_cast<int>(controls[2]);
  }
};

}  // namespace neuralengine::testing
