// Lesson 1: state, a button, a rule, and a picture.
#include <neuralengine/authoring.hpp>

using namespace neuralengine;

Cartridge counter() {
  ReLUBuilder game({.id = "counter", .title = "Counter"});

  // State lasts from tick to tick. Its range is a promise, and the builder holds you to it:
  // take away the `minimum` below, and it names this file and line, and says the score can be 100.
  const State score = game.state("score", {.min = 0, .max = 99});
  const Bit up = game.button("up", {.label = "Count", .keys = {"Space"}});

  // This code runs once, to make weights, so a C++ `if` cannot look at a button. `when` can.
  game.when(game.pressed(up), [&] { score = minimum(score + 1, 99); });

  // Making the Painter ends the rules. Later shapes cover earlier ones.
  Painter paint(game, {.width = 240, .height = 160});
  paint.clear(0x1D2B53);
  paint.text({120, 28}, "Presses", {.color = 0x9FB4E8, .align = Align::center});
  paint.number({120, 64}, score, {.scale = 9, .align = Align::center});

  // A "reset" control comes for free.
  return game.build();
}

int main(int argc, char** argv) { return write_cartridge(argc, argv, counter); }
