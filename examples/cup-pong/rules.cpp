// The rules of Cup Pong, in fixed point.
#include <string>

#include "cup_pong.hpp"

namespace cup_pong {
namespace {

constexpr int aim_rate = 7;    // 1.4 of full aim a second
constexpr int power_rate = 3;  // 0.9 of full power
constexpr int result_ticks = 26;

constexpr int per_tick = unit / ticks;  // from table units a second
constexpr int fastest_across = 100 * per_tick;
constexpr int fastest_up = 150 * per_tick;
constexpr int ball_radius = unit * 16 / 10;

// Distances to cups are in sixteenths, whose squares fit float32.
constexpr int coarse = 16;
constexpr int sink_squared = static_cast<int>(3.3 * coarse * 3.3 * coarse);
constexpr int rim_squared = static_cast<int>(5.6 * coarse * 5.6 * coarse);
constexpr double direction_step = 1.0 / 256;
constexpr double restitution = 0.55;
constexpr int rim_kick = 15 * per_tick;
constexpr int trig_one = 2048;

void park_ball(const World& world) {
  world.at = {origin.x * unit, origin.y * unit};
  world.z = origin_height * unit;
  world.speed = {0, 0};
  world.vz = 0;
}

void launch(const World& world) {
  const auto speed_along = [&](double share) {
    return tabulate(world.power,
                    [share](double power) { return speed_of(power) * share * per_tick; });
  };
  const Signal level = speed_along(std::cos(elevation));
  const Signal sine =
      tabulate(abs(world.aim), [](double aim) { return trig_one * std::sin(heading_of(aim)); });
  const Signal versine = tabulate(
      abs(world.aim), [](double aim) { return trig_one * (1 - std::cos(heading_of(aim))); });
  const Signal aside = round_div(level * sine, trig_one);
  world.speed = {select(world.aim < 0, -aside, aside),
                 level - round_div(level * versine, trig_one)};
  world.vz = speed_along(std::sin(elevation));
}

struct Nearest {
  Signal cup = 0;
  Signal squared = rim_squared + 1;
  Point centre = {cup_spots[0].x * unit, cup_spots[0].y* unit};
  Vec2 offset = {};
};

Nearest nearest_cup(const World& world) {
  const Point ball = times(world.at, 1.0 * coarse / unit, 1);
  const Vec2 reach = {6 * coarse, 6 * coarse};
  Nearest nearest;
  for (std::size_t i = 0; i < cup_spots.size(); ++i) {
    const Point cup = {cup_spots[i].x, cup_spots[i].y};
    const Vec2 offset = clamp(ball - cup * coarse, -reach, reach);
    const Vec2 size = {abs(offset.x),
                       abs(offset.y)};  // A square of these has a bit less to multiply.
    const Nearest candidate = {i, dot(size, size), cup * unit, offset};
    nearest = select(world.cups[i] && candidate.squared < nearest.squared, candidate, nearest);
  }
  return nearest;
}

/// From the cup's axis toward the ball.
Vec2 normal_at(const Nearest& rim) {
  constexpr int band = 32;  // of squared distances, that share one entry of the table
  const Signal inverse_distance = tabulate(
      floor_div(clamp(rim.squared, sink_squared, rim_squared), band),
      [](double i) { return 1 / std::sqrt((i + 0.5) * band); }, direction_step / 64);
  const Vec2 most = {1 - direction_step, 1 - direction_step};
  return clamp(round_to(rim.offset * inverse_distance, direction_step), -most, most);
}

void bounce(const World& world, const Nearest& rim) {
  const Vec2 normal = normal_at(rim);
  const Signal inward = clamp(-round_to(dot(world.speed, normal), 1), 0, fastest_up);
  const Vec2 turned = world.speed + times(round_to(inward * normal, 1), 1.5, 1);
  const Vec2 fastest = {fastest_across, fastest_across};
  world.speed =
      clamp(times(turned, restitution, 1) + round_to(rim_kick * normal, 1), -fastest, fastest);
  world.at = rim.centre + real(5.7 * unit, 1 / direction_step) * normal;
  world.z = unit * 82 / 10;
  world.vz = floor_div(abs(world.vz), 2) + 9 * per_tick;
}

void fly(ReLUBuilder& game, const World& world) {
  const Bit was_above = world.z >= rim_height * unit;
  world.vz = maximum(world.vz - gravity * per_tick / ticks, -fastest_up);
  const Point moved = world.at + world.speed;
  world.at = clamp(moved, {0, 0}, {60 * unit, 100 * unit});
  const Bit on_table =
      moved.x >= 0 && moved.x <= 60 * unit && moved.y >= 0 && moved.y <= 100 * unit;
  world.z = clamp(world.z + world.vz, ball_radius, 60 * unit);

  const Bit at_rims = on_table && was_above && world.z < rim_height * unit;
  const Nearest nearest = nearest_cup(world);
  world.sunk = at_rims && nearest.squared <= sink_squared;
  game.when(at_rims && !world.sunk && nearest.squared <= rim_squared, [&] {
    game.scope("rim", [&] { bounce(world, nearest); });
    game.event("rim_bounce");
  });
  for (std::size_t i = 0; i < world.cups.size(); ++i)
    world.cups[i] = world.cups[i] && !(world.sunk && nearest.cup == i);
  world.score = minimum(world.score + world.sunk, 6);
  game.event("cup_sunk", world.sunk);
  game.when(world.sunk || !on_table || world.z == ball_radius, [&] {
    game.event("miss", !world.sunk);
    world.phase = Phase::result;
    world.timer = result_ticks;
  });
}

void show_result(ReLUBuilder& game, const World& world) {
  world.timer = maximum(world.timer - 1, 0);
  game.when(world.timer == 0, [&] {
    const Bit over = world.score == 6 || world.throws == most_throws;
    game.event("game_over", over);
    world.phase = select(over, Phase::over, Phase::aim);
    park_ball(world);
  });
}

/// The aim and power that land nearest a spot.
std::array<double, 2> shot_at(const Spot& cup) {
  const double distance = std::hypot(cup.x - origin.x, cup.y - origin.y);
  int best = 0;
  for (int power = 1; power <= full_power; ++power) {
    if (std::abs(carry_of(power) - distance) < std::abs(carry_of(best) - distance)) best = power;
  }
  return {std::round(std::atan2(cup.x - origin.x, cup.y - origin.y) / heading_of(1)), 1.0 * best};
}

struct Intent {
  Signal turn;
  Signal charge;
  Bit release;
};

/// Goes for the first cup that is left.
Intent pilot(const World& world) {
  Signal aim = 0;
  Signal power = full_power / 2;
  for (std::size_t i = cup_spots.size(); i-- > 0;) {
    const std::array<double, 2> shot = shot_at(cup_spots[i]);
    aim = select(world.cups[i], shot[0], aim);
    power = select(world.cups[i], shot[1], power);
  }
  return {clamp(aim - world.aim, -aim_rate, aim_rate),
          clamp(power - world.power, -power_rate, power_rate),
          aim == world.aim && power == world.power};
}

}  // namespace

World::World(ReLUBuilder& game)
    : at(game.vec2(
          "ball", {.max = {60 * unit, 100 * unit}, .initial = {origin.x * unit, origin.y * unit}})),
      z(game.state("ball_z",
                   {.min = ball_radius, .max = 60 * unit, .initial = origin_height * unit})),
      speed{game.state("ball_vx", {.min = -fastest_across, .max = fastest_across}),
            game.state("ball_vy", {.min = -fastest_across, .max = fastest_across})},
      vz(game.state("ball_vz", {.min = -fastest_up, .max = fastest_up})),
      aim(game.state("aim", {.min = -full_aim, .max = full_aim})),
      power(game.state("power", {.min = 0, .max = full_power, .initial = full_power / 2})),
      score(game.state("score", {.min = 0, .max = 6})),
      throws(game.state("throws", {.min = 0, .max = most_throws})),
      phase(game.state("phase", {.min = Phase::aim, .max = Phase::over})),
      timer(game.state("timer", {.min = 0, .max = result_ticks})),
      sunk(game.flag("sunk")) {
  for (std::size_t i = 0; i < cup_spots.size(); ++i)
    cups.push_back(game.flag("cup_" + std::to_string(i), {.initial = true}));
}

void add_rules(ReLUBuilder& game, const World& world) {
  const Bit left = game.button("aim_left", {.label = "Aim left", .keys = {"Left", "A"}});
  const Bit right = game.button("aim_right", {.label = "Aim right", .keys = {"Right", "D"}});
  const Bit more = game.button("power_up", {.label = "More power", .keys = {"Up", "W"}});
  const Bit less = game.button("power_down", {.label = "Less power", .keys = {"Down", "S"}});
  const Bit release = game.button("throw", {.label = "Throw", .keys = {"Space"}});
  game.reset_button({.label = "Restart", .keys = {"R"}});
  const Bit autopilot = game.button(
      "autopilot", {.label = "Neural pilot", .keys = {"N"}, .role = ControlRole::pilot});

  Intent intent = {aim_rate * (right - left), power_rate * (more - less), release};
  game.scope("pilot", [&] { intent = select(autopilot, pilot(world), intent); });

  const Signal phase = world.phase;  // One phase runs in a tick.
  game.scope("flight", [&] { game.when(phase == Phase::flight, [&] { fly(game, world); }); });
  game.when(phase == Phase::result, [&] { show_result(game, world); });
  game.when(phase == Phase::aim, [&] {
    world.aim = clamp(world.aim + intent.turn, -full_aim, full_aim);
    world.power = clamp(world.power + intent.charge, 0, full_power);
    game.when(intent.release, [&] {
      game.scope("launch", [&] { launch(world); });
      world.throws = minimum(world.throws + 1, most_throws);
      world.phase = Phase::flight;
      game.event("throw_released");
    });
  });
}

void add_task(ReLUBuilder& game, const World& world) {
  game.task([&](TaskBuilder& task) {
    task.choose({"aim_left", "aim_right"});
    task.choose({"power_up", "power_down"});
    task.choose({"throw"});
    task.end(world.phase == Phase::over);
    task.observe(
        {world.aim, world.power, world.phase, world.throws, world.at.x, world.at.y, world.z});
    for (const Flag& cup : world.cups) task.observe({cup});
    const std::vector<Signal> digit = digits(task.seed(128 * 128), 2, 128);
    task.start(world.aim, 4 * (digit[0] - 64));
    task.start(world.power, full_power / 2 - 64 + digit[1]);
    // Buttons move in whole strides, so the pilot throws from within half of one.
    const Intent wish = pilot(world);
    task.pilot("aim_left", wish.turn < -aim_rate / 2);
    task.pilot("aim_right", wish.turn > aim_rate / 2);
    task.pilot("power_down", wish.charge < -power_rate / 2);
    task.pilot("power_up", wish.charge > power_rate / 2);
    task.pilot("throw", abs(wish.turn) <= aim_rate / 2 && abs(wish.charge) <= power_rate / 2);
  });
}

}  // namespace cup_pong
