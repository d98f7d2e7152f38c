// The rules of voxel parkour.
#include <string>

#include "parkour.hpp"

namespace parkour {
namespace {

constexpr int ticks = 60;  // a second
constexpr int acceleration = 35 * voxel / ticks / ticks;
constexpr int gravity = 30 * voxel / ticks / ticks;
constexpr int top_speed = 6 * voxel / ticks;
constexpr int jump_speed = 10 * voxel / ticks;
constexpr int fastest_fall = 36 * voxel / ticks;  // faster than any fall within the grid

constexpr int far_side = grid_size * voxel - half_width;
constexpr int lowest = -4 * voxel;
constexpr int highest = grid_size * voxel;
constexpr int start_xz = voxel * 5 / 2;
constexpr int start_y = 3 * voxel + half_height;

Box in_parts(const Box& box) {
  return {{box.min.x * voxel, box.min.y * voxel, box.min.z * voxel},
          {box.max.x * voxel, box.max.y * voxel, box.max.z * voxel}};
}

Box body_at(const Point3& centre) {
  return Box::around(centre, {half_width, half_height, half_width});
}

Bit hits_platform(const Point3& centre, const Map& map) {
  Bit hit = false;
  for (const Box& platform : map.platforms)
    hit = hit || overlaps(body_at(centre), in_parts(platform));
  return hit;
}

/// Friction leaves four fifths, rounded toward 0 so that the player does come to rest.
Signal walked(const Signal& speed, const Signal& push) {
  const Signal pushed = speed + acceleration * push;
  const Signal left = minimum(floor_div(4 * abs(pushed), 5), top_speed);
  return select(pushed < 0, -left, left);
}

/// A blocked axis keeps its old coordinate, and loses its speed.
void move(ReLUBuilder& game, const World& world, const Map& map) {
  const auto walk = [&](const State& coordinate, const State& speed, const Point3& target) {
    const Signal next = coordinate + speed;
    game.when(next >= half_width && next <= far_side && !hits_platform(target, map),
              [&] { coordinate = next; })
        .otherwise([&] { speed = 0; });
  };
  walk(world.x, world.vx, world.centre() + Point3{world.vx, 0, 0});
  const Bit blocked = hits_platform(world.centre() + Point3{0, world.vy, 0}, map);
  world.grounded = blocked && world.vy < 0;
  game.when(blocked, [&] { world.vy = 0; }).otherwise([&] {
    world.y = minimum(world.y + world.vy, highest);
  });
  walk(world.z, world.vz, world.centre() + Point3{0, 0, world.vz});
}

}  // namespace

World::World(ReLUBuilder& game)
    : x(game.state("x", {.min = half_width, .max = far_side, .initial = start_xz})),
      y(game.state("y", {.min = lowest, .max = highest, .initial = start_y})),
      z(game.state("z", {.min = half_width, .max = far_side, .initial = start_xz})),
      vx(game.state("vx", {.min = -top_speed, .max = top_speed})),
      vy(game.state("vy", {.min = -fastest_fall, .max = jump_speed})),
      vz(game.state("vz", {.min = -top_speed, .max = top_speed})),
      grounded(game.flag("grounded")),
      seed(game.state("seed", {.min = 0, .max = 65'535})),
      score(game.state("score", {.min = 0, .max = 999})) {}

void add_rules(ReLUBuilder& game, const World& world) {
  const Bit forward = game.button("forward", {.label = "Forward", .keys = {"W", "Up"}});
  const Bit back = game.button("back", {.label = "Back", .keys = {"S", "Down"}});
  const Bit left = game.button("left", {.label = "Left", .keys = {"A", "Left"}});
  const Bit right = game.button("right", {.label = "Right", .keys = {"D", "Right"}});
  const Bit jump = game.button("jump", {.label = "Jump", .keys = {"Space"}});

  Map map;
  game.scope("map", [&] { map = map_of(world.seed); });
  game.scope("physics", [&] {
    world.vx = walked(world.vx, right - left);
    world.vz = walked(world.vz, back - forward);
    world.vy =
        maximum(select(jump && world.grounded, jump_speed, world.vy) - gravity, -fastest_fall);
    move(game, world, map);
  });

  const Box above_goal = {map.goal.min + Point3{0, 1, 0}, map.goal.max + Point3{0, 1, 0}};
  const Bit arrived = world.grounded && overlaps(body_at(world.centre()), in_parts(above_goal));
  const Bit fell = world.y < lowest;
  game.event("scored", arrived);
  game.event("fell", fell);
  world.score = minimum(world.score + arrived, 999);
  world.seed = mod(world.seed + arrived, 65'536);
  game.when(arrived || fell, [&] {
    world.x = world.z = start_xz;
    world.y = start_y;
    world.vx = world.vy = world.vz = 0;
    world.grounded = false;
  });
}

void add_task(ReLUBuilder& game, const World& world) {
  game.task([&](TaskBuilder& task) {
    task.choose({"left", "right"});
    task.choose({"forward", "back"});
    task.choose({"jump"});
    task.reward(task.event("scored") - task.event("fell"));
    task.end(task.event("scored") || task.event("fell"));
    task.time_limit(60 * ticks);
    task.start(world.seed, task.seed(65'536));
    task.observe({world.x, world.y, world.z, world.vx, world.vy, world.vz, world.grounded});
    const Map map = map_of(world.seed);
    for (std::size_t i = 1; i < map.platforms.size(); ++i) {  // The first is always the same.
      const std::string name = "platform_" + std::to_string(i);
      const Box& platform = map.platforms[i];
      task.observe(name + "_x", platform.min.x);
      task.observe(name + "_y", platform.min.y);
      task.observe(name + "_z", platform.min.z);
      task.observe(name + "_size", platform.max.x - platform.min.x);
    }
  });
}

}  // namespace parkour
