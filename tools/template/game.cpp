// Collect ten coins before the time runs out.
#include <neuralengine/authoring.hpp>

using namespace neuralengine;

constexpr int width = 320;
constexpr int height = 240;
constexpr int edge = 12;
constexpr int top = 44;
constexpr int speed = 3;
constexpr int round_ticks = 20 * 60;
constexpr int coins_to_win = 10;

Cartridge make_game() {
  ReLUBuilder game({.id = "{{id}}"});

  // All that the game remembers. The builder proves that each value stays in its range.
  const State x = game.state("x", {.min = edge, .max = width - edge, .initial = 100});
  const State y = game.state("y", {.min = top, .max = height - edge, .initial = 140});
  const State coin_x = game.state("coin_x", {.min = edge, .max = width - edge, .initial = 220});
  const State coin_y = game.state("coin_y", {.min = top, .max = height - edge, .initial = 140});
  const State time = game.state("time", {.min = 0, .max = round_ticks, .initial = round_ticks});
  const State score = game.state("score", {.min = 0, .max = 99});
  const Random random = game.random("random", {.kept = true});

  // The window and the web page take their keys and touch buttons from these.
  const Bit left = game.button("left", {.label = "Left", .keys = {"Left", "A"}});
  const Bit right = game.button("right", {.label = "Right", .keys = {"Right", "D"}});
  const Bit up = game.button("up", {.label = "Up", .keys = {"Up", "W"}});
  const Bit down = game.button("down", {.label = "Down", .keys = {"Down", "S"}});

  // The rules run sixty times a second, top to bottom.
  game.when(time > 0, [&] {
    time -= 1;
    x = clamp(x + speed * (right - left), edge, width - edge);
    y = clamp(y + speed * (down - up), top, height - edge);
    game.when(abs(x - coin_x) < 16 && abs(y - coin_y) < 16, [&] {
      score = minimum(score + 1, 99);
      coin_x = random.next(edge, width - edge);
      coin_y = random.next(top, height - edge);
      game.sound("collected", {.pitch = 660 + 20 * score, .sweep = 400, .volume = 0.3});
    });
    game.sound("ended", {.wave = Waveform::saw, .pitch = 330, .sweep = -220, .release = 30},
               time == 0);
  });

  game.readout("won", score >= coins_to_win);  // game_test.cpp asks whether that can happen.

  // The picture, back to front.
  Painter paint(game, {.width = width, .height = height});
  paint.clear(0x1D2B53);
  paint.circle({coin_x, coin_y}, 7, 0xFFD23F);
  paint.rect({x - 10, y - 10, 20, 20}, 0x29ADFF);
  paint.rect({70, 12, floor_div(time, 5), 10}, 0x2A9D4B);
  paint.number({10, 10}, score, {.scale = 2});
  const TextStyle banner = {.scale = 3, .align = Align::center};
  paint.when(time == 0 && score < coins_to_win,
             [&] { paint.text({width / 2, 110}, "Time's up", banner); });
  paint.when(time == 0 && score >= coins_to_win,
             [&] { paint.text({width / 2, 110}, "You win", banner); });
  return game.build();
}

int main(int argc, char** argv) { return write_cartridge(argc, argv, make_game); }
