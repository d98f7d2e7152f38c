// The hardest art for the renderer: a scrolling map whose tiles are noise.
#include "neuralengine/authoring.hpp"
#include "suites.hpp"
#include "support/dice.hpp"

namespace neuralengine::bench {
namespace {

Cartridge noisy_map(int kinds) {
  constexpr int side = 16;
  constexpr int columns = 120;
  testing::Dice dice(1);
  SpriteSheet sheet;
  for (int kind = 0; kind < kinds; ++kind) {
    SpriteFrame& tile = sheet.frames.emplace_back(SpriteFrame{side, side});
    for (int i = 0; i < side * side; ++i)
      tile.pixels.push_back(static_cast<std::uint32_t>(dice.between(1, 16)) * 0x0F3D07);
  }
  std::vector<int> cells(std::size_t{columns} * 15);
  for (int& cell : cells) cell = dice.between(0, kinds - 1);
  const TileMap map(columns, cells, side);

  ReLUBuilder game;
  const State focus = game.state("focus", {.max = columns * side, .initial = 777});
  Painter paint(game, {.width = 320, .height = 240, .pixel_art = true});
  paint.through({.focus = {focus, 0}, .world = map.area()}, [&] { paint.tile_map(map, sheet); });
  return game.build();
}

}  // namespace

void add_tile_benchmarks() {
  for (const int kinds : {6, 60}) {
    add("growth draw a map, by kinds of noisy tile", strings::concat(kinds),
        [=](benchmark::State& state) { time_full_frame(state, noisy_map(kinds)); });
  }
}

}  // namespace neuralengine::bench
