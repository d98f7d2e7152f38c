#include "games/against_oracle.hpp"
#include "games/isles_oracle.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("Isles is within the reference's size, and equals its oracle") {
  const Cartridge isles = built_game("isles");
  CHECK(isles.rules().neurons().size() <= 393);
  CHECK(isles.picture()->neurons().size() <= 2896);
  check_mixed_play(isles, IslesOracle(), 50'000);
  check_random_states(isles, IslesOracle(), 20'000, [](Engine& engine, Dice& dice) {
    // Within a step or two of a platform's corner.
    const isles::Platform platform = isles::Level().platforms[dice.below(4)];
    const auto beside = [&](int middle) {
      const int side = dice.one_of<int>({-1, 0, 1}) * (platform.half_side + 8);
      return static_cast<float>(middle + side + dice.between(-6, 6));
    };
    engine.set_state("player_x", beside(platform.x));
    engine.set_state("player_z", beside(platform.z));
    engine.set_state("player_y", static_cast<float>(platform.height + 20 + dice.between(-4, 26)));
  });
  check_replay(isles, 10'000);
}

TEST_CASE("Isles' pilot collects all four crystals from each view") {
  for (const float camera : {0.0F, 1.0F, 2.0F, 3.0F}) {
    Engine engine(built_game("isles"));
    engine.set_state("camera", camera);
    engine.hold("autopilot");
    CHECK_OK(engine.step(248));
    CHECK(*engine.state("score") == 4);
  }
}

TEST_CASE("in Isles, right is right and forward is up the screen, in each view") {
  constexpr std::uint32_t shirt_in_shade = 0x973526;
  const auto player_on_screen = [](Engine& engine) {
    const Image image = frame_of(engine, 480, 640);
    for (int i = 0; i < 480 * 640; ++i) {
      if (color_at(image, i % 480, i / 480) == shirt_in_shade) return std::pair(i % 480, i / 480);
    }
    return std::pair(0, 0);
  };
  for (const float camera : {0.0F, 1.0F, 2.0F, 3.0F}) {
    Engine engine(built_game("isles"));
    engine.set_state("camera", camera);
    engine.set_state("player_y", 400);
    const auto [x, y] = player_on_screen(engine);
    engine.hold("right");
    engine.hold("up");
    engine.step(4);
    engine.set_state("player_y", 400);
    CHECK(player_on_screen(engine) == std::pair(x + 12, y - 6));
  }
}

}  // namespace
}  // namespace neuralengine::testing
