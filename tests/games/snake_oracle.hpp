// Snake's moves in ordinary code.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <string>

namespace neuralengine::testing {

/// Buttons are 1 up, 2 right, 3 down and 4 left; cells are 9 row + column.
struct PlainSnake {
  std::deque<int> body = {40};  // head first
  int food = 24;
  int status = 1;

  static bool on_board(int cell) { return cell > 9 && cell < 81 && cell % 9 != 0; }
  [[nodiscard]] bool covers(int cell) const { return std::ranges::count(body, cell) > 0; }
  [[nodiscard]] int ahead(int button) const {
    return body[0] + std::array{-9, 1, 9, -1}[static_cast<std::size_t>(button - 1)];
  }
  [[nodiscard]] bool is_safe(int cell) const {
    return on_board(cell) && (!covers(cell) || cell == body.back());
  }

  void move(int button) {
    if (status != 1) return;
    const int next = ahead(button);
    if (!is_safe(next)) {
      status = 2;
      return;
    }
    body.push_front(next);
    if (next != food) return body.pop_back();
    if (body.size() == 64) status = 3;
    while (status == 1 && (!on_board(food) || covers(food))) food = (food + 23) % 90;
  }

  [[nodiscard]] std::string screen() const {
    std::string text;
    for (int cell = 0; cell < 90; ++cell) {
      if (on_board(cell))
        text += cell == body[0] ? '3' : (covers(cell) ? '4' : (cell == food ? '2' : '0'));
    }
    return text;
  }
};

}  // namespace neuralengine::testing
