#include "dungeon.hpp"

int main(int argc, char** argv) {
  return neuralengine::write_cartridge(argc, argv, [] {
    neuralengine::ReLUBuilder game({.id = "dungeon", .title = "Dungeon"});
    const neuralengine::Level level = dungeon::make_level();
    const dungeon::World world = dungeon::add_rules(game, level);
    dungeon::add_task(game, world);
    dungeon::add_picture(game, level, world);
    return game.build();
  });
}
