// Flappy in ordinary code, written from its rules.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace neuralengine::testing {

struct FlappyOracle {
  struct Pipe {
    int x;
    int gap;
  };

  int y = 4800;
  int velocity = 0;
  int alive = 1;
  int started = 0;
  int score = 0;
  int best = 0;
  int random = 73;
  int phase = 0;
  std::array<Pipe, 3> pipes = {{{480, 316}, {720, 305}, {960, 245}}};

  bool is_seeded = false;  // as in flappy-levels

  [[nodiscard]] int next(int z) const {
    return is_seeded ? (75 * z + 74) % 65'537 : (5 * z + 1) % 256;
  }
  [[nodiscard]] int gap_for(int z) const { return 200 + (is_seeded ? z % 160 : 5 * z / 8); }

  std::vector<int*> state() {
    std::vector<int*> values = {&y, &velocity, &alive, &started, &score, &best, &random, &phase};
    for (Pipe& pipe : pipes) values.insert(values.end(), {&pipe.x, &pipe.gap});
    return values;
  }

  void step(std::span<const float> controls) {
    const bool flap = controls[0] == 1;
    const bool autopilot = controls[2] == 1;
    if (controls[1] == 1 || (flap && alive == 0)) {
      *this = {.best = best, .is_seeded = is_seeded};
    } else if (alive == 1 && (started == 1 || flap || autopilot)) {
      started = 1;
      fly(flap || (autopilot && y >= 16 * (target() + 22)));
    }
  }

  [[nodiscard]] int target() const {
    const Pipe* nearest = nullptr;
    for (const Pipe& pipe : pipes) {
      if (pipe.x + 72 >= 104 && (nearest == nullptr || pipe.x < nearest->x)) nearest = &pipe;
    }
    return nearest != nullptr ? nearest->gap : 320;
  }

  void fly(bool flap) {
    velocity = flap ? -104 : std::min(velocity + 6, 144);
    y = std::clamp(y + velocity, 16 * 12, 16 * 548);
    phase = (phase + 3) % 240;
    const int next_random = next(random);
    bool passed = false;
    if (y + 16 * 12 >= 16 * 560) alive = 0;
    for (Pipe& pipe : pipes) {
      const bool was_ahead = pipe.x + 72 >= 104;
      pipe.x -= 3;
      passed = passed || (was_ahead && pipe.x + 72 < 104);
      if (pipe.x + 72 < 0) {
        random = next_random;
        pipe = {pipe.x + 720, gap_for(random)};
      }
      const bool clear = y - 16 * 12 > 16 * (pipe.gap - 89) && y + 16 * 12 < 16 * (pipe.gap + 89);
      if (pipe.x <= 136 && pipe.x + 72 >= 104 && !clear) alive = 0;
    }
    if (passed && alive == 1 && score < 9999) ++score;
    best = std::max(best, score);
  }
};

struct FlappyLevelsOracle {
  FlappyOracle bird = {.is_seeded = true};
  int seed = 0;
  int next_was_down = 0;

  FlappyLevelsOracle() { lay_course(0); }

  std::vector<int*> state() {
    std::vector<int*> values = bird.state();
    values.insert(values.end(), {&seed, &next_was_down});
    return values;
  }

  void lay_course(int from) {
    bird.random = from;
    for (FlappyOracle::Pipe& pipe : bird.pipes)
      pipe.gap = bird.gap_for(bird.random = bird.next(bird.random));
  }

  void step(std::span<const float> controls) {
    const int chosen =
        (seed + (controls[3] == 1 && next_was_down == 0 && bird.started == 0 ? 1 : 0)) % 65'536;
    const bool restarts = controls[1] == 1 || (controls[0] == 1 && bird.alive == 0);
    next_was_down = static_cast<int>(controls[3]);
    if (controls[1] == 0) seed = chosen;
    if (bird.started == 0) lay_course(chosen);
    bird.step(controls);
    if (restarts) lay_course(seed);
  }
};

}  // namespace neuralengine::testing
