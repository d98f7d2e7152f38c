// Sokoban's moves in ordinary code.
#pragma once

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <tuple>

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

}  // namespace neuralengine::testing
