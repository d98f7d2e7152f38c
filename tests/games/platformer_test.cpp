#include "games/against_oracle.hpp"
#include "games/platformer_oracle.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("the platformer is short, and equals its oracle") {
  const Cartridge game = built_game("platformer");
  const PlatformerLevels levels;
  CHECK(lines_in(NEURALENGINE_EXAMPLES "/platformer/platformer.cpp") < 200);
  CHECK(levels.world.rows() == 3 * 15 + 2 * 6);
  check_mixed_play(game, PlatformerOracle{&levels}, 50'000);
  check_random_states(
      game, PlatformerOracle{&levels}, sample_size(3000, 20'000), [](Engine& engine, Dice& dice) {
        engine.set_state("mode", 1);
        for (const std::string axis : {"x", "y"})
          engine.set_state("beetle2_body_" + axis, *engine.state("hero_" + axis) +
                                                       static_cast<float>(dice.between(-16, 16)));
      });
  check_replay(game, 3000);
}

TEST_CASE("the platformer's pilot finishes all three levels unhurt, in step with the oracle") {
  const PlatformerLevels levels;
  PlatformerOracle oracle = {&levels};
  Engine engine(built_game("platformer"));
  for (int tick = 0; tick < 2700; ++tick)
    step_both(engine, oracle, engine.declaration().controls_holding(ControlRole::pilot));
  CHECK(oracle.mode == PlatformerOracle::won);
  CHECK(oracle.lives == 5);
  CHECK(oracle.best > 2000);
  CHECK(engine.declaration().manifest().saved == std::vector<std::string>{"best"});
}

}  // namespace
}  // namespace neuralengine::testing
