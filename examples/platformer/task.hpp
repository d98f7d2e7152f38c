// Most of Hopper's task: one life, from the start of a level to its flag.
#pragma once

#include <neuralengine/authoring.hpp>
#include <string>

inline void add_task(neuralengine::TaskBuilder& task, const neuralengine::TileTerrain& terrain,
                     const neuralengine::TileBody& hero, std::size_t beetles) {
  using namespace neuralengine;
  task.choose({"left", "right"});
  task.choose({"jump"});
  task.ticks_per_step(1);  // A jump is higher while its button stays down.
  task.time_limit(3'000);
  const Signal level = task.state("level");
  task.start(level, task.seed(3));
  const Signal progress = select(task.change(level) > 0, 0, task.change(hero.at.x) / 16);
  task.reward(task.change(task.state("score")) + progress);

  task.observe({level, hero.at.x, hero.at.y, hero.speed.x, hero.speed.y, hero.grounded,
                task.state("jump_was_down")});
  for (const int ahead : {8, 24, 40}) {
    const std::string suffix = "_" + std::to_string(ahead);
    task.observe("wall" + suffix, terrain.blocks(Rect::at(hero.at + Vec2{ahead, 0}, {10, 14})));
    task.observe("ground" + suffix, terrain.supports(Rect::at(hero.at + Vec2{ahead, 14}, {2, 64})));
  }
  Signal nearest = 128;
  for (std::size_t i = 0; i < beetles; ++i) {
    const std::string name = "beetle" + std::to_string(i);
    const Signal ahead = task.state(name + "_body_x") - hero.at.x;
    nearest =
        minimum(nearest, select(task.state(name + "_alive") == 1 && ahead >= 0, relu(ahead), 128));
  }
  task.observe("beetle_distance", nearest);
  task.pilot("right", 1);
}
