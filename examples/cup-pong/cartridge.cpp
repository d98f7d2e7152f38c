// Compiles Cup Pong to cup-pong.cart.
#include "cup_pong.hpp"

int main(int argc, char** argv) {
  return neuralengine::write_cartridge(argc, argv, [] {
    neuralengine::ReLUBuilder game({.id = "cup-pong", .title = "Cup Pong"});
    const cup_pong::World world(game);
    cup_pong::add_rules(game, world);
    cup_pong::add_task(game, world);
    cup_pong::add_picture(game, world);
    return game.build();
  });
}
