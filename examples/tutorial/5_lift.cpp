// Lesson 5: three dimensions. Ride the lift, and jump across to the gem.
#include <neuralengine/authoring.hpp>

using namespace neuralengine;

Cartridge lift() {
  ReLUBuilder game({.id = "lift", .title = "Lift"});

  // Lengths are in whatever unit you like, and times in ticks. y is up.
  NeuralPhysics3D physics(game, {.gravity = 0.125,
                                 .jump_speed = 1.5,
                                 .terminal_speed = 3,
                                 .walk_speed = 0.25,
                                 .step = 0.125});
  const Body hero = physics.body("hero", {.half_size = {1.5, 3, 1.5},
                                          .start = {12, 3, 12},
                                          .min = {-22, 3, -22},
                                          .max = {22, 60, 22}});
  const State camera = game.state("camera", {.min = 0, .max = 3});
  const State height = game.state("height", {.min = 0, .max = 24, .step = 0.125});
  const Flag rising = game.flag("rising", {.initial = true});
  const State score = game.state("score", {.min = 0, .max = 1});

  const Bit up = game.button("up", {.keys = {"Up"}});
  const Bit down = game.button("down", {.keys = {"Down"}});
  const Bit left = game.button("left", {.keys = {"Left"}});
  const Bit right = game.button("right", {.keys = {"Right"}});
  const Bit jump = game.button("jump", {.keys = {"Space"}});
  camera = mod(camera + game.pressed(game.button("turn", {.keys = {"E"}})), 4);

  // The same boxes serve the physics and the picture. The lift's is a function, so that each call
  // reads `height` as it is at that point.
  const Box tower = {{-20, 0, -20}, {-6, 26, -6}};
  const Point3 gem = {-13, 31, -13};
  const auto platform = [&] { return Box{{-2, height - 1, -2}, {8, height, 8}}; };

  const Box before = platform();
  height = clamp(height + select(rising, 0.125, -0.125), 0, 24);
  rising = (rising || height == 0) && height != 24;
  physics.moving_solid(before, platform());
  physics.solid(tower);

  // "Forward" is up the screen, whichever way the camera has turned.
  physics.move(hero, physics.stride(right - left, up - down, camera), jump);
  game.when(overlaps(hero.box(), Box::around(gem, {2, 3, 2})), [&] { score = 1; });

  Painter paint(game, {.width = 400, .height = 400});
  paint.clear(0x1D2B53);
  NeuralScene3D scene(paint, {.turn = camera, .target = {0, 22, 0}, .zoom = 4});
  scene.box({{-24, -3, -24}, {24, 0, 24}}, 0x6DBE73);
  scene.box(tower, 0xC9C2D9);
  scene.box(platform(), 0xF5C242);
  scene.box(hero.box(), 0xF2543D);
  scene.shadow(hero.feet(), 2.5);
  // A convex solid is what lies within all of its planes: normal . point <= offset.
  const std::vector<Plane> pyramid = {
      {{0, -1, 0}, 3}, {{2, 1, 0}, 3}, {{-2, 1, 0}, 3}, {{0, 1, 2}, 3}, {{0, 1, -2}, 3}};
  paint.when(score == 0, [&] { scene.convex(pyramid, gem, 0x5CF2FF); });
  scene.draw();

  // The Painter goes on over the scene.
  paint.when(score == 1,
             [&] { paint.text({200, 350}, "Got it!", {.scale = 4, .align = Align::center}); });
  return game.build();
}

int main(int argc, char** argv) { return write_cartridge(argc, argv, lift); }
