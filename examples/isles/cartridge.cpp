// Compiles Neural Isles to isles.cart.
#include "isles.hpp"

int main(int argc, char** argv) {
  return neuralengine::write_cartridge(argc, argv, [] {
    const isles::Level level;
    neuralengine::ReLUBuilder game({.id = "isles", .title = "Neural Isles"});
    isles::add_picture(game, isles::add_rules(game, level), level);
    return game.build();
  });
}
