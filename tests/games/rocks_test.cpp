#include "games/against_oracle.hpp"
#include "games/rocks_oracle.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("Rocks is small, and equals its oracle") {
  const Cartridge rocks = built_game("rocks");
  CHECK(rocks.rules().neurons().size() < 6000);
  CHECK(lines_in(NEURALENGINE_EXAMPLES "/rocks/rocks.cpp") < 150);
  check_mixed_play(rocks, RocksOracle(), 50'000);
  check_random_states(rocks, RocksOracle(), sample_size(3000, 20'000),
                      [](Engine& engine, Dice&) { engine.set_state("shield", 0); });
  check_replay(rocks, 3000);
}

TEST_CASE("Rocks waits at its title, its pilot clears waves, and a ship that sits still is lost") {
  Engine engine(built_game("rocks"));
  engine.step(300);
  CHECK(*engine.state("started") == 0);
  engine.hold("autopilot");
  engine.step(3000);
  CHECK(*engine.state("wave") >= 4);
  engine.release("autopilot");
  engine.step(30'000);
  CHECK(*engine.state("lives") == 0);
  const float score = *engine.state("score");
  engine.pulse("fire");
  engine.step();
  CHECK(*engine.state("score") == 0);
  CHECK(*engine.state("best") == score);
  CHECK(engine.declaration().manifest().saved == std::vector<std::string>{"best"});
}

}  // namespace
}  // namespace neuralengine::testing
