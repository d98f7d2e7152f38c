// The rules of Neural Isles.
#include <string>

#include "isles.hpp"

namespace isles {
namespace {

World declare(ReLUBuilder& game, NeuralPhysics3D& physics, const Level& level) {
  const auto [half_x, half_y, half_z] = level.player_half;
  const auto [x, y, z] = level.start;
  World world = {physics.body("player", {.half_size = {half_x, half_y, half_z},
                                         .start = {x, y, z},
                                         .min = {-level.reach, half_y, -level.reach},
                                         .max = {level.reach, level.ceiling, level.reach}}),
                 game.state("camera", {.min = 0, .max = 3}),
                 game.state("score", {.min = 0, .max = 4}),
                 game.state("clock", {.min = 0, .max = bob_period - 1}),
                 {}};
  for (std::size_t i = 0; i < level.platforms.size(); ++i) {
    world.collected.push_back(game.flag("crystal_" + std::to_string(i)));
  }
  return world;
}

/// The highest that the player's feet will get, jumping now if standing.
Signal apex(const Body& player, const Level& level) {
  std::vector<int> rise_left;  // by vertical speed
  for (int speed = 0; speed <= level.jump_speed + level.gravity; ++speed) {
    const int next = speed - level.gravity;
    rise_left.push_back(next > 0 ? next + rise_left[static_cast<std::size_t>(next)] : 0);
  }
  return player.feet().y +
         lookup(rise_left, select(player.grounded, level.jump_speed + level.gravity, player.vy));
}

struct Intent {
  Stride stride;
  Bit jump;
};

/// To the platform of the first crystal left, or to the one before it if that is out of reach.
Point3 way_to_go(const World& world, const Level& level) {
  const auto top_of = [](const Platform& it) { return Point3{it.x, it.height, it.z}; };
  const Signal reach = apex(world.player, level);
  Point3 goal = world.player.feet();
  for (std::size_t i = level.platforms.size(); i-- > 0;) {
    const Point3 there = top_of(level.platforms[i]);
    const Point3 before = top_of(level.platforms[i == 0 ? 0 : i - 1]);
    goal = select(world.collected[i], goal, select(reach >= there.y, there, before));
  }
  return goal - world.player.feet();
}

Intent pilot(const World& world, const Level& level) {
  const Point3 way = way_to_go(world, level);
  return {{clamp(way.x, -level.walk_speed, level.walk_speed),
           clamp(way.z, -level.walk_speed, level.walk_speed)},
          way.y != 0};
}

void collect(ReLUBuilder& game, const World& world, const Level& level) {
  const Point3 half = {level.crystal_half, level.crystal_half, level.crystal_half};
  Signal count = 0;
  for (std::size_t i = 0; i < level.platforms.size(); ++i) {
    const Bit touching =
        overlaps(world.player.box(), Box::around(crystal_of(level.platforms[i], level), half));
    game.sound(
        "collected",
        {.wave = Waveform::triangle, .pitch = 880, .sweep = 880, .volume = 0.8, .release = 20},
        touching && !world.collected[i]);
    world.collected[i] = world.collected[i] || touching;
    count += world.collected[i];
  }
  world.score = count;
}

}  // namespace

World add_rules(ReLUBuilder& game, const Level& level) {
  NeuralPhysics3D physics(game, {.gravity = level.gravity,
                                 .jump_speed = level.jump_speed,
                                 .terminal_speed = level.terminal_speed,
                                 .walk_speed = level.walk_speed});
  World world = declare(game, physics, level);
  for (const Platform& platform : level.platforms) physics.solid(box_of(platform));

  const WalkControls walk = walk_controls(game);
  game.reset_button({.label = "Restart", .keys = {"R"}});
  const Bit autopilot = game.button(
      "autopilot", {.label = "Neural pilot", .keys = {"N"}, .role = ControlRole::pilot});

  world.camera = mod(world.camera + walk.turn, 4);
  world.clock = mod(world.clock + 1, bob_period);

  Intent intent = {physics.stride(walk.right, walk.forward, world.camera), walk.jump};
  game.scope("pilot", [&] { intent = select(autopilot, pilot(world, level), intent); });
  game.sound("jumped", {.pitch = 240, .sweep = 300, .volume = 0.3, .duty = 0.25},
             intent.jump && world.player.grounded);
  game.scope("physics", [&] { physics.move(world.player, intent.stride, intent.jump); });
  game.scope("crystals", [&] { collect(game, world, level); });
  return world;
}

void add_task(ReLUBuilder& game, const World& world, const Level& level) {
  game.task([&](TaskBuilder& task) {
    task.choose({"left", "right"});
    task.choose({"up", "down"});
    task.choose({"jump"});
    task.end(world.score == level.platforms.size());
    task.time_limit(2'000);
    const Body& player = world.player;
    task.observe({player.x, player.y, player.z, player.vy, player.grounded});
    for (const Flag& crystal : world.collected) task.observe({crystal});
    const std::vector<Signal> offset = digits(task.seed(64 * 64), 2, 64);
    task.start(player.x, level.start[0] - 32 + offset[0]);
    task.start(player.z, level.start[2] - 32 + offset[1]);
    // The buttons go by the screen, whose axes lie between the world's.
    const Point3 way = way_to_go(world, level);
    task.pilot("right", way.x - way.z > level.walk_speed);
    task.pilot("left", way.z - way.x > level.walk_speed);
    task.pilot("down", way.x + way.z > level.walk_speed);
    task.pilot("up", -way.x - way.z > level.walk_speed);
    task.pilot("jump", way.y != 0);
  });
}

}  // namespace isles
