// Lesson 2: motion in fractions of a pixel, blocks, and events for the host.
#include <neuralengine/authoring.hpp>

using namespace neuralengine;

constexpr int width = 320;
constexpr int floor_y = 200;
constexpr int radius = 12;

Cartridge bounce() {
  ReLUBuilder game({.id = "bounce", .title = "Bounce"});

  // A step is a power of two. Quarters and eighths are exact in float32; tenths are not.
  const State x = game.state("x", {.min = radius, .max = width - radius, .initial = 40});
  const State y = game.state("y", {.min = 0, .max = floor_y, .step = 0.25, .initial = 60});
  const State fall = game.state("fall", {.min = -8, .max = 8, .step = 0.25});
  const Flag leftward = game.flag("leftward");
  const State score = game.state("score", {.min = 0, .max = 999});

  // Rules read from top to bottom, and each line sees the assignments above it.
  fall = minimum(fall + 0.25, 8);
  y = maximum(y + fall, 0);

  // y may be out of range for a moment. The builder sees that this block brings it back.
  game.when(y > floor_y - radius, [&] {
    y = floor_y - radius;
    fall = -8;
    score = mod(score + 1, 1000);
    game.event("bounced");  // The host can play a sound on this.
  });

  x = clamp(x + select(leftward, -2, 2), radius, width - radius);
  leftward = (leftward || x == width - radius) && x != radius;

  Painter paint(game, {.width = width, .height = 240});
  paint.gradient({0, 0, width, floor_y}, 0x2B2D6E, 0xF08A5D);
  paint.rect({0, floor_y, width, 40}, 0x22223B);
  paint.circle({x, y}, radius, select(leftward, Color(0x7CF5C8), Color(0xFFE66D)));
  paint.number({12, 212}, score);
  return game.build();
}

int main(int argc, char** argv) { return write_cartridge(argc, argv, bounce); }
