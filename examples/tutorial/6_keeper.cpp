// Lesson 6: trained networks in a game. One plays it, and another colours it.
// 6_train.py made both, and `neuralengine import` turned them from ONNX into JSON.
#include <neuralengine/authoring.hpp>
#include <neuralengine/json.hpp>

using namespace neuralengine;

constexpr int left_wall = 8;
constexpr int right_wall = 248;
constexpr int floor_y = 280;
constexpr int dusk_score = 16;

Cartridge keeper() {
  // CMake says where the files are. They are read now, while the game is compiled.
  const Network landing = *load_network(LESSON_DIRECTORY "/6_landing.json");
  const Network dusk = *load_network(LESSON_DIRECTORY "/6_dusk.json");

  ReLUBuilder game({.id = "keeper", .title = "Keeper"});
  const State paddle = game.state("paddle", {.min = left_wall, .max = right_wall, .initial = 128});
  const State x = game.state("x", {.min = left_wall, .max = right_wall, .initial = 60});
  const State y = game.state("y", {.min = 0, .max = floor_y});
  const State drift = game.state("drift", {.min = -3, .max = 3, .initial = 3});
  const State score = game.state("score", {.min = 0, .max = 999});
  const Random random = game.random("random");
  const Bit left = game.button("left", {.label = "Left", .keys = {"Left"}});
  const Bit right = game.button("right", {.label = "Right", .keys = {"Right"}});
  const Bit autopilot = game.button(
      "autopilot", {.label = "Trained pilot", .keys = {"N"}, .role = ControlRole::pilot});

  // Trained weights lie on no lattice. To steer the rules, a network is compiled to fixed point,
  // and its result is then a proved signal like any other. This one works in -1..1.
  const State steer = game.local(3 * (right - left));
  game.scope("pilot", [&] {
    const Signal guess =
        call_network(landing, {{x - 128, 1.0 / 120}, {y - 140, 1.0 / 140}, {drift, 1.0 / 3}},
                     {.output_step = 1.0 / 64})[0];
    game.when(autopilot, [&] { steer = floor(clamp(128 + 120 * guess - paddle, -3, 3)); });
  });
  paddle = clamp(paddle + steer, left_wall, right_wall);

  game.when(x + drift < left_wall || x + drift > right_wall, [&] { drift = -drift; });
  x = clamp(x + drift, left_wall, right_wall);
  y += 4;
  game.when(y > floor_y, [&] {
    score = select(abs(x - paddle) <= 30, minimum(score + 1, 999), 0);
    drift = random.next(-3, 3);
    y = 0;
  });

  Painter paint(game, {.width = 256, .height = 320, .outside = 0x1D2B53});
  paint.clear(0x9FD8F5);
  paint.spline(smooth({{0, 250}, {90, 215}, {180, 262}, {256, 230}}), 0x7CC46A);
  paint.circle({x, y}, 8, 0xFFFFFF);
  // A colour head needs no rounding, since nothing depends on a pixel. It is given the colour so
  // far, and here the height and how late it is.
  paint.color_head(dusk, {{paint.y(), 1.0 / 320}, {minimum(score, dusk_score), 1.0 / dusk_score}});
  // What is drawn afterwards keeps its own colour.
  paint.rect({paddle - 26, floor_y + 8, 52, 10}, 0xFFD23F);
  paint.number({10, 10}, score, {.scale = 3});
  return game.build();
}

int main(int argc, char** argv) { return write_cartridge(argc, argv, keeper); }
