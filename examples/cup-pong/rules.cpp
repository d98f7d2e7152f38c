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

// Distances to cups are in sixteenths, whose squares fit float32; directions are in 256ths.
constexpr int coarse = 16;
constexpr int sink_squared = static_cast<int>(3.3 * coarse * 3.3 * coarse);
constexpr int rim_squared = static_cast<int>(5.6 * coarse * 5.6 * coarse);
constexpr int direction_one = 256;
constexpr int trig_one = 2048;

void park_ball(const World& world) {
  world.x = origin.x * unit;
  world.y = origin.y * unit;
  world.z = origin_height * unit;
  world.vx = world.vy = world.vz = 0;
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
  world.vx = select(world.aim < 0, -aside, aside);
  world.vy = level - round_div(level * versine, trig_one);
  world.vz = speed_along(std::sin(elevation));
}

struct Nearest {
  Signal cup = 0;
  Signal squared = rim_squared + 1;
  Signal dx = 0;
  Signal dy = 0;
};

Nearest nearest_cup(const World& world) {
  const Signal x = round_div(world.x, 1.0 * unit / coarse);
  const Signal y = round_div(world.y, 1.0 * unit / coarse);
  Nearest nearest;
  for (std::size_t i = 0; i < cup_spots.size(); ++i) {
    const Signal dx = clamp(x - cup_spots[i].x * coarse, -6 * coarse, 6 * coarse);
    const Signal dy = clamp(y - cup_spots[i].y * coarse, -6 * coarse, 6 * coarse);
    const Signal squared = abs(dx) * abs(dx) + abs(dy) * abs(dy);
    const Bit nearer = world.cups[i] && squared < nearest.squared;
    nearest = {select(nearer, i, nearest.cup), select(nearer, squared, nearest.squared),
               select(nearer, dx, nearest.dx), select(nearer, dy, nearest.dy)};
  }
  return nearest;
}

void bounce(const World& world, const Nearest& rim) {
  constexpr int band = 32;  // of squared distances, that share one entry of the table
  const Signal inverse =
      tabulate(floor_div(clamp(rim.squared, sink_squared, rim_squared), band),
               [](double i) { return 64 * direction_one / std::sqrt((i + 0.5) * band); });
  const auto outward = [&](const Signal& offset) {
    return clamp(round_div(offset * inverse, 64), 1 - direction_one, direction_one - 1);
  };
  const Signal nx = outward(rim.dx);
  const Signal ny = outward(rim.dy);
  const Signal inward =
      clamp(-round_div(world.vx * nx + world.vy * ny, direction_one), 0, fastest_up);
  const auto deflect = [&](const State& position, const State& speed, const Signal& normal,
                           double Spot::* axis) {
    const Signal reflected = speed + round_div(3 * round_div(inward * normal, direction_one), 2);
    speed = clamp(round_div(11 * reflected, 20) + round_div(15 * per_tick * normal, direction_one),
                  -fastest_across, fastest_across);
    std::vector<double> centres;
    centres.reserve(cup_spots.size());
    for (const Spot& spot : cup_spots) centres.push_back(spot.*axis * unit);
    position = lookup(centres, rim.cup) + std::round(5.7 * unit / direction_one) * normal;
  };
  deflect(world.x, world.vx, nx, &Spot::x);
  deflect(world.y, world.vy, ny, &Spot::y);
  world.z = unit * 82 / 10;
  world.vz = floor_div(abs(world.vz), 2) + 9 * per_tick;
}

void fly(ReLUBuilder& game, const World& world) {
  const Bit was_above = world.z >= rim_height * unit;
  world.vz = maximum(world.vz - gravity * per_tick / ticks, -fastest_up);
  const Signal x = world.x + world.vx;
  const Signal y = world.y + world.vy;
  const Bit on_table = x >= 0 && x <= 60 * unit && y >= 0 && y <= 100 * unit;
  world.x = clamp(x, 0, 60 * unit);
  world.y = clamp(y, 0, 100 * unit);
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
    : x(game.state("ball_x", {.min = 0, .max = 60 * unit, .initial = origin.x * unit})),
      y(game.state("ball_y", {.min = 0, .max = 100 * unit, .initial = origin.y * unit})),
      z(game.state("ball_z",
                   {.min = ball_radius, .max = 60 * unit, .initial = origin_height * unit})),
      vx(game.state("ball_vx", {.min = -fastest_across, .max = fastest_across})),
      vy(game.state("ball_vy", {.min = -fastest_across, .max = fastest_across})),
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
  game.scope("pilot", [&] {
    const Intent piloted = pilot(world);
    intent = {select(autopilot, piloted.turn, intent.turn),
              select(autopilot, piloted.charge, intent.charge),
              select(autopilot, piloted.release, intent.release)};
  });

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

}  // namespace cup_pong
