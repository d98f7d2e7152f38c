// Compiles Flappy to flappy.cart.
#include "flappy.hpp"

int main(int argc, char** argv) {
  return neuralengine::write_cartridge(argc, argv, [] {
    neuralengine::ReLUBuilder game({.id = "flappy", .title = "Flappy"});
    const flappy::World world(game);
    flappy::add_rules(game, world);
    flappy::add_task(game, world, [&](neuralengine::TaskBuilder& task) {
      neuralengine::Signal random = task.seed(world.course.last_random + 1);
      for (const flappy::Pipe& pipe : world.pipes) {
        random = world.course.next(random);
        task.start(pipe.gap, world.course.gap(random));
      }
      task.start(world.random, random);
    });
    flappy::add_picture(game, world);
    return game.build();
  });
}
