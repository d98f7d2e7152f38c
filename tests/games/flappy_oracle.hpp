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

  std::vector<int*> state() {
    std::vector<int*> values = {&y, &velocity, &alive, &started, &score, &best, &random, &phase};
    for (Pipe& pipe : pipes) values.insert(values.end(), {&pipe.x, &pipe.gap});
    return values;
  }

  void step(std::span<const float> controls) {
    const bool flap = controls[0] == 1;
    const bool autopilot = controls[2] == 1;
    if (controls[1] == 1 || (flap && alive == 0)) {
      *this = {.best = best};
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
    const int next_random = (5 * random + 1) % 256;
    bool passed = false;
    if (y + 16 * 12 >= 16 * 560) alive = 0;
    for (Pipe& pipe : pipes) {
      const bool was_ahead = pipe.x + 72 >= 104;
      pipe.x -= 3;
      passed = passed || (was_ahead && pipe.x + 72 < 104);
      if (pipe.x + 72 < 0) {
        random = next_random;
        pipe = {pipe.x + 720, 200 + 5 * random / 8};
      }
      const bool clear = y - 16 * 12 > 16 * (pipe.gap - 89) && y + 16 * 12 < 16 * (pipe.gap + 89);
      if (pipe.x <= 136 && pipe.x + 72 >= 104 && !clear) alive = 0;
    }
    if (passed && alive == 1 && score < 9999) ++score;
    best = std::max(best, score);
  }
};

}  // namespace neuralengine::testing
