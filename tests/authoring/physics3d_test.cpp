#include "games/against_oracle.hpp"
#include "neuralengine/authoring.hpp"
#include "support/walker_oracle.hpp"

namespace neuralengine::testing {
namespace {

constexpr BodyOptions body_options = {
    .half_size = {2, 3, 1}, .start = {0, 3, 0}, .min = {-60, 3, -60}, .max = {60, 90, 60}};

TEST_CASE("fast bodies among thin solids, some placed by signals, equal the stepping oracle") {
  Dice dice(1);
  for (int world = 0; world < sample_size(5, 60); ++world) {
    WalkerOracle oracle = {3, 40, 50, 0, {2, 3, 1}, {{-60, 3, -60}, {60, 90, 60}}};
    ReLUBuilder game;
    NeuralPhysics3D physics(game, {.gravity = 3, .jump_speed = 40, .terminal_speed = 50});
    const Body body = physics.body("body", body_options);
    const Signal dx = game.number("dx", {.min = -70, .max = 70});
    const Signal dz = game.number("dz", {.min = -70, .max = 70});
    const Signal shift = game.number("shift", {.min = -9, .max = 9});
    const Bit jump = game.button("jump");
    std::vector<WalkerOracle::Solid> solids(14);
    for (std::size_t i = 0; i < solids.size(); ++i) {
      auto& [min, max] = solids[i];
      for (std::size_t axis = 0; axis < 3; ++axis) {
        min[axis] = dice.between(-60, 50) + (axis == 1 ? 40 : 0);
        max[axis] = min[axis] + (axis == i % 3 ? dice.between(0, 1) : dice.between(10, 80));
      }
      const Point3 by = {i < 4 ? shift : 0, i == 1 ? shift : 0, 0};
      game.when(i == 5 ? shift > 0 : Bit(true), [&] {
        physics.solid({Point3{min[0], min[1], min[2]} + by, Point3{max[0], max[1], max[2]} + by});
      });
    }
    physics.move(body, {dx, dz}, jump);
    Engine engine(game.build());
    for (int tick = 0; tick < 4000; ++tick) {
      if (tick % 5 == 0) randomise_state(engine, dice);
      oracle.at = {in_steps(engine, 0), in_steps(engine, 1), in_steps(engine, 2)};
      oracle.vy = in_steps(engine, 3);
      oracle.grounded = in_steps(engine, 4);
      const std::array<int, 4> controls = {dice.between(-70, 70), dice.between(-70, 70),
                                           dice.between(-9, 9), dice.between(0, 1)};
      oracle.solids = solids;
      for (std::size_t i = 0; i < 4; ++i) {
        for (auto* corner : {&oracle.solids[i].min, &oracle.solids[i].max}) {
          (*corner)[0] += controls[2];
          if (i == 1) (*corner)[1] += controls[2];
        }
      }
      if (controls[2] <= 0) oracle.solids.erase(oracle.solids.begin() + 5);
      std::vector<float> held(controls.begin(), controls.end());
      held.push_back(0);
      REQUIRE(bool(engine.step(held)));
      oracle.move({controls[0], controls[1]}, controls[3] == 1);
      REQUIRE(std::ranges::equal(
          engine.state(),
          std::array{oracle.at[0], oracle.at[1], oracle.at[2], oracle.vy, oracle.grounded}));
    }
  }
}

/// Cells of five kinds, at random. Its solids are in eighths.
std::pair<Level, std::vector<WalkerOracle::Solid>> random_level(Dice& dice, int cells) {
  const std::vector<std::array<int, 2>> kinds = {{0, 16}, {2, 10}, {4, 24}, {-3, 8}, {16, 16}};
  LevelKey key;
  for (const auto& [floor, ceiling] : kinds)
    key.emplace_back('a' + key.size(), LevelCell{floor / 8.0, ceiling / 8.0});
  key[2].second.ceiling.reset();
  std::vector<std::string> rows;
  std::vector<WalkerOracle::Solid> solids;
  for (int z = 0; z < 8 * cells; z += 8) {
    rows.emplace_back();
    for (int x = 0; x < 8 * cells; x += 8) {
      const std::size_t kind = dice.one_in(2) ? 0 : dice.below(kinds.size());
      rows.back() += static_cast<char>('a' + kind);
      solids.push_back({{x, -11, z}, {x + 8, kinds[kind][0], z + 8}});
      if (kind != 2) solids.push_back({{x, kinds[kind][1], z}, {x + 8, 24, z + 8}});
    }
  }
  return {Level(rows, key), solids};
}

constexpr PhysicsOptions in_eighths = {.gravity = 0.125,
                                       .jump_speed = 0.5,
                                       .terminal_speed = 1,
                                       .walk_speed = 0.5,
                                       .step = 0.125,
                                       .climb = 0.25};
constexpr BodyOptions level_body = {
    .half_size = {0.25, 0.375, 0.5}, .min = {-2, -1, -2}, .max = {8, 4, 8}};

TEST_CASE(
    "a body in a level climbs stairs, and equals the stepping oracle with a box for each cell") {
  Dice dice(2);
  for (int world = 0; world < sample_size(3, 30); ++world) {
    const auto [level, solids] = random_level(dice, 6);
    const int reach = dice.between(1, 12);
    ReLUBuilder game;
    NeuralPhysics3D physics(game, in_eighths);
    const Body body = physics.body("body", level_body);
    const Signal dx = game.number("dx", {.min = -reach, .max = reach});
    const Signal dz = game.number("dz", {.min = -reach, .max = reach});
    physics.level(level);
    physics.move(body, {dx / 8, dz / 8}, game.button("jump"));
    Engine engine(game.build());
    WalkerOracle oracle = {1, 4, 8, 0, {2, 3, 4}, {{-16, -8, -16}, {64, 32, 64}}, solids};
    oracle.climb = 2;
    int stairs = 0;
    for (int tick = 0; tick < 4000; ++tick) {
      if (tick % 20 == 0) randomise_state(engine, dice);
      oracle.at = {in_steps(engine, 0), in_steps(engine, 1), in_steps(engine, 2)};
      oracle.vy = in_steps(engine, 3);
      oracle.grounded = in_steps(engine, 4);
      const std::array by = {dice.between(-reach, reach), dice.between(-reach, reach)};
      const bool jumps = dice.one_in(9);
      REQUIRE(bool(engine.step(std::vector<float>{
          static_cast<float>(by[0]), static_cast<float>(by[1]), jumps ? 1.0F : 0.0F, 0})));
      const int before = oracle.at[1];
      oracle.move(by, jumps);
      stairs += oracle.grounded == 1 && oracle.at[1] > before ? 1 : 0;
      const std::array expected = {oracle.at[0], oracle.at[1], oracle.at[2], oracle.vy,
                                   oracle.grounded};
      for (std::size_t i = 0; i < expected.size(); ++i) REQUIRE(in_steps(engine, i) == expected[i]);
    }
    CHECK(stairs > 0);
  }
}

TEST_CASE("a move in a level of 64 x 64 costs under a neuron for each of its boxes") {
  Dice dice(3);
  ReLUBuilder game;
  NeuralPhysics3D physics(game, in_eighths);
  const Body body = physics.body("body", {.half_size = {0.25, 0.375, 0.25}, .max = {64, 4, 64}});
  physics.level(random_level(dice, 64).first);
  physics.move(
      body,
      {game.number("dx", {.min = -1, .max = 1}) / 8, game.number("dz", {.min = -1, .max = 1}) / 8},
      false);
  CHECK(game.build().rules().neurons().size() < 1100);
}

TEST_CASE("lines of sight and shots equal the oracle, along seams and through corners too") {
  Dice dice(4);
  for (const int parts : {1, 8, 1024}) {
    auto [level, solids] = random_level(dice, 6);
    ReLUBuilder game;
    NeuralPhysics3D physics(game, {.step = 1.0 / 1024});
    const VectorOptions<3> anywhere = {.min = {-1, -1, -1}, .max = {7, 3, 7}, .step = 1.0 / parts};
    const Point3 from = game.vec3("from", anywhere);
    const Point3 to = game.vec3("to", anywhere);
    const Point3 crate = game.vec3("crate", anywhere);
    physics.level(level);
    physics.solid({crate, crate + Point3{1, 2, 1}});
    const RayHit hit = physics.cast(from, to);
    game.readout("sees", physics.can_see(from, to));
    game.readout("crosses", crosses(from, to, {crate, crate + Point3{1, 2, 1}}));
    game.readout("blocked", hit.blocked);
    game.readout("share", hit.share * 1024);
    game.watch("point", hit.point * 1024);
    for (auto& [min, max] : solids) {
      for (std::size_t i = 0; i < 3; ++i)
        std::tie(min[i], max[i]) = std::pair(128 * min[i], 128 * max[i]);
    }
    solids.emplace_back();
    Engine engine(game.build());
    for (int trial = 0; trial < sample_size(1500, 20'000); ++trial) {
      randomise_state(engine, dice);
      const auto point = [&](std::size_t first) {
        return WalkerOracle::Triple{in_steps(engine, first) * 1024 / parts,
                                    in_steps(engine, first + 1) * 1024 / parts,
                                    in_steps(engine, first + 2) * 1024 / parts};
      };
      const auto [x, y, z] = point(6);
      solids.back() = {{x, y, z}, {x + 1024, y + 2048, z + 1024}};
      const std::optional<int> first = first_hit(point(0), point(3), solids);
      const auto end = point_along(point(0), point(3), first.value_or(1024));
      const std::vector<int> expected = {
          first ? 0 : 1, first_hit(point(0), point(3), {solids.back()}) ? 1 : 0,
          first ? 1 : 0, first.value_or(1024),
          end[0],        end[1],
          end[2]};
      engine.step();
      CAPTURE(trial);
      for (std::size_t i = 0; i < expected.size(); ++i)
        REQUIRE(engine.readouts()[i] == expected[i]);
    }
  }
}

TEST_CASE("a stride goes along any heading, to within a step") {
  ReLUBuilder game;
  const NeuralPhysics3D physics(game, {.walk_speed = 1, .step = 1.0 / 256});
  const State heading = game.state("heading", {.max = 359.75, .step = 0.25});
  const StateVec2 stick = game.vec2("stick", {.min = {-1, -1}, .max = {1, 1}, .step = 1.0 / 16});
  const Stride stride = physics.stride_along(stick.x, stick.y, heading, 360);
  game.watch("stride", Vec2{stride.x, stride.z});
  Engine engine(game.build());
  Dice dice(5);
  for (int trial = 0; trial < 2000; ++trial) {
    randomise_state(engine, dice);
    engine.step();
    const double angle = engine.state()[0] * std::numbers::pi / 180;
    const double right = engine.state()[1];
    const double forward = engine.state()[2];
    CHECK(std::abs(engine.readouts()[0] - right * std::cos(angle) - forward * std::sin(angle)) <=
          1.0 / 256);
    CHECK(std::abs(engine.readouts()[1] - right * std::sin(angle) + forward * std::cos(angle)) <=
          1.0 / 256);
  }
}

/// A slab of no thickness at height 20, and a pane at x = -10, both moved by controls; a wall at x
/// = 30.
Engine machinery() {
  ReLUBuilder game;
  NeuralPhysics3D physics(game);
  const Body body = physics.body("body", body_options);
  const State x = game.state("x", {.min = -90, .max = 90});
  const State y = game.state("y", {.min = 0, .max = 60, .initial = 20});
  const auto slab = [&] { return Box{{x - 9, y, 20}, {x + 9, y, 40}}; };
  const auto pane = [&] { return Box{{x - 10, 0, -9}, {x - 10, 99, 9}}; };
  const std::array<Box, 2> before = {slab(), pane()};
  x = clamp(x + game.number("dx", {.min = -30, .max = 30}), -90, 90);
  y = clamp(y + game.number("dy", {.min = -30, .max = 30}), 0, 60);
  physics.moving_solid(before[0], slab());
  physics.moving_solid(before[1], pane());
  physics.solid({{30, 0, -9}, {30, 99, 9}});
  physics.move(body, {}, false);
  return Engine(game.build());
}

TEST_CASE("a moving solid catches, lifts and carries a body, however thin and fast") {
  Engine engine = machinery();
  engine.set_state("body_y", 30);
  engine.set_state("body_z", 30);
  engine.set_state("body_vy", -24);
  engine.pulse("dy", 30);
  engine.step();
  CHECK(*engine.state("body_y") == 53);
  CHECK(*engine.state("body_grounded") == 1);
  engine.pulse("dx", -25);
  engine.step();
  CHECK(*engine.state("body_x") == -25);
  CHECK(*engine.state("body_y") == 53);
  engine.hold("dy", -9);
  engine.step(3);
  CHECK(*engine.state("body_y") == 26);
  CHECK(*engine.state("body_grounded") == 1);
}

TEST_CASE("a floor that grows does not drag its rider, and a press does not push it through") {
  ReLUBuilder game;
  NeuralPhysics3D physics(game);
  const Body body = physics.body(
      "body",
      {.half_size = {2, 3, 1}, .start = {0, 23, 0}, .min = {-60, 3, 0}, .max = {60, 90, 0}});
  const State t = game.state("t", {.min = 0, .max = 20});
  const auto bridge = [&] { return Box{{-9, 20, -9}, {9 + t, 20, 9}}; };
  const auto press = [&] { return Box{{-9, 30 - t, -9}, {9, 90, 9}}; };
  const std::array<Box, 2> before = {bridge(), press()};
  t = minimum(t + 1, 20);
  physics.moving_solid(before[0], bridge());
  physics.moving_solid(before[1], press());
  physics.move(body, {0, 1}, false);
  Engine engine(game.build());
  CHECK_OK(engine.step(30));
  CHECK(std::ranges::equal(engine.state().first(3), std::array{0, 23, 0}));
}

TEST_CASE("a moving solid pushes a body, but never through a plain one") {
  Engine engine = machinery();
  engine.hold("dx", 25);
  engine.step();
  CHECK(*engine.state("body_x") == 17);
  engine.step(2);
  CHECK(*engine.state("body_x") == 28);
}

}  // namespace
}  // namespace neuralengine::testing
