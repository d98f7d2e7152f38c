#include "games/against_oracle.hpp"
#include "games/pong_oracle.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("Pong is within the reference's size, and equals its oracle") {
  const Cartridge pong = built_game("pong");
  CHECK(pong.rules().neurons().size() <= 115);
  CHECK(pong.picture()->neurons().size() <= 1881);
  check_mixed_play(pong, PongOracle(), 50'000);
  check_random_states(pong, PongOracle(), 20'000, [](Engine& engine, Dice& dice) {
    // The ball about to meet a paddle.
    const bool left = dice.one_in(2);
    engine.set_state("ball_x", static_cast<float>((left ? 47 : 593) + dice.between(-10, 10)));
    const float y =
        *engine.state(left ? "player_y" : "rival_y") + static_cast<float>(dice.between(-50, 50));
    engine.set_state("ball_y", std::clamp(y, 23.0F, 457.0F));
  });
  check_replay(pong, 10'000);
}

TEST_CASE("Pong's rival loses to the pilot, and beats a player who does nothing") {
  Engine engine(built_game("pong"));
  engine.hold("autopilot");
  engine.step(30'000);
  CHECK(*engine.state("score") == 9);
  engine.release("autopilot");
  do {
    engine.pulse("serve");
    engine.step(2);
  } while (std::max(*engine.state("score"), *engine.state("rival_score")) < 9 &&
           engine.tick() < 90'000);
  CHECK(*engine.state("rival_score") == 9);
}

}  // namespace
}  // namespace neuralengine::testing
