// The console's own display.
#include <string>
#include <vector>

#include "machine.hpp"

namespace console {
namespace {

constexpr std::uint32_t unlit = 0x0A0C16;

/// Values 0 to 3 have a colour each, and all others share one.
struct Display {
  explicit Display(const Machine& machine) {
    for (const char ink : {'0', '1', '2', '3', '4'})
      tiles.emplace_back(9, std::string(9, ink) + ".").emplace_back(".");
    for (const State& cell : machine.memory) cells.push_back(minimum(cell, 4));
  }

  std::vector<Sprite> tiles;
  std::vector<Signal> cells;
  Palette colors = {
      {'0', 0x1B2138}, {'1', 0x55608C}, {'2', 0xF2545B}, {'3', 0xFFE066}, {'4', 0x4CD48A}};
};

}  // namespace

void add_screen(ReLUBuilder& game, const Machine& machine) {
  game.screen([&](ScreenBuilder& screen) {
    const Display display(machine);
    screen.grid(columns, display.cells, display.tiles, display.colors, unlit);
    screen.counter("Score", machine.score);
  });
}

void add_picture(ReLUBuilder& game, const Machine& machine) {
  constexpr std::uint32_t dim = 0x7F8BB5;
  Painter paint(game, {.width = 640, .height = 480});
  paint.clear(0x141829);
  paint.octagon({24, 24, 392, 432}, 10, unlit);

  const Display display(machine);
  paint.scope("screen", [&] {
    paint.grid({42, 42}, columns, display.cells, display.tiles, display.colors, 4);
  });

  paint.scope("registers", [&] {
    int top = 48;
    for (const auto& [name, value] : {std::pair{"PC", &machine.pc},
                                      {"A", &machine.a},
                                      {"B", &machine.b},
                                      {"IN", &machine.button}}) {
      paint.text({444, top + 3}, name, {.color = dim, .scale = 3});
      paint.number({608, top}, *value, {.scale = 4, .align = Align::right});
      top += 64;
    }
    paint.circle({454, 424}, 9, select(machine.waiting, Color(0xFFE066), 0x4CD48A));
    paint.when(machine.waiting, [&] { paint.text({478, 414}, "SYNC", {.color = dim, .scale = 3}); })
        .otherwise([&] { paint.text({478, 414}, "RUN", {.color = dim, .scale = 3}); });
  });
}

}  // namespace console
