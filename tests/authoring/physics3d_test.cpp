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
