#include "games/against_oracle.hpp"
#include "games/sokoban_oracle.hpp"
#include "sokoban/levels.hpp"

namespace neuralengine::testing {
namespace {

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
        REQUIRE(*engine.state(strings::concat("crate", cell)) == board.crates.count(cell));
      }
    }
    press(engine, 4);
    for (const std::size_t button : shortest_solution(Board(level))) press(engine, button);
    press(engine, 0);
  }
  CHECK(*engine.state("score") == sokoban::levels.size());
  CHECK(*engine.state("level") == 0);
}

}  // namespace
}  // namespace neuralengine::testing
