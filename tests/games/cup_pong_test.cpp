#include <cmath>

#include "games/against_oracle.hpp"
#include "games/cup_pong_oracle.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("Cup Pong equals its oracle") {
  const Cartridge game = built_game("cup-pong");
  check_mixed_play(game, CupPongOracle(), 50'000);
  check_random_states(game, CupPongOracle(), 20'000, [](Engine& engine, Dice& dice) {
    // About to fall through the rims, among the cups.
    engine.set_state("phase", 1);
    engine.set_state("ball_x", static_cast<float>(dice.between(15 * 3600, 45 * 3600)));
    engine.set_state("ball_y", static_cast<float>(dice.between(68 * 3600, 96 * 3600)));
    engine.set_state("ball_z", static_cast<float>(dice.between(28'700, 30'000)));
  });
  check_replay(game, 10'000);
}

TEST_CASE("Cup Pong's pilot sinks six of six") {
  Engine engine(built_game("cup-pong"));
  engine.hold("autopilot");
  engine.step(1000);
  CHECK(*engine.state("score") == 6);
  CHECK(*engine.state("throws") == 6);
  CHECK(*engine.state("phase") == 3);
}

TEST_CASE("over the 41 x 41 grid, the ball crosses the rim plane within 0.3 of floating point") {
  const Cartridge game = built_game("cup-pong");
  double worst = 0;
  int on_table = 0;
  for (int i = 0; i < 41 * 41; ++i) {
    const auto [aim, power] = std::div(i, 41);
    Engine engine(game);
    for (int cup = 0; cup < 6; ++cup) engine.set_state(strings::concat("cup_", cup), 0);
    engine.set_state("aim", static_cast<float>(15 * aim - 300));
    engine.set_state("power", static_cast<float>(5 * power));
    engine.pulse("throw");
    // A ball that leaves the table first is carried on here, from its last state above the table.
    CupPongOracle ball;
    for (engine.step(); *engine.state("phase") == 1 && ball.at[2] >= 28'800; engine.step())
      copy_state(engine, ball);
    on_table += ball.at[2] < 28'800 ? 1 : 0;
    while (ball.at[2] >= 28'800) {
      ball.v[2] -= 200;
      for (std::size_t axis = 0; axis < 3; ++axis) ball.at[axis] += ball.v[axis];
    }
    const auto [x, y, z] = ballistic_path(aim / 20.0 - 1, power / 40.0).back();
    worst = std::max(worst, std::hypot(ball.at[0] / 3600.0 - x, ball.at[1] / 3600.0 - y));
  }
  MESSAGE("at most ", worst, " from floating point; ", on_table, " of 1681 cross above the table");
  CHECK(worst <= 0.3);
}

}  // namespace
}  // namespace neuralengine::testing
