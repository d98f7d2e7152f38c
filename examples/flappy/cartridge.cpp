// Compiles Flappy to flappy.cart.
#include "flappy.hpp"

int main(int argc, char** argv) {
  return neuralengine::write_cartridge(argc, argv, [] {
    neuralengine::ReLUBuilder game({.id = "flappy", .title = "Flappy"});
    const flappy::World world(game);
    flappy::add_rules(game, world);
    flappy::add_picture(game, world);
    return game.build();
  });
}
