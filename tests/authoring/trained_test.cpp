// Networks from elsewhere inside a game, against the reference evaluator on the network itself.
#include "neuralengine/authoring.hpp"
#include "neuralengine/json.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

Network lesson_network(const std::string& name) {
  return *load_network(NEURALENGINE_EXAMPLES "/tutorial/6_" + name + ".json");
}

TEST_CASE("a network in fixed point stays near the network, and nearer with more bits") {
  const Network network = lesson_network("landing");
  for (const auto& [bits, allowed] : {std::pair{7, 0.4}, {10, 0.03}}) {
    ReLUBuilder game;
    const Signal a = game.number("a", {.min = -5000, .max = 5000});
    const Signal b = game.number("b", {.min = 0, .max = 8, .step = 0.25});
    game.readout("result", call_network(network, {{a, 1.0 / 5000}, {b, -0.25, 1}, {3, 0.1}},
                                        {.bits = bits, .tolerance = 1})[0]);
    const Cartridge built = game.build();
    CHECK(built.manifest().proved);
    Engine engine(built);
    Cell reference(network);
    Dice dice(1);
    double worst = 0;
    for (int trial = 0; trial < 500; ++trial) {
      const std::array controls = {random_value(built.controls()[0], dice),
                                   random_value(built.controls()[1], dice), 0.0F};
      engine.step(controls);
      const float expected =
          reference.run(std::array{controls[0] / 5000, 1 - controls[1] / 4, 0.3F})[0];
      worst = std::max<double>(worst, std::abs(engine.readouts()[0] - expected));
    }
    CHECK(worst < allowed);
  }
}

TEST_CASE("a colour head colours what is behind it, and not what is in front") {
  const Network head = lesson_network("dusk");
  const auto frame = [&](bool with_head) {
    ReLUBuilder game;
    const State late = game.state("late", {.min = -4, .max = 6, .initial = 3});
    Painter paint(game, {.width = 40, .height = 40});
    paint.gradient({0, 0, 40, 40}, 0x0000FF, 0xFFFF40, Direction::right);
    paint.circle({20, 20}, 12, 0xFF2010);
    if (with_head) paint.color_head(head, {{paint.y(), 1.0 / 40}, {late, 0.1, 0.4}});
    paint.rect({0, 30, 40, 10}, 0x123456);
    Engine engine(game.build());
    CHECK(engine.cartridge().manifest().proved == !with_head);
    return frame_of(engine, 40, 40);
  };
  Image plain = frame(false);
  Image graded = frame(true);
  Cell reference(head);
  for (int row = 0; row < 30; ++row) {
    for (int column = 0; column < 40; ++column) {
      const std::uint8_t* const before = plain.view().at(column, row);
      const std::span<const float> expected = reference.run(std::array{
          before[0] / 255.0F, before[1] / 255.0F, before[2] / 255.0F, (row + 0.5F) / 40, 0.7F});
      for (std::size_t i = 0; i < 3; ++i)
        REQUIRE(std::abs(graded.view().at(column, row)[i] - to_byte(255 * expected[i])) <= 1);
    }
  }
  CHECK(color_at(graded, 7, 35) == 0x123456);
}

TEST_CASE("a network that does not fit its call is refused") {
  ReLUBuilder game;
  const Bit lit = game.flag("lit");
  CHECK_THROWS_WITH(call_network(lesson_network("landing"), {{lit}}),
                    doctest::Contains("takes 3 inputs, and is given 1"));
  const Signal wide = game.number("wide", {.min = -100, .max = 100});
  CHECK_THROWS_WITH(call_network(lesson_network("landing"), {{wide, 0.01}, {0}, {1}},
                                 {.bits = 4, .tolerance = 0.01}),
                    doctest::Contains("is off by up to"));
  Painter paint(game);
  CHECK_THROWS_WITH(paint.color_head(lesson_network("landing")),
                    doctest::Contains("has 1 outputs"));
  CHECK_THROWS_WITH(paint.color_head(lesson_network("dusk"), {{lit}, {0}}),
                    doctest::Contains("another network"));
  paint.color_head(lesson_network("dusk"), {{0}, {0}});
  CHECK_THROWS_WITH(paint.blend(true, 0, 0.5), doctest::Contains("over a colour head"));
}

}  // namespace
}  // namespace neuralengine::testing
