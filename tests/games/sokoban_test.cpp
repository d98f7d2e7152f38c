#include <deque>
#include <set>

#include "games/against_oracle.hpp"
#include "sokoban/levels.hpp"

namespace neuralengine::testing {
namespace {

constexpr std::array<int, 4> directions = {-8, 8, -1, 1};  // as the controls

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

  auto operator<=>(const Board&) const = default;
};

std::vector<std::size_t> solution(const Board& start) {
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

void press(Engine& engine, std::size_t button) {
  engine.pulse(ControlHandle{static_cast<std::uint32_t>(button)});
  REQUIRE(bool(engine.step(2)));
}

TEST_CASE("Sokoban follows the plain rules, and each level can be solved and leads to the next") {
  Engine engine(built_game("sokoban"));
  Dice dice(1);
  for (const std::string_view level : sokoban::levels) {
    Board board(level);
    for (int move = 0; move < 2000; ++move) {
      const std::size_t button = dice.below(4);
      board.walk(directions[button]);
      const bool restart = board.solved() || dice.one_in(60);
      if (restart) board = Board(level);
      press(engine, restart ? 4 : button);
      REQUIRE(*engine.state("player") == board.player);
      for (int cell = 0; cell < sokoban::cell_count; ++cell) {
        REQUIRE(*engine.state(detail::concat("crate", cell)) == board.crates.count(cell));
      }
    }
    press(engine, 4);
    for (const std::size_t button : solution(Board(level))) press(engine, button);
    press(engine, 0);
  }
  CHECK(*engine.state("score") == sokoban::levels.size());
  CHECK(*engine.state("level") == 0);
}

}  // namespace
}  // namespace neuralengine::testing
