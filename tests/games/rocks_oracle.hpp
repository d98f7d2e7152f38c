// Rocks in ordinary code. Places are in sixteenths, and the ship's speed in 256ths.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

namespace neuralengine::testing {

struct RocksOracle {
  struct Mover {
    int alive = 0, x = 0, y = 0, speed_x = 0, speed_y = 0, size = 0, age = 0;
  };

  int lives = 0, shield = 0, score = 0, wave = 0, best = 0, due = 0, reload = 0;
  int x = 160 * 16, y = 120 * 16, speed_x = 0, speed_y = 0, angle = 48;
  int burning = 0, started = 0, random = 1;
  std::vector<Mover> rocks = std::vector<Mover>(16), shots = std::vector<Mover>(4),
                     blasts = std::vector<Mover>(3);
  int fire_was_down = 0, tune_clock = 0;

  std::vector<int*> state() {
    std::vector values = {&lives, &shield,  &score,   &wave,  &best,    &due,     &reload, &x,
                          &y,     &speed_x, &speed_y, &angle, &burning, &started, &random};
    for (auto* pool : {&rocks, &shots, &blasts}) {
      for (Mover& it : *pool)
        values.insert(values.end(),
                      {&it.alive, &it.x, &it.y, &it.speed_x, &it.speed_y, &it.size, &it.age});
    }
    values.insert(values.end(), {&fire_was_down, &tune_clock});
    return values;
  }

  static int wrapped(int value, int period) { return (value % period + period) % period; }
  static int nearest(double value) { return static_cast<int>(std::floor(value + 0.5)); }

  static void spawn(std::vector<Mover>& pool, const Mover& mover) {
    const auto slot = std::ranges::find(pool, 0, &Mover::alive);
    if (slot != pool.end()) *slot = mover;
  }

  /// A disc is sixteen sides, whose normals are (2, 0), (2, 1) and (2, 2), with their lengths in
  /// 64ths.
  static bool is_near(const Mover& it, int other_x, int other_y, int radius) {
    const int most = std::max(std::abs(it.x - other_x), std::abs(it.y - other_y));
    const int least = std::min(std::abs(it.x - other_x), std::abs(it.y - other_y));
    return it.alive != 0 && radius > 0 && 8 * most <= 128 * radius &&
           4 * (2 * most + least) <= 143 * radius && 8 * (most + least) <= 181 * radius;
  }

  int draw(int low, int high) {
    random = (75 * random + 74) % 65'537;
    return low + random % (high - low + 1);
  }

  void fly(int steer, bool fire, bool autopilot) {
    const int heading_x = nearest(32 * std::cos(angle * std::numbers::pi / 32));
    const int heading_y = nearest(32 * std::sin(angle * std::numbers::pi / 32));
    const auto distance = [&](const Mover& it) {
      return it.alive != 0 ? std::abs(it.x - x) + std::abs(it.y - y) : INT32_MAX;
    };
    if (const Mover& rock = *std::ranges::min_element(rocks, {}, distance);
        autopilot && rock.alive != 0) {
      const double miss = (heading_x * (rock.y + 16 * rock.speed_y - y) -
                           heading_y * (rock.x + 16 * rock.speed_x - x)) /
                          512.0;
      steer = miss > 5 ? 1 : (miss < -5 ? -1 : 0);
      fire = fire || std::abs(miss) < 14;
    }
    angle = wrapped(angle + steer, 64);
    speed_x = std::clamp((speed_x + burning * heading_x) * 49 / 50, -1024, 1024);
    speed_y = std::clamp((speed_y + burning * heading_y) * 49 / 50, -1024, 1024);
    x = wrapped(x + nearest(speed_x / 16.0), 320 * 16);
    y = wrapped(y + nearest(speed_y / 16.0), 240 * 16);
    if (fire && reload == 0)
      spawn(shots, {1, x, y, nearest(2.5 * heading_x), nearest(2.5 * heading_y), 0});
    reload = fire && reload == 0 ? 12 : std::max(reload - 1, 0);
    if (shield > 0 || std::ranges::none_of(rocks, [&](const Mover& it) {
          return is_near(it, x, y, 7 * it.size + 4);
        }))
      return;
    spawn(blasts, {1, x, y, 0, 0, 3});
    --lives;
    shield = 150;
  }

  void split(int kick_x, int kick_y) {
    for (Mover& rock : rocks) {
      const auto hits = [&](const Mover& shot) {
        return is_near(shot, rock.x, rock.y, 7 * rock.size);
      };
      if (rock.alive == 0 || std::ranges::none_of(shots, hits)) continue;
      for (Mover& shot : shots) shot.alive = hits(shot) ? 0 : shot.alive;
      spawn(blasts, {1, rock.x, rock.y, 0, 0, rock.size});
      score = std::min(score + std::array{0, 100, 50, 20}.at(static_cast<std::size_t>(rock.size)),
                       99'990);
      rock = {rock.size > 1 ? 1 : 0, rock.x, rock.y, kick_x, kick_y, rock.size - 1, rock.age};
      if (rock.alive != 0) spawn(rocks, {1, rock.x, rock.y, -kick_x, -kick_y, rock.size});
      return;
    }
  }

  void play(int steer, bool fire, bool pressed, bool autopilot) {
    shield = std::max(shield - 1, 0);
    if (started == 0 && (pressed || autopilot)) {
      lives = 3;
      shield = 150;
      started = 1;
    }
    tune_clock = lives > 0 ? (tune_clock + 1) % 64 : 0;
    if (lives > 0) fly(steer, fire, autopilot);
    const int kick_x = 2 * draw(-8, 7) + 1;
    const int kick_y = 2 * draw(-6, 5) + 1;
    if (due == 0 && std::ranges::count(rocks, 1, &Mover::alive) == 0) {
      wave = std::min(wave + 1, 6);
      due = wave + 1;
    }
    if (due > 0) spawn(rocks, {1, 48 * 16 * due--, -24 * 16, kick_x, kick_y, 3});
    for (auto* pool : {&rocks, &shots, &blasts}) {
      for (Mover& it : *pool) {
        if (it.alive == 0) continue;
        it.x = wrapped(it.x + it.speed_x + 24 * 16, 368 * 16) - 24 * 16;
        it.y = wrapped(it.y + it.speed_y + 24 * 16, 288 * 16) - 24 * 16;
        it.age = (it.age + 1) % 256;
        if ((pool == &shots && it.age > 45) || (pool == &blasts && it.age > 8 * it.size + 6))
          it.alive = 0;
      }
    }
    split(kick_x, kick_y);
    best = std::max(best, score);
  }

  void step(std::span<const float> controls) {
    const bool fire = controls[2] != 0;
    const bool pressed = fire && fire_was_down == 0;
    const bool resets = controls[4] != 0;
    const bool restarts = started != 0 && lives == 0 && shield == 0 && pressed;
    burning = static_cast<int>(controls[1]);
    if (!resets) play(static_cast<int>(controls[0]), fire, pressed, controls[3] != 0);
    if (resets || restarts) *this = {.best = best, .random = random};
    fire_was_down = fire ? 1 : 0;
  }
};

}  // namespace neuralengine::testing
