// Compiles voxel parkour to parkour.cart.
#include "parkour.hpp"

int main(int argc, char** argv) {
  return neuralengine::write_cartridge(argc, argv, [] {
    neuralengine::ReLUBuilder game({.id = "parkour", .title = "Voxel parkour"});
    const parkour::World world(game);
    parkour::add_rules(game, world);
    parkour::add_task(game, world);
    parkour::add_picture(game, world);
    return game.build();
  });
}
