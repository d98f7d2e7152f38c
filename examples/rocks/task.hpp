// The task of Rocks: three lives, paid by the score. It finds the game's states by their names.
#pragma once

#include <neuralengine/authoring.hpp>
#include <string>

inline void rocks_task(neuralengine::TaskBuilder& task) {
  using namespace neuralengine;
  const auto point = [&](const std::string& name) {
    return Vec2{task.state(name + "_x"), task.state(name + "_y")};
  };
  task.choose({{"steer", -1}, {"steer", 1}});
  task.choose({"thrust"});
  task.choose({"fire"});
  task.ticks_per_step(1);  // The gun repeats while it is held.
  task.press("autopilot", task.state("started") == 0);
  task.end(task.state("lives") == 0);
  task.start(task.state("random"), task.seed(65'536));

  const Vec2 ship = point("ship");
  const Vec2 heading = unit_at(task.state("angle"), {.turn = 64, .step = 1.0 / 32});
  task.observe({ship.x, ship.y, task.state("speed_x"), task.state("speed_y"), task.state("shield"),
                task.state("reload")});
  task.observe("heading_x", heading.x);
  task.observe("heading_y", heading.y);
  Signal nearest = 1'000;
  Vec2 target = {};
  for (int i = 0; i < 16; ++i) {
    const std::string name = "rock" + std::to_string(i);
    const Bit is_alive = task.state(name + "_alive") == 1;
    const Vec2 offset = select(is_alive, point(name + "_at") - ship, Vec2{});
    const Vec2 speed = select(is_alive, point(name + "_speed"), Vec2{});
    task.observe(name + "_size", is_alive * task.state(name + "_size"));
    task.observe(name + "_x", offset.x);
    task.observe(name + "_y", offset.y);
    task.observe(name + "_speed_x", speed.x);
    task.observe(name + "_speed_y", speed.y);
    const Signal distance = select(is_alive, abs(offset.x) + abs(offset.y), 1'000);
    target = select(distance < nearest, offset + 16 * speed, target);
    nearest = minimum(nearest, distance);
  }
  const Signal miss = cross(heading, target);  // The pilot aims ahead of the nearest.
  task.pilot("steer", (miss > 5) - (miss < -5));
  task.pilot("fire", nearest < 1'000 && abs(miss) < 14);
}
