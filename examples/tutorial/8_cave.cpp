// Lesson 8: art from files. 8_sheet.png is a sheet of 8 x 8 frames, and 8_cave.csv is a map of
// their numbers, which a spreadsheet can edit. Save either, and the next build takes it up.
#include <neuralengine/assets.hpp>

using namespace neuralengine;

enum Frame { floor_tile, wall_tile, gem_tile, hero_still, hero_stepping };

Cartridge cave() {
  const SpriteSheet sheet = load_sprite_sheet("8_sheet.png", {.width = 8, .height = 8});
  TileMap map = load_tile_map("8_cave.csv", 8);
  // A map is constant. Whatever can change comes out of it, and becomes state.
  const std::vector<Rect> spots = map.extract(gem_tile);

  ReLUBuilder game({.id = "cave", .title = "Cave"});
  const TileTerrain terrain(game, map, {.solid = {wall_tile}});
  const TileBody hero = terrain.body("hero", {.size = {6, 6}, .start = {17, 17}, .step = 1});
  const StateArray gems = game.array("gem", std::ssize(spots), {.max = 1, .initial = 1});
  const State score = game.state("score", {.max = spots.size()});
  const State steps = game.state("steps", {.max = 15});
  const Flag facing_left = game.flag("facing_left");
  const Signal across = game.number("across", {.min = -1, .max = 1, .keys = {"Left", "Right"}});
  const Signal down = game.number("down", {.min = -1, .max = 1, .keys = {"Up", "Down"}});

  hero.speed = {across, down};
  terrain.move(hero);
  game.when(across != 0, [&] { facing_left = across < 0; });
  steps = select(hero.speed == Vec2{0, 0}, 0, (steps + 1) % 16);
  for (std::size_t i = 0; i < spots.size(); ++i) {
    game.when(gems[i] == 1 && overlaps(hero.rect(), spots[i]), [&] {
      gems[i] = 0;
      game.sound("found", {.pitch = 880, .sweep = 440, .volume = 0.3});
    });
  }
  score = spots.size() - sum(gems);

  // Each unit of pixel art is one square pixel, however large the window is.
  Painter paint(game, {.width = 128, .height = 96, .pixel_art = true});
  paint.clear(0x2A2438);
  paint.through({.focus = hero.centre(), .world = map.area()}, [&] {
    paint.tile_map(map, sheet);
    for (std::size_t i = 0; i < spots.size(); ++i)
      paint.when(gems[i] == 1, [&] { paint.sprite(spots[i].corner(), sheet, gem_tile); });
    const SpriteAnimation walk = {.frames = {hero_still, hero_stepping}, .ticks = {8}};
    paint.sprite(hero.at - Vec2{1, 2}, sheet, walk.frame_at(steps), {.flip_x = facing_left});
  });
  const TextStyle style = {.scale = 1, .align = Align::center, .shadow = 0x000000};
  paint.number({120, 3}, score, style);
  paint.when(score == spots.size(), [&] { paint.text({64, 30}, "¡Olé! Très bien", style); });
  return game.build();
}

int main(int argc, char** argv) { return write_cartridge(argc, argv, cave); }
