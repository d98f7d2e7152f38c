// Lesson 10: the first person. Find the golden floor. W, A, S and D walk, and the mouse turns.
#include <neuralengine/authoring.hpp>

using namespace neuralengine;

Cartridge maze() {
  // A wall is a cell with a high floor. One cell is 1 by 1, and heading 0 looks up these rows.
  const Material bricks = {0xE08860, Pattern::bricks(0.5, 0.25, 1.0 / 32, 0x583030)};
  const Level level({"#########",  //
                     "#*..#...#",  //
                     "###.#.#.#",  //
                     "#.....#.#",  //
                     "#.###.###",  //
                     "#...#...#",  //
                     "#########"},
                    {{'#', {.floor = 1, .wall = bricks}},
                     {'.', {.ground = {0x709060, Pattern::checks(0.5, 0x608050)}}},
                     {'*', {.floor = 0.125, .ground = 0xFFD23F}}});

  ReLUBuilder game({.id = "maze", .title = "Maze"});
  NeuralPhysics3D physics(game, {.gravity = 1.0 / 128,
                                 .jump_speed = 0,
                                 .terminal_speed = 0.125,
                                 .walk_speed = 1.0 / 32,
                                 .step = 1.0 / 1024,
                                 .climb = 0.125});
  const Body hero = physics.body(
      "hero",
      {.half_size = {0.25, 0.25, 0.25}, .start = level.place(5, 5, 0.25), .max = {9, 1, 7}});
  const State heading = game.state("heading", {.max = 1023.75, .step = 0.25});  // 1024 is a turn.
  const State score = game.state("score", {.max = 1});

  const FirstPersonControls keys = first_person_controls(game);
  heading = mod(heading + keys.turn, 1024);
  physics.level(level);
  physics.move(hero, physics.stride_along(keys.right, keys.forward, heading), false);
  game.when(hero.feet().y > 0, [&] { score = 1; });

  Painter paint(game, {.width = 480, .height = 270, .step = 0.25});  // 1920 x 1080 samples
  NeuralScene3D scene(paint, Perspective{hero.centre() + Point3{0, 0.25, 0}, heading});
  scene.level(level);
  scene.sky(0xFFD8A0, 0x4070D0);
  scene.fog(10);
  scene.draw();
  paint.when(score == 1, [&] { paint.text({150, 40}, "You found it!"); });
  return game.build();
}

int main(int argc, char** argv) { return write_cartridge(argc, argv, maze); }
