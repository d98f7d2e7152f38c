// The rules of Flappy.
#include <array>
#include <string>

#include "flappy.hpp"

namespace flappy {
namespace {

constexpr int gravity = 6;  // These three are in sixteenths of a pixel, each tick.
constexpr int flap_velocity = -104;
constexpr int terminal_velocity = 144;
constexpr int top_score = 9999;
constexpr int pilot_slack = 22;  // The pilot flaps this far below the centre of the gap.

constexpr int highest_y = bird_half_height * subpixels;
constexpr int lowest_y = (ground - bird_half_height) * subpixels;
constexpr int bird_left = bird_x - bird_half_width;
constexpr int bird_right = bird_x + bird_half_width;

// The course is one run of the generator: these are the values before the seed, and the seed.
constexpr std::array<int, pipe_count> first_randoms = {187, 168, 73};

/// The nearest pipe that the bird has not left behind: its left edge, and its gap.
Point pipe_ahead(const World& world) {
  Point nearest = {2 * width + 1, height / 2};
  for (const Pipe& pipe : world.pipes) {
    const Bit is_nearer = pipe.x + pipe_width >= bird_left && pipe.x < nearest.x;
    nearest = select(is_nearer, Point{pipe.x, pipe.gap}, nearest);
  }
  return nearest;
}

Bit pilot_flaps(const World& world) {
  return world.bird_y >= (pipe_ahead(world).y + pilot_slack) * subpixels;
}

void move_bird(const World& world, const Bit& flap) {
  world.velocity =
      select(flap, flap_velocity, minimum(world.velocity + gravity, terminal_velocity));
  world.bird_y = clamp(world.bird_y + world.velocity, highest_y, lowest_y);
}

/// A pipe that has left on the left comes back on the right, with a new gap.
void move_pipes(ReLUBuilder& game, const World& world) {
  const Signal random = world.course.next(world.random);
  Bit any_recycled = false;
  for (const Pipe& pipe : world.pipes) {
    pipe.x -= pipe_speed;
    const Bit gone = pipe.x + pipe_width < 0;
    game.when(gone, [&] {
      pipe.x += pipe_count * pipe_spacing;
      pipe.gap = world.course.gap(random);
    });
    any_recycled = any_recycled || gone;
  }
  game.when(any_recycled, [&] { world.random = random; });
  world.phase = mod(world.phase + pipe_speed, pipe_spacing);
}

/// Boxes that touch collide.
Bit crashed(const World& world) {
  constexpr int clearance = (gap_height / 2 - bird_half_height) * subpixels;
  Bit crash = world.bird_y >= lowest_y;
  for (const Pipe& pipe : world.pipes) {
    const Bit alongside = pipe.x <= bird_right && pipe.x + pipe_width >= bird_left;
    crash = crash || (alongside && abs(world.bird_y - pipe.gap * subpixels) >= clearance);
  }
  return crash;
}

/// Whether a pipe's right edge went past the bird in this tick.
Bit passed_pipe(const World& world) {
  Bit passed = false;
  for (const Pipe& pipe : world.pipes) {
    const Signal right_edge = pipe.x + pipe_width;
    passed = passed || (right_edge < bird_left && right_edge + pipe_speed >= bird_left);
  }
  return passed;
}

void fly(ReLUBuilder& game, const World& world, const Bit& flap) {
  game.sound("flapped",
             {.wave = Waveform::triangle, .pitch = 320, .sweep = 380, .volume = 0.8, .hold = 2},
             flap);
  game.scope("bird", [&] { move_bird(world, flap); });
  game.scope("pipes", [&] { move_pipes(game, world); });
  game.scope("collision", [&] {
    world.alive = !crashed(world);
    game.sound("crashed", {.wave = Waveform::noise, .pitch = 600, .sweep = -500, .release = 24},
               !world.alive);
  });
  game.scope("score", [&] {
    const Bit scored = world.alive && passed_pipe(world);
    game.sound("scored", {.pitch = 988, .sweep = 330, .volume = 0.3, .release = 12}, scored);
    world.score = minimum(world.score + scored, top_score);
    world.best = maximum(world.best, world.score);
  });
}

}  // namespace

World::World(ReLUBuilder& game, const Course& gaps)
    : course(gaps),
      bird_y(game.state("bird_y", {.min = 0, .max = 9000, .initial = 300 * subpixels})),
      velocity(game.state("velocity", {.min = flap_velocity, .max = terminal_velocity})),
      alive(game.flag("alive", {.initial = true})),
      started(game.flag("started")),
      score(game.state("score", {.min = 0, .max = top_score})),
      best(game.state("best", {.min = 0, .max = top_score, .saved = true})),
      random(game.state("random",
                        {.min = 0, .max = gaps.last_random, .initial = first_randoms.back()})),
      phase(game.state("phase", {.min = 0, .max = pipe_spacing - 1})) {
  int x = width;
  for (const int value : first_randoms) {
    const std::string name = "pipe_" + std::to_string(pipes.size());
    const int gap = highest_gap + 5 * value / 8;
    pipes.push_back({game.state(name + "_x", {.min = -pipe_width, .max = 2 * width, .initial = x}),
                     game.state(name + "_gap", {.min = 100, .max = 460, .initial = gap})});
    x += pipe_spacing;
  }
}

void add_rules(ReLUBuilder& game, const World& world, const Block& before_flight) {
  const Bit flap_button = game.button("flap", {.label = "Flap", .keys = {"Space", "Up"}});
  game.reset_button({.label = "Restart", .keys = {"R"}});
  const Bit autopilot = game.button(
      "autopilot", {.label = "Neural pilot", .keys = {"A"}, .role = ControlRole::pilot});

  game.reset_when(flap_button && !world.alive);
  before_flight();

  Bit flap = flap_button;
  game.scope("pilot", [&] { flap = flap || (autopilot && pilot_flaps(world)); });

  game.scope("flight", [&] {
    game.when(world.alive && (world.started || flap_button || autopilot), [&] {
      world.started = true;
      fly(game, world, flap);
    });
  });
}

void add_task(ReLUBuilder& game, const World& world, const TaskBlock& start) {
  game.task([&](TaskBuilder& task) {
    start(task);
    task.choose({"flap"});
    task.press("autopilot", !world.started);  // One tick of it takes off, with no flap needed.
    task.reward(task.event("scored") - task.event("crashed"));
    task.end(!world.alive);
    const Point ahead = pipe_ahead(world);
    task.observe({world.bird_y, world.velocity});
    task.observe("pipe_distance", clamp(ahead.x - bird_x, -pipe_spacing / 2, pipe_spacing));
    task.observe("below_gap", clamp(world.bird_y / subpixels - ahead.y, -gap_height, gap_height));
    task.pilot("flap", pilot_flaps(world));
  });
}

}  // namespace flappy
