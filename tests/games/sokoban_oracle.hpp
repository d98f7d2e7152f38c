// Sokoban's moves in ordinary code.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <set>
#include <string_view>
#include <tuple>
#include <vector>

#include "sokoban/levels.hpp"

namespace neuralengine::testing {

inline constexpr std::array<int, 4> directions = {-8, 8, -1, 1};  // as the controls

struct Board {
  std::string_view level;
  int player = 0;
  std::set<int> crates;

  explicit Board(std::string_view text) : level(text), player(static_cast<int>(text.find('@'))) {
    for (int cell = 0; cell < sokoban::cell_count; ++cell) {
      if (is_any_of(cell, "$*")) crates.insert(cell);
    }
  }

  [[nodiscard]] bool is_any_of(int cell, std::string_view marks) const {
    return marks.find(level[static_cast<std::size_t>(cell)]) != std::string_view::npos;
  }
  [[nodiscard]] bool solved() const {
    return std::ranges::all_of(crates, [&](int cell) { return is_any_of(cell, ".*"); });
  }

  void walk(int step) {
    const int next = player + step;
    if (is_any_of(next, "#")) return;
    if (crates.contains(next)) {
      if (is_any_of(next + step, "#") || !crates.insert(next + step).second) return;
      crates.erase(next);
    }
    player = next;
  }

  bool operator<(const Board& other) const {
    return std::tie(level, player, crates) < std::tie(other.level, other.player, other.crates);
  }
};

/// As buttons.
inline std::vector<std::size_t> shortest_solution(const Board& start) {
  std::deque<std::pair<Board, std::vector<std::size_t>>> open = {{start, {}}};
  for (std::set<Board> seen; !open.empty(); open.pop_front()) {
    if (open.front().first.solved()) return open.front().second;
    for (std::size_t button = 0; button < 4; ++button) {
      auto [board, path] = open.front();
      board.walk(directions[button]);
      path.push_back(button);
      if (seen.insert(board).second) open.emplace_back(board, path);
    }
  }
  return {};
}

}  // namespace neuralengine::testing
