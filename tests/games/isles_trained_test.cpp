#include "experiments/palettes.hpp"
#include "games/against_oracle.hpp"
#include "games/isles_oracle.hpp"
#include "isles-trained/stretched_level.hpp"
#include "neuralengine/json.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("each look takes over a running game of Isles, and recolours all but the HUD") {
  Engine plain(built_game("isles"));
  plain.hold("autopilot");
  plain.step(108);
  const Image before = frame_of(plain, 240, 320);
  for (const isles::Look look : {isles::Look::sunset, isles::Look::glacier}) {
    Engine dressed(built_game(strings::concat("isles-", isles::name_of(look))));
    CHECK_OK(dressed.restore(plain.save()));
    const Image after = frame_of(dressed, 240, 320);
    CHECK(color_at(after, 14, 18) == color_at(before, 14, 18));
    double error = 0;
    for (std::size_t i = std::size_t{4} * 240 * 32; i < before.bytes().size(); i += 4) {
      const auto level = [&](std::size_t c) {
        return static_cast<float>(before.bytes()[i + c]) / 255;
      };
      const lab::Rgb wanted = lab::in_palette(look, {level(0), level(1), level(2)});
      for (std::size_t c = 0; c < 3; ++c)
        error += std::abs(255.0 * wanted[c] - after.bytes()[i + c]);
    }
    CHECK(error / (3 * 240 * 288) < 1);
    Engine original = plain;
    original.step(100);
    dressed.step(100);
    CHECK(dressed.state_hash() == original.state_hash());
  }
}

TEST_CASE("the fitted physics is exact against the oracle") {
  check_mixed_play(built_game("isles-fitted"), IslesOracle(), 20'000);
}

TEST_CASE(
    "the designed level equals its oracle, and takes the pilot 300 ticks, within 1, in each view") {
  const Cartridge game = built_game("isles-designed");
  const Network surrogate = *load_network(NEURALENGINE_TRAINED "/designed.json");
  check_mixed_play(game,
                   IslesOracle(isles::stretched_level(surrogate.inputs()[0].initial,
                                                      surrogate.inputs()[1].initial)),
                   20'000);
  for (const float camera : {0.0F, 1.0F, 2.0F, 3.0F}) {
    Engine engine(game);
    engine.set_state("camera", camera);
    engine.hold("autopilot");
    engine.step(298);
    CHECK(*engine.state("score") == 3);
    engine.step(3);
    CHECK(*engine.state("score") == 4);
  }
}

}  // namespace
}  // namespace neuralengine::testing
