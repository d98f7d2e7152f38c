// Pong in ordinary code, written from its rules.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

namespace neuralengine::testing {

struct PongOracle {
  int x = 320;
  int y = 240;
  int vx = -5;
  int vy = 2;
  int player = 240;
  int rival = 240;
  int score = 0;
  int rival_score = 0;
  int in_play = 0;
  int serve_was_down = 0;

  std::vector<int*> state() {
    return {&x, &y, &vx, &vy, &player, &rival, &score, &rival_score, &in_play, &serve_was_down};
  }

  void step(std::span<const float> controls) {
    const std::vector<int> held(controls.begin(), controls.end());
    const bool serve = held[2] > std::exchange(serve_was_down, held[2]);
    const bool over = score == 9 || rival_score == 9;
    if (held[3] == 1 || (serve && over)) {
      *this = {.serve_was_down = serve_was_down};
      return;
    }
    if (serve || held[4] == 1) in_play = 1;
    if (over) in_play = 0;
    const int wish = held[4] == 1 ? y + (rival < 240 ? -35 : 35) - player : 7 * (held[1] - held[0]);
    player = std::clamp(player + std::clamp(wish, -7, 7), 52, 428);
    rival = std::clamp(rival + std::clamp((vx > 0 ? y : 240) - rival, -4, 4), 52, 428);
    if (in_play == 1) rally();
  }

  void rally() {
    const int old_x = std::exchange(x, x + vx);
    y = std::clamp(y + vy, 23, 457);
    if (y == 23 || y == 457) vy = -vy;
    if (old_x > 47 && x <= 47) {
      hit(player, 1);
    } else if (old_x < 593 && x >= 593) {
      hit(rival, -1);
    }
    if (x >= 0 && x <= 640) return;
    ++(x > 640 ? score : rival_score);
    vx = x > 640 ? 5 : -5;
    vy = player < 240 ? 2 : -2;
    x = 320;
    y = 240;
    in_play = 0;
  }

  void hit(int paddle, int direction) {
    if (std::abs(y - paddle) > 43) return;
    vx = direction * std::min(std::abs(vx) + 1, 10);
    vy = std::clamp((y - paddle + 63) / 6 - 10, -6, 6);
  }
};

}  // namespace neuralengine::testing
