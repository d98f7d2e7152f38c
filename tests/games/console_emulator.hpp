// The console in ordinary code, written from its instruction set.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

namespace neuralengine::testing {

struct Emulator {
  int pc = 0;
  int a = 0;
  int b = 0;
  int waiting = 0;
  std::array<int, 90> memory = {};
  int button = 0;
  int score = 0;
  std::array<int, 48> ops = {};
  std::array<int, 48> args = {};
  std::array<int, 4> was_down = {};

  std::vector<int*> state() {
    std::vector<int*> values = {&pc, &a, &b, &waiting};
    for (int& cell : memory) values.push_back(&cell);
    values.insert(values.end(), {&button, &score});
    for (const std::span<int> list : std::array<std::span<int>, 3>{ops, args, was_down}) {
      for (int& value : list) values.push_back(&value);
    }
    return values;
  }

  void step(std::span<const float> controls) {
    for (std::size_t i = 4; i-- > 0;) {
      const int down = static_cast<int>(controls[i]);
      if (down <= std::exchange(was_down[i], down)) continue;
      button = static_cast<int>(i) + 1;
      waiting = 0;
    }
    if (waiting == 0) execute();
    score = memory[0];
    if (controls[4] == 1) *this = {.ops = ops, .args = args, .was_down = was_down};
  }

  int& at(int address) { return memory[static_cast<std::size_t>(address % 90)]; }

  void execute() {
    const int op = ops[static_cast<std::size_t>(pc)];
    const int n = args[static_cast<std::size_t>(pc)];
    int next = pc + 1;
    // clang-format off
    switch (op) {
      case 0: next = pc; break;
      case 1: next = n; waiting = 1; break;
      case 2: a = n; break;
      case 3: a = at(n); break;
      case 4: at(n) = a; break;
      case 5: a = at(b + n); break;
      case 6: at(b + n) = a; break;
      case 7: at(b) = n; break;
      case 8: b = at(n); break;
      case 9: b = a; break;
      case 10: a = b; break;
      case 11: a += at(n); break;
      case 12: a -= at(n); break;
      case 13: a += n; break;
      case 14: a -= a >= n ? n : 0; break;
      case 15: b = (b + n) % 90; break;
      case 16: next = n; break;
      case 17: next = a == 0 ? n : next; break;
      case 18: next = a != 0 ? n : next; break;
      case 19: next = at(b) != 0 ? n : next; break;
      case 20: a = button; break;
      default: break;
    }
    // clang-format on
    a = (a + 256) % 256;
    pc = next % 48;
  }
};

}  // namespace neuralengine::testing
