// Lesson 3: a whole game, with chance, sprites, an ending, and a best score that a reset keeps.
#include <neuralengine/authoring.hpp>

using namespace neuralengine;

constexpr int width = 240;
constexpr int basket_y = 280;

Cartridge catch_apples() {
  ReLUBuilder game({.id = "catch", .title = "Catch"});
  const State basket = game.state("basket", {.min = 24, .max = width - 24, .initial = 120});
  const State apple_x = game.state("apple_x", {.min = 16, .max = width - 16, .initial = 120});
  const State apple_y = game.state("apple_y", {.min = 0, .max = basket_y});
  const State lives = game.state("lives", {.min = 0, .max = 3, .initial = 3});
  const State score = game.state("score", {.min = 0, .max = 999});
  const State best = game.state("best", {.min = 0, .max = 999, .saved = true});
  const Random random = game.random("random", {.seed = 11, .kept = true});  // A new game differs.
  const Bit left = game.button("left", {.keys = {"Left"}});
  const Bit right = game.button("right", {.keys = {"Right"}});

  game.when(lives > 0, [&] {
    basket = clamp(basket + 4 * (right - left), 24, width - 24);  // A Bit is also 0 or 1.
    apple_y += lookup({2, 3, 4, 5}, minimum(floor_div(score, 5), 3));

    game.when(apple_y > basket_y, [&] {
      game.when(abs(apple_x - basket) <= 28, [&] { score = minimum(score + 1, 999); })
          .otherwise([&] { lives -= 1; });  // No clamp: the outer block says lives is above 0.
      apple_x = random.next(16, width - 16);
      apple_y = 0;
    });
    best = maximum(best, score);
  });

  game.task([&](TaskBuilder& task) {  // For training an agent, which is paid the score.
    task.end(lives == 0);
    task.observe({basket, apple_x, apple_y});
    task.start(task.state("random"), task.seed(65'536));
  });

  const Sprite apple = {"...g.g.", "...gg..", ".rrgrr.", "rwrrrrr",
                        "rrrrrrr", "rrrrrrr", ".rr.rr."};
  const Palette colors = {{'r', 0xE63946}, {'g', 0x2A9D4B}, {'w', 0xFFD6D6}};

  Painter paint(game, {.width = width, .height = 320});
  paint.clear(0xBDE6F7);
  paint.spline(smooth({{0, 270}, {80, 245}, {170, 280}, {240, 255}}), 0x8CCB5E);
  paint.sprite({apple_x - 10, apple_y - 21}, apple, colors, 3);
  paint.at({basket, basket_y},
           [&] { paint.polygon({{-24, 0}, {24, 0}, {17, 24}, {-17, 24}}, 0x9C6334); });
  paint.number({10, 10}, score, {.color = 0x1D3557, .scale = 3});
  // An ordinary C++ loop runs at build time, and unrolls.
  for (int life = 0; life < 3; ++life) {
    paint.when(lives > life, [&] { paint.sprite({216 - 20 * life, 12}, apple, colors, 2); });
  }
  paint.when(lives == 0, [&] {
    paint.blend(true, 0x000000, 0.5);
    paint.text({120, 120}, "Best", {.scale = 3, .align = Align::center});
    paint.number({120, 156}, best, {.scale = 5, .align = Align::center});
  });
  return game.build();
}

int main(int argc, char** argv) { return write_cartridge(argc, argv, catch_apples); }
