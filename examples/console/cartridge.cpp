// Compiles the console, with no program in it, to console.cart.
#include "machine.hpp"

int main(int argc, char** argv) {
  return neuralengine::write_cartridge(argc, argv, [] {
    neuralengine::ReLUBuilder game({.id = "console", .title = "Neural console"});
    const console::Machine machine(game, {});
    console::add_programmable_rules(game, machine);
    console::add_picture(game, machine);
    return game.build();
  });
}
