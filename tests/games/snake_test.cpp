#include <deque>
#include <nlohmann/json.hpp>

#include "games/against_oracle.hpp"
#include "games/snake_oracle.hpp"

namespace neuralengine::testing {
namespace {

struct Console {
  Engine engine{built_game("snake")};
  StateHandle memory = *engine.cartridge().find_state("m0");

  [[nodiscard]] int cell(int address) const {
    return static_cast<int>(engine.state().begin()[memory.index + address]);
  }

  void press(int button) {
    std::array<float, 5> controls{};
    controls[static_cast<std::size_t>(button - 1)] = 1;
    REQUIRE(bool(engine.step(controls)));
  }

  void settle() {
    for (int tick = 0; tick < 500; ++tick) {
      REQUIRE(bool(engine.step()));
      if (cell(8) != 1 || (*engine.state("waiting") == 1 && *engine.state("queued") == 0)) return;
    }
    FAIL("the move never ends");
  }

  [[nodiscard]] std::string screen() const {
    std::string text;
    for (int address = 0; address < 90; ++address) {
      if (PlainSnake::on_board(address))
        text += static_cast<char>('0' + std::min(cell(address), 4));
    }
    return text;
  }

  void require_equal(const PlainSnake& plain) const {
    REQUIRE(screen() == plain.screen());
    REQUIRE(*engine.state("score") == plain.body.size() - 1);
    REQUIRE(cell(8) == plain.status);
  }
};

/// Mostly safe, and mostly toward the food.
int choose_button(const PlainSnake& plain, Dice& dice) {
  const auto distance = [&](int cell) {
    return std::abs(cell / 9 - plain.food / 9) + std::abs(cell % 9 - plain.food % 9);
  };
  int button = dice.between(1, 4);
  for (int tries = dice.one_in(40) ? 0 : 8; tries > 0; --tries) {
    const int next = plain.ahead(button);
    if (plain.is_safe(next) && (tries < 5 || distance(next) < distance(plain.body[0]))) break;
    button = dice.between(1, 4);
  }
  return button;
}

TEST_CASE("Snake equals a plain Snake after every move") {
  Console console;
  Dice dice(1);
  std::size_t longest = 0;
  for (int game = 0; game < sample_size(150, 5000); ++game) {
    console.engine.pulse("reset");
    console.engine.step(2);
    PlainSnake plain;
    while (plain.status == 1) {
      const int button = choose_button(plain, dice);
      plain.move(button);
      console.press(button);
      console.settle();
      console.require_equal(plain);
    }
    longest = std::max(longest, plain.body.size());
  }
  CHECK(longest > 12);
}

TEST_CASE("Snake ends when the board is full") {
  Console console;
  PlainSnake plain;
  while (plain.status == 1) {  // Round and round a path through every cell.
    const auto [row, column] = std::div(plain.body[0], 9);
    int button = row % 2 == 1 ? (column < 8 ? 2 : 3) : (column > 2 || row == 8 ? 4 : 3);
    if (column == 1 && row > 1) button = 1;
    plain.move(button);
    console.press(button);
    console.settle();
    console.require_equal(plain);
  }
  CHECK(plain.status == 3);
}

TEST_CASE("Snake loses no press, even with one on every tick from the first") {
  Console console;
  PlainSnake plain;
  for (int i = 0; i < 51; ++i) {
    const int button = std::array{2, 1, 2, 1, 4, 3, 4, 3}[static_cast<std::size_t>(i % 8)];
    plain.move(button);
    console.press(button);
  }
  console.settle();
  console.require_equal(plain);
  CHECK(plain.status == 1);
  CHECK(plain.body.size() > 1);
}

// The file is other people's, so it is not in the project.
TEST_CASE("Snake reproduces the published games, given their file in NEURALENGINE_SNAKE_GAMES" *
          doctest::skip(std::getenv("NEURALENGINE_SNAKE_GAMES") == nullptr)) {
  const auto published = nlohmann::json::parse(*read_file(std::getenv("NEURALENGINE_SNAKE_GAMES")));
  int checkpoints = 0;
  for (const auto& game : published["games"]) {
    Console console;
    for (int address = 0; address < 90; ++address)
      CHECK(console.cell(address) == published["initial_ram"].begin()[address].get<int>());
    int moves = 0;
    for (const int button : game["keys"]) {
      console.press(button);
      console.settle();
      const auto expected = game["after_move"].find(std::to_string(++moves));
      if (expected == game["after_move"].end()) continue;
      CHECK(console.screen() == expected->at("screen").get<std::string>());
      CHECK(console.cell(0) == expected->at("score").get<int>());
      CHECK(console.cell(8) == 1 + expected->at("over").get<int>());
      ++checkpoints;
    }
  }
  CHECK(checkpoints == 8);
}

}  // namespace
}  // namespace neuralengine::testing
