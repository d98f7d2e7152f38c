// The shader, on whichever OpenGL driver is installed, against the CPU.
#include <algorithm>

#include "neuralengine/authoring.hpp"
#include "neuralengine/gl_renderer.hpp"
#include "neuralengine/shader.hpp"
#include "support/checks.hpp"
#include "support/fields.hpp"

using namespace neuralengine;
using namespace neuralengine::testing;

namespace {

int worst_difference(GlRenderer& gpu, const Network& picture, std::span<const float> inputs,
                     Image ours) {
  Image theirs = ours;
  CHECK_OK(Renderer(picture).render(inputs, ours));
  CHECK_OK(gpu.render(inputs, theirs));
  int worst = 0;
  for (std::size_t i = 0; i < ours.bytes().size(); ++i)
    worst = std::max(worst, std::abs(ours.bytes()[i] - theirs.bytes()[i]));
  return worst;
}

}  // namespace

TEST_CASE("The GPU gives the CPU's bytes for the games") {
  for (const std::string& name : sample_of_games({"catch", "pong"})) {
    CAPTURE(name);
    const Cartridge game = built_game(name);
    if (name == "dungeon") {
      CHECK_FAILS(GlRenderer::make(*game.picture()), "for a shader");
      continue;
    }
    GlRenderer gpu = *GlRenderer::make(*game.picture());
    Engine engine(game);
    Masher masher(game, 5);
    Dice dice(5);
    for (int frame = 0; frame < 6; ++frame) {
      for (int tick = 0; tick < 150; ++tick) engine.step(masher.next());
      if (frame >= 4) randomise_state(engine, dice);
      engine.set_debug(frame % 2 == 1);
      engine.set_paused(frame == 3);
      CHECK(worst_difference(gpu, *game.picture(), engine.view(),
                             {dice.between(200, 500), dice.between(200, 400),
                              static_cast<PixelFormat>(frame % 3)}) <=
            (game.manifest().proved ? 0 : 1));
    }
  }
}

TEST_CASE("Values past the guaranteed uniforms go in a texture, and a large image in tiles") {
  ReLUBuilder game;
  const StateArray heights = game.array("height", 1100, {.min = 0, .max = 8});
  Painter paint(game, {.width = 1100, .height = 8, .step = 1});
  for (int i = 0; i < 1100; ++i) paint.rect({i, 0, 1, heights[i]}, 0xFF8040);
  Engine engine(game.build());
  const Network& picture = *engine.cartridge().picture();
  REQUIRE(PictureShader::make(picture)->uses_texture());
  Dice dice(1);
  randomise_state(engine, dice);
  GlRenderer gpu = *GlRenderer::make(picture);
  CHECK(worst_difference(gpu, picture, engine.view(), {1100, 8}) == 0);
  CHECK(worst_difference(gpu, picture, engine.view(), {3, 1030}) == 0);
}

TEST_CASE("The GPU is within a level on a trained picture, whose sums are long") {
  const Field field = trained_field();
  GlRenderer gpu = *GlRenderer::make(field.picture);
  CHECK(worst_difference(gpu, field.picture, field.inputs, {120, 160}) <= 1);
  Image image(4, 4);
  CHECK_FAILS(gpu.render({}, image), "inputs, not 0");
}

TEST_CASE("A host's samples have x left to right, and y from the bottom") {
  const PictureShader shader = *PictureShader::make(*built_game("flappy").picture());
  CHECK(*shader.samples(3, 4) == std::vector<float>{80, 240, 400, 0, 560, 400, 240, 80});
}

TEST_CASE("A picture too large to compile is refused") {
  CHECK_FAILS(GlRenderer::make(*rectangles(9'000).picture()), "over the limit of 50000");
}
