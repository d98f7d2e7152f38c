// Compiles Pong to pong.cart.
#include "pong.hpp"

int main(int argc, char** argv) {
  return neuralengine::write_cartridge(argc, argv, [] {
    neuralengine::ReLUBuilder game({.id = "pong", .title = "Pong"});
    const pong::World world(game);
    pong::add_rules(game, world);
    pong::add_task(game, world);
    pong::add_picture(game, world);
    return game.build();
  });
}
